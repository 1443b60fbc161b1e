// Literals are copies of boilerplates from their second evaluation on.
function nested(x) {
  return { list: [1, [2], { x }], twice: x, 3: x, twice: 0, __proto__: null };
}
for (let i = 0; i < 4; i++) {
  const made = nested(i);
  assertDeepEquals(made, { 3: i, list: [1, [2], { x: i }], twice: 0 });
  assertDeepEquals(Object.keys(made), ["3", "list", "twice"]);
  assertEquals(Object.getPrototypeOf(made), null);
  made.list[1].push("spoiled");
}

const keys = Array.from({ length: 1500 }, (_, i) => `k${i}: [${i}]`);
const huge = new Function(`return { ${keys}, 4000000000: 1 }`);
for (let i = 0; i < 4; i++) {
  const made = huge();
  assertDeepEquals([Object.keys(made).length, made.k1499, made[4000000000]], [1501, [1499], 1]);
  made.k1499.pop();
  delete made.k0;
}

Object.defineProperty(Object.prototype, "guarded", { set() { assertTrue(false); }, configurable: true });
assertEquals({ guarded: huge }.guarded, huge);
assertEquals({ ...{}, guarded: 1 }.guarded, 1);
delete Object.prototype.guarded;

const spread = [0, , ...new Set([1, 2]), , ...[, 3]];
assertDeepEquals(Object.keys(spread), ["0", "2", "3", "5", "6"]);
assertEquals(assertThrows(() => [...spread.missing], TypeError).message, "spread.missing is not iterable");

const symbol = Symbol("s");
const named = { [symbol]: () => {}, [1 + 1]: class {}, get ["a" + "b"]() {} };
assertDeepEquals([named[symbol].name, named[2].name], ["[s]", "2"]);
assertEquals(Object.getOwnPropertyDescriptor(named, "ab").get.name, "get ab");

const pattern = () => /a/g;
pattern().lastIndex = 3;
assertEquals(pattern().lastIndex, 0);
