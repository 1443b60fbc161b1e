// Specialized property access, and what happens when its assumptions stop holding.

function optimized(f, ...inputs) {
  assertSameWhenOptimized(f, ...inputs);
  return f;
}

const readX = optimized((o) => o.x, [{ x: 1 }], [{ y: 0, x: 2 }], ["text"], [5]);
assertEquals(readX({ get x() { return 3; } }), 3);
assertThrows(() => readX(null), TypeError);

const parent = { inherited: 1 };
const child = Object.create(parent);
const readInherited = optimized(() => [child.inherited, child.absent], []);
parent.inherited = 2;
assertDeepEquals(readInherited(), [2, undefined]);
Object.setPrototypeOf(parent, { absent: "present" });
assertDeepEquals(readInherited(), [2, "present"]);

function Wide() {}
const fill = optimized(() => {
  const o = new Wide();
  for (const target of [o, { first: 0 }]) {
    target.a = 1; target.b = 2; target.c = 3; target.d = 4; target.e = 5;
    target.f = 6; target.g = 7; target.h = 8; target.i = 9;
    o.sum = target.a + target.f + target.i;
  }
  return Object.keys(o).join("") + o.sum;
}, []);
Object.defineProperty(Wide.prototype, "b", { set() {} });
assertEquals(fill(), "acdefghisum16");

const byKey = optimized((o, key) => o[key], [{ name: 1 }, "name"]);
assertEquals(byKey({ name: 1, other: 2 }, "other"), 2);
assertEquals(byKey({ name: 1 }, "na" + "ME".toLowerCase()), 1);

const element = optimized((array, i) => array[i], [[1, , 3], 0], [[1, , 3], 1], [[1], 50]);
Array.prototype[1] = "from the prototype";
assertEquals(element([1, , 3], 1), "from the prototype");
delete Array.prototype[1];

const append = optimized((n) => {
  const array = [];
  for (let i = 0; i < n; i++) array[i * 2] = i;
  return [array.length, array[2], 3 in array];
}, [40]);
assertDeepEquals(append(1), [1, undefined, false]);

function typed(array, i, value) {
  array[i] = value;
  return [array[i], array.length];
}
for (const Type of [Int8Array, Uint8ClampedArray, Uint32Array, Float32Array]) {
  const inputs = [300, -1, 1.5, 2.5, NaN].map((value) => [new Type(2), 1, value]);
  assertSameWhenOptimized(typed, ...inputs, [new Type(2), 2, 1]);
}
assertDeepEquals(typed(new Int8Array(new ArrayBuffer(2, { maxByteLength: 4 })), 1, 7), [7, 2]);

globalThis.setting = 1;
const readSetting = optimized(() => setting, []);
for (const value of [2, 3, 4]) {
  setting = value;
  assertEquals(readSetting(), value);
  %OptimizeFunctionOnNextCall(readSetting);
  readSetting();
}
delete globalThis.setting;
assertThrows(readSetting, ReferenceError);

class Animal {}
class Dog extends Animal {}
const isAnimal = optimized((x) => x instanceof Animal, [new Dog()], [{}], [1], [null]);
assertTrue(isAnimal(new Proxy({}, { getPrototypeOf: () => Dog.prototype })));
%OptimizeFunctionOnNextCall(isAnimal);
isAnimal(1);
Object.defineProperty(Animal, Symbol.hasInstance, { value: (x) => x === 1 });
assertTrue(isAnimal(1));

const literal = optimized((x) => ({ x, nested: { list: [1, , [x]] } }), [1]);
literal(1).nested.list.push("changed");
assertEquals(literal(2).nested.list.length, 3);

const sum = optimized(([a, b]) => a + b, [[1, 2]]);
const iterators = Object.getPrototypeOf([][Symbol.iterator]());
const next = iterators.next;
iterators.next = () => ({ value: 10, done: false });
const patched = sum([1, 2]);
iterators.next = next;
assertEquals(patched, 20);

const base = {};
const heir = Object.create(base);
const has = optimized((o) => ["own" in o, "late" in o], [{ own: undefined }], [heir]);
base.late = 1;
assertDeepEquals(has(heir), [false, true]);
assertThrows(() => has("text"), TypeError);
