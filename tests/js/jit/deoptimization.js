// Leaving optimized code: at guards, after calls, through inlined frames and with removed objects.
const OPTIMIZER_OFF = 2, ALWAYS_OPTIMIZE = 4, STRESSED = 8, OPTIMIZED = 16;

function assertOptimized(f, expected) {
  const status = %GetOptimizationStatus(f);
  if (status & (OPTIMIZER_OFF | ALWAYS_OPTIMIZE | STRESSED)) return;
  assertEquals((status & OPTIMIZED) !== 0, expected, f.name);
}

function optimize(f, ...args) {
  f(...args);
  f(...args);
  %OptimizeFunctionOnNextCall(f);
  const result = f(...args);
  assertOptimized(f, true);
  return result;
}

// An overflowing add has overwritten its input, and must put it back.
function count(from, steps) {
  let value = from;
  for (let i = 0; i < steps; i++) value = value + 1;
  return value;
}
assertEquals(optimize(count, 1, 5), 6);
assertEquals(count(2147483645, 5), 2147483650);
assertOptimized(count, false);

function inner(point) {
  return point.x * 2;
}
function middle(point, extra) {
  return inner(point) + extra;
}
function outer(point) {
  const half = point.y / 4;
  return middle(point, half) + half;
}
assertEquals(optimize(outer, { x: 1, y: 2 }), 3);
assertEquals(outer({ y: 6, x: 10 }), 23);

// Two references to one removed object must come back as one object.
function aliases(value) {
  const first = { value, list: [value, 2] };
  const second = first;
  const sum = value + 1;
  second.value = sum;
  return first.value + first.list[0];
}
assertEquals(optimize(aliases, 1), 3);
assertEquals(aliases("a"), "a1a");

function Pair(left, right) {
  this.left = left;
  this.sum = left + right;
}
function makePair(left) {
  return new Pair(left, 1);
}
optimize(makePair, 1);
assertDeepEquals(makePair(0.5), { left: 0.5, sum: 1.5 });

function countArguments(value) {
  const next = value + 1;
  return next + arguments.length + arguments[2];
}
assertEquals(optimize(countArguments, 1, 2, 3), 8);
assertEquals(countArguments(1.5, 2, 3, 4), 9.5);

// Lazily, with a result and with an exception, from every frame of a recursion.
let action = () => 1;
function perform() {
  return action();
}
%NeverOptimizeFunction(perform);
function descend(depth, weight) {
  const scaled = weight * 1.5;
  try {
    return (depth ? descend(depth - 1, weight + 1) : perform()) + scaled;
  } catch (error) {
    return error + scaled;
  }
}
assertEquals(optimize(descend, 2, 1), 10);
action = () => (%DeoptimizeFunction(descend), 100);
assertEquals(descend(2, 1), 109);
assertOptimized(descend, false);
action = () => 1;
optimize(descend, 2, 1);
action = () => {
  %DeoptimizeFunction(descend);
  throw 1000;
};
assertEquals(descend(2, 1), 1009);

// What the code took for constant changes under it.
function Shape() {}
Shape.prototype.size = () => 1;
function measureTwice(shape) {
  return shape.size() + perform() + shape.size();
}
action = () => 0;
assertEquals(optimize(measureTwice, new Shape()), 2);
action = () => ((Shape.prototype.size = () => 10), 0);
assertEquals(measureTwice(new Shape()), 11);

// A guess that always fails is not made for ever.
function read(list, index) {
  return list[index];
}
const odd = [[1], "ab", new Uint8Array(1), { 0: 1 }, [, 1], new Float64Array(1), { a: 1 }];
for (let round = 0; round < 30; round++) {
  %OptimizeFunctionOnNextCall(read);
  for (const list of odd) read(list, round % 3 ? round % 2 : -1.5);
}
%OptimizeFunctionOnNextCall(read);
for (const list of odd) read(list, 0);
assertOptimized(read, true);

// Code that became hot by itself outlives a rare new path, and is replaced if the path stays in use.
function rarely(value, rare) {
  return rare ? `${value}!` : value + 1;
}
function drive(count, rare) {
  let last;
  for (let i = 0; i < count; i++) last = rarely(i, rare);
  return last;
}
%NeverOptimizeFunction(drive);
assertEquals(drive(10000, false), 10000);
assertEquals(drive(3, true), "2!");
assertOptimized(rarely, true);
assertEquals(drive(1000, true), "999!");
assertOptimized(rarely, true);
