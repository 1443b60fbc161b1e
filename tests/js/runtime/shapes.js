// Each function runs often enough for its caches to fill before the world changes under them.
function warm(action) {
  for (let i = 0; i < 5; i++) action();
}

(function inheritedMethodsFollowChanges() {
  const base = { who: () => "base" };
  const middle = Object.create(base);
  const leaf = Object.create(middle);
  const ask = () => leaf.who();
  warm(ask);
  for (const word of ["one", "two", "three", "four", "five"]) {
    base.who = () => word;
    assertEquals(ask(), word);
  }
  middle.who = () => "middle";
  assertEquals(ask(), "middle");
  delete middle.who;
  assertEquals(ask(), "five");
  Object.setPrototypeOf(middle, { who: () => "other" });
  assertEquals(ask(), "other");
})();

(function absentPropertiesAppear() {
  const base = {};
  const leaf = Object.create(base);
  const read = () => leaf.late;
  warm(read);
  base.late = 1;
  assertEquals(read(), 1);
})();

(function aNewSetterStopsCachedAdditions() {
  function Point() {
    this.x = 1;
  }
  warm(() => new Point());
  let seen;
  Object.defineProperty(Point.prototype, "x", { set: (value) => (seen = value) });
  assertDeepEquals(Object.keys(new Point()), []);
  assertEquals(seen, 1);
})();

(function freezingStopsCachedStores() {
  "use strict";
  const write = (object) => (object.x = 2);
  warm(() => write({ x: 1 }));
  const error = assertThrows(() => write(Object.freeze({ x: 1 })), TypeError);
  assertEquals(error.message, "Cannot assign to read only property 'x' of object '#<Object>'");
})();

(function tablesKeepTheirOrderThroughRemovals() {
  const table = {};
  const read = () => table.key999;
  for (let i = 0; i < 1000; i++) table["key" + i] = i;
  warm(read);
  for (let i = 0; i < 997; i++) delete table["key" + i];
  table.key0 = 0;
  assertEquals(read(), 999);
  assertDeepEquals(Object.keys(table), ["key997", "key998", "key999", "key0"]);
})();

(function earlyInstancesSurviveResizing() {
  function Tree(depth) {
    this.left = depth ? new Tree(depth - 1) : null;
    this.depth = depth;
  }
  const trees = [new Tree(0), new Tree(20), new Tree(0)];
  for (const tree of trees) for (let i = 0; i < 70; i++) tree["extra" + i] = i;
  assertDeepEquals(trees.map((tree) => tree.depth + tree.extra0 + tree.extra69), [69, 89, 69]);
})();

(function forInSkipsWhatIsDeletedAndShadowed() {
  const object = Object.create({ inherited: 1, hidden: 1 }, { hidden: { value: 2 } });
  Object.assign(object, { b: 1, a: 1, 7: 1, gone: 1 });
  const keys = [];
  for (const key in object) {
    keys.push(key);
    delete object.gone;
  }
  assertDeepEquals(keys, ["7", "b", "a", "inherited"]);
})();

globalThis.shifting = 1;
const readShifting = () => globalThis.shifting + shifting; // eslint-disable-line no-undef
warm(readShifting);
globalThis.shifting = 2;
assertEquals(readShifting(), 4);
Object.defineProperty(globalThis, "shifting", { get: () => 3 });
assertEquals(readShifting(), 6);
delete globalThis.shifting;
assertThrows(readShifting, ReferenceError);

(function aFunctionsOwnPropertiesComeFirst() {
  const make = () => Object.assign(function tagged(a, b) { "use strict"; return a + b; }, { one: 1, two: 2 });
  warm(make);
  assertDeepEquals(Object.getOwnPropertyNames(make()), ["length", "name", "prototype", "one", "two"]);
  const changed = make();
  delete changed.one;
  assertDeepEquals([changed.length, changed.one, changed.two], [2, undefined, 2]);
})();

(function membershipFollowsChanges() {
  const base = {};
  const leaf = Object.create(base);
  const has = () => "late" in leaf;
  warm(() => assertEquals(has(), false));
  base.late = undefined;
  assertEquals(has(), true);
})();

(function spreadingMakesOrdinaryProperties() {
  const copy = { ...Object.freeze({ a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7 }) };
  copy.g++;
  copy.h = 9;
  assertEquals(Object.values(copy).join(""), "12345689");
})();
