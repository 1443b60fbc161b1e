(function branchesOfOneRopeStayApart() {
  let stem = "x".repeat(30);
  for (let i = 0; i < 4; i++) (stem += i).charCodeAt(0);
  const left = stem + "left";
  const right = stem + "r\u0100ght";
  const again = stem + "again";
  assertEquals(left.slice(30), "0123left");
  assertEquals(right.slice(30), "0123r\u0100ght");
  assertEquals(again.slice(30), "0123again");
  assertEquals(left.slice(30) + stem.length, "0123left34");
})();

(function deepRopesFlatten() {
  let appended = "";
  let prepended = "";
  for (let i = 0; i < 200000; i++) {
    appended += "ab";
    prepended = "ab" + prepended;
  }
  assertTrue(appended === prepended);
})();

(function widthDoesNotChangeAKey() {
  const name = "a property with a name long enough to be a slice";
  assertEquals({ [name]: 1 }[("\u0100" + name).slice(1)], 1);
})();

assertThrows(() => {
  for (let text = "doubled"; ; ) text += text;
}, RangeError);
