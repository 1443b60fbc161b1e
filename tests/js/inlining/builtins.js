// Reduced calls of built-ins, first on the inputs that they expect and then on those they do not.

function check(f, usual, ...unusual) {
  const expected = unusual.map((make) => outcomeOf(() => f(...make())));
  for (let round = 0; round < 3; round++) {
    assertSameWhenOptimized(() => f(...usual()), []);
    unusual.forEach((make, i) => {
      %OptimizeFunctionOnNextCall(f);
      assertDeepEquals(outcomeOf(() => f(...make())), expected[i]);
    });
  }
}

check(
  (a, b) => [Math.min(a, b), Math.max(a, b, 0), Math.floor(a), Math.abs(b), Math.imul(a, b)],
  () => [1, -2],
  () => [-0, 0], () => [NaN, 1], () => [-0.5, -(2 ** 31)], () => [null, undefined], () => ["3", {}],
);
check(
  (x) => [isNaN(x), Number.isNaN(x), isFinite(x), Number.isInteger(x), Boolean(x)],
  () => [1],
  () => [NaN], () => [Infinity], () => [1.5], () => [undefined], () => ["1"],
);
check(
  (s, i) => [s.charCodeAt(i), s.charAt(i), s.codePointAt(i), s[i], String.fromCharCode(i + 65601)],
  () => ["abc", 1],
  () => ["abc", 3], () => ["abc", -1], () => ["\u{1F600}", 0], () => ["abc", 1.5], () => [new String("x"), 0],
);
check(
  (array) => [array.push(1, 2), array.pop(), array.pop(), array.pop(), array.pop(), array],
  () => [[5]],
  () => [[, ,]], () => [new Array(5000)], () => [Object.freeze([1])],
);
check(
  (x) => [Array.isArray(x), new Array(x).length, Array(x, x).length],
  () => [3],
  () => [[]], () => [new Proxy([], {})], () => [-1], () => [1.5], () => [100000],
);

check((array, i) => array.at(i), () => [[1, 2, 3], -1], () => [[1], 1], () => [[1], -2], () => [[, 1], 0], () => [[1, 2], 0.5]);

class Subclass extends Array {}
check(
  (array) => {
    const seen = [];
    array.forEach((x, i) => {
      seen.push(x);
      if (x === "shrink") array.length = i + 1;
      if (x === "grow") array.push(9);
    });
    const doubled = array.map((x) => x + x);
    return [
      seen, [...doubled], doubled.constructor.name, [...array.filter((x) => x > 1)],
      array.some((x) => x === 2), array.every((x) => x > 0), array.findIndex((x) => !x),
      array.reduce((sum, x) => sum + x),
    ];
  },
  () => [[1, 2, 3]],
  () => [[1, "shrink", 3]], () => [["grow", 2]], () => [[1, , 3]], () => [[]], () => [Subclass.of(1, 2)],
);

check(
  (map, key) => [map.has(key), map.get(key), map.set(key, 1).size],
  () => [new Map([["a", 2]]), "a"],
  () => [new Map([[0, 2]]), -0], () => [new Map([[NaN, 2]]), NaN], () => [new WeakMap(), {}],
);

function* numbers(delegates) {
  yield 1;
  if (delegates) yield* [2, 3];
  return 4;
}
check(
  (iterator) => [iterator.next(), iterator.next(), iterator.next(), iterator.next()],
  () => [numbers()],
  () => [numbers(true)], () => [{ next: numbers().next }],
);
for (const iterable of [new Set([1, undefined]), new Map([[1, 2]]), "a\u{1F600}", new Int8Array(2)]) {
  const drain = new Function("iterable", "const seen = []; for (const x of iterable) seen.push(x); return seen");
  check(drain, () => [iterable], () => [[1, , 2]]);
}

check(
  (object, doomed) => {
    const seen = [];
    for (const key in object) {
      if (doomed) delete object[key];
      seen.push(Object.prototype.hasOwnProperty.call(object, key), Object.hasOwn(object, key));
    }
    return seen;
  },
  () => [{ a: 1, b: 2 }],
  () => [{ a: 1, b: 2 }, true], () => [Object.create({ inherited: 1 })], () => ["ab"],
);

const view = (length, options) => new DataView(new ArrayBuffer(length, options));
check(
  (v, i, x) => {
    v.setUint32(i, x);
    v.setInt16(i + 1, x, true);
    return [v.getInt32(i), v.getUint32(i, true), v.getInt16(i, false), v.getUint16(i + 2), v.getInt8(i), v.getUint8(i + 1)];
  },
  () => [view(8), 1, 0xfedcba98],
  () => [view(8), 4, -1.5], () => [view(8), 5, 1], () => [view(8), -1, 1], () => [view(8), 0, "7"], () => [view(4, { maxByteLength: 8 }), 0, 258],
);
