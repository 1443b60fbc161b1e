(function farIndicesCostNoMemory() {
  const array = [];
  for (let i = 1; i <= 40; i++) array[i * 1e8] = i;
  assertEquals(array.length, 4e9 + 1);
  array.length = 2e8;
  assertDeepEquals(Object.keys(array), ["100000000"]);
})();

(function fillingBackwardsKeepsEveryElement() {
  const array = [];
  array.note = "kept";
  for (let i = 20000; i >= 0; i--) array[i] = i;
  assertEquals(array.reduce((sum, item) => sum + item), 200010000);
  assertEquals(array.note, "kept");
})();

(function holesSeeTheirPrototypes() {
  const read = (array, index) => array[index];
  const parent = [];
  const child = Object.setPrototypeOf(new Array(3), parent);
  for (let i = 0; i < 5; i++) assertEquals(read(child, 1), undefined);
  parent[1] = "inherited";
  assertEquals(read(child, 1), "inherited");
})();

(function shorteningStopsAtAFixedElement() {
  const array = [0, 1, 2, 3];
  Object.defineProperty(array, 1, { configurable: false });
  array.length = 0;
  assertDeepEquals(array, [0, 1]);
})();

(function aReadOnlyLengthForbidsGrowth() {
  const array = Object.defineProperty([1], "length", { writable: false });
  array[0] = 2;
  array[1] = 3;
  assertDeepEquals(array, [2]);
})();

(function equalNumbersAndStringsAreOneKey() {
  const object = {};
  object[0.5 + 0.5] = "a";
  object[-0] = "b";
  object[4294967295] = "c";
  object[-1] = "d";
  assertEquals(object["1"] + object["0"] + object["4294967295"] + object["-1"], "abcd");
  assertDeepEquals(Object.keys(object), ["0", "1", "4294967295", "-1"]);
})();
