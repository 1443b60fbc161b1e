// The direct paths for dense arrays must agree with the generic ones, which a proxy forces.
let seed = 1;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;

function sample(length) {
  const array = [];
  for (let i = 0; i < length; i++) if (random(8)) array[i] = [i, i + 0.5, "s" + i, -0, NaN][random(5)];
  array.length = length;
  return array;
}

const changes = [
  (a) => a.shift(),
  (a) => a.pop(),
  (a, x) => a.push(x, "pushed"),
  (a, x) => a.unshift(x),
  (a, x, y) => a.splice(x % 5, y % 7),
  (a, x, y) => a.splice(x, y % 3, "a", "b"),
  (a, x, y) => a.copyWithin(x, y, y + 9).length,
  (a, x, y) => a.fill(y, x, x + 2).length,
  (a) => a.reverse().length,
  (a, x, y) => a.slice(x, y).concat(a, x),
  (a, x) => [a.indexOf(x), a.lastIndexOf(0), a.includes(NaN), a.includes(undefined), a.indexOf("s" + x)],
];
for (const length of [0, 3, 150]) {
  const dense = sample(length);
  const generic = dense.slice();
  for (let i = 0; i < 120; i++) {
    const [change, x, y] = [changes[random(changes.length)], random(length + 1), random(length + 1)];
    assertDeepEquals(change(dense, x, y), change(new Proxy(generic, {}), x, y), String(change));
    assertDeepEquals(dense, generic, String(change));
  }
}

// A long queue keeps its storage as it is shifted, and the collector must still see new elements.
const queue = Array.from({ length: 300 }, (_, id) => ({ id }));
for (let id = 0; id < 5000; id++) {
  assertEquals(queue.shift().id, id);
  queue.push({ id: id + 300 });
}

for (const length of [10, 63, 64, 700]) {
  const records = Array.from({ length }, (_, order) => ({ key: random(20), order }));
  const sorted = records.toSorted((a, b) => a.key - b.key);
  const byKey = Array.from({ length: 20 }, (_, key) => records.filter((record) => record.key === key));
  assertDeepEquals(sorted, byKey.flat(), "sort is stable");
}
assertDeepEquals([10, undefined, 9, , "a", 1].sort(), [1, 10, 9, "a", undefined, ,]);

const shrinking = [3, 1, 2];
shrinking.sort((a, b) => ((shrinking.length = 0), a - b));
assertDeepEquals(shrinking, [1, 2, 3]);

const cyclic = [1];
cyclic.push(cyclic, 2);
assertEquals(cyclic.join(), "1,,2");
assertThrows(() => new Array(2 ** 32 - 1).join("ab"), RangeError);

assertDeepEquals(Object.assign([7, 8], [1], { 2: 3 }), [1, 8, 3]);

for (const makeHuge of [() => Array(1e9).fill(0), () => Array.from({ length: 1e9 }), () => Array(1e9).toReversed()])
  assertThrows(makeHuge, RangeError);

const sparse = Object.assign([], { 5: "b", 4000000000: "a" });
assertEquals(sparse.indexOf("a"), 4000000000);
assertDeepEquals(sparse.flat(), ["b", "a"]);
assertDeepEquals(Object.keys(sparse.concat("c").map((x) => x)), ["5", "4000000000", "4000000001"]);
assertDeepEquals(Object.entries(sparse.sort()), [["0", "a"], ["1", "b"]]);
