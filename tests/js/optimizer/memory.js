// Loads and checks that look redundant and are not.
function Point(x) {
  this.x = x;
}

function storeThenLoad(a, b) {
  a.x = 1;
  b.x = 2;
  return a.x;
}
const point = new Point(0);
assertEquals(optimized(storeThenLoad, [new Point(0), new Point(0)])(point, point), 2);

function sumWhileWriting(from, to) {
  let sum = 0;
  for (let i = 0; i < 3; i++) {
    sum += from.x;
    to.x = sum;
  }
  return sum;
}
point.x = 1;
assertEquals(optimized(sumWhileWriting, [new Point(1), new Point(1)])(point, point), 4);

// The second object gains its property through the first name.
function addThenRead(a, b) {
  const before = b.y;
  a.y = 5;
  return [before, b.y];
}
const both = new Point(0);
addThenRead(new Point(0), new Point(0));
assertDeepEquals(optimized(addThenRead, [new Point(0), new Point(0)])(both, both), [undefined, 5]);

// Views of one buffer overlap.
const words = new Int32Array(2), bytes = new Uint8Array(words.buffer);
function overwriteByte(value) {
  const before = words[0];
  bytes[0] = value;
  return words[0] - before;
}
assertEquals(optimized(overwriteByte, [1])(9), 8);

// Growing an array moves its elements.
function sumWhileGrowing(array, other) {
  let sum = 0;
  for (let i = 0; i < 40; i++) {
    other.push(i);
    sum += array[array.length - 1];
  }
  return sum;
}
const growing = [0];
assertEquals(optimized(sumWhileGrowing, [[1], [1]])(growing, growing), 780);

// A loop that does not run must not fail the checks of its body.
function total(array, count) {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += array[i];
  return sum;
}
assertEquals(optimized(total, [[1, 2], 2])(null, 0), 0);
// Now the loop is peeled instead.
assertEquals(optimized(total, [[1, 2], 2])([1, 2, 3], 3), 6);
assertEquals(total(null, 0), 0);

// The first store is visible to valueOf.
function storeTwice(object, value) {
  object.x = 1;
  object.x = value + 1;
}
optimized(storeTwice, [new Point(0), 1])(point, { valueOf: () => point.x * 10 });
assertEquals(point.x, 11);

// A negative index must not pass for a large one.
const huge = new Uint8Array(2 ** 31 + 16);
assertEquals(optimized((array, i) => array[i], [huge, 1])(huge, -(2 ** 31)), undefined);
