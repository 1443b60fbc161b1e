// Doubles, and values that convert to them.
const round = optimized((x) => Math.round(x), [1.5]);
for (const [x, rounded] of [[0.49999999999999994, 0], [-0.5, -0], [2.5, 3], [-2.5, -2], [-0, -0], [NaN, NaN], [2 ** 52 + 1, 2 ** 52 + 1]])
  assertEquals(round(x), rounded);

assertEquals(optimized((a, b) => Math.min(a, b), [1.5, 2])(0, -0), -0);
assertEquals(optimized((a, b) => Math.max(a, b), [1.5, 2])(NaN, 1), NaN);
assertEquals(optimized((a) => a + 0, [1.5])(-0), 0);
assertEquals(optimized((a) => a * 1, [1.5])(-0), -0);
assertEquals(optimized((a) => !a, [1.5])(NaN), true);
assertEquals(optimized((a) => !(a * 2), [1.5])(NaN), true);
assertEquals(optimized((a, b) => !(a < b), [1.5, 2])(NaN, 1), true);
assertEquals(optimized((a) => a === a, [1.5])(NaN), false);
assertEquals(optimized((a) => a | 0, [1.5])(2 ** 63 + 2 ** 11), 2048);

// Arithmetic converts null; == does not.
assertEquals(optimized((a) => a * 2, [undefined], [true])(null), 0);
assertEquals(optimized((a) => a == 0, [false], [1])(null), false);
assertEquals(optimized((a) => a >= 0, [false], [1])(null), true);
assertEquals(optimized((a, b) => a == b, [{}, null], [null, {}])(null, undefined), true);
assertEquals(optimized((a, b) => a == b, [{}, null], [null, {}])([], 0), true);

const clamped = new Uint8ClampedArray(1);
const clamp = optimized((x) => ((clamped[0] = x), clamped[0]), [1.5]);
assertDeepEquals([0.5, 1.5, 2.5, -1, 300, NaN].map((x) => clamp(x)), [0, 2, 2, 0, 255, 0]);

// A NaN with a payload must not be mistaken for a boxed value of another kind.
const floats = new Float64Array(1);
const doubled = optimized((array) => [array[0], array[0] * 2], [floats]);
new Int32Array(floats.buffer).fill(-1);
assertDeepEquals(doubled(floats), [NaN, NaN]);

// An element past the end is undefined, and so NaN or 0 as a number.
const bytes = new Uint8Array(2);
assertDeepEquals(optimized((i) => [bytes[i] + 1, bytes[i] | 0], [0], [5])(7), [NaN, 0]);

const derive = (array, which) => [-array[0], Math.abs(array[0]), Math.min(array[0], 1), which ? array[0] : 0.5];
assertDeepEquals(optimized(derive, [Float64Array.of(1.5), 0], [Float64Array.of(1.5), 1])(floats, 1), [NaN, NaN, NaN, NaN]);
