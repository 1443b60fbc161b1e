// Map against a plain list of entries, with an iterator left open across every kind of change.
let seed = 7;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
const objects = Array.from({ length: 50 }, () => ({}));
const randomKey = (n) => [n, n + 0.5, "key" + n, BigInt(n), objects[n % 50]][random(5)];

const map = new Map();
const log = []; // every entry ever added; a deleted one is null
let iterator = map.entries();
let position = 0;
for (let step = 0; step < 4000; step++) {
  const key = randomKey(random(60));
  const index = log.findIndex((entry) => entry?.[0] === key);
  const isGrowing = step % 1000 < 400;
  if (step % 1500 === 1499) {
    map.clear();
    log.fill(null);
  } else if (random(10) < (isGrowing ? 9 : 1)) {
    map.set(key, step);
    log[index < 0 ? log.length : index] = [key, step];
  } else {
    assertEquals(map.delete(key), index >= 0);
    if (index >= 0) log[index] = null;
  }
  if (random(8)) continue;
  while (log[position] === null) position++;
  const { value, done } = iterator.next();
  assertDeepEquals(value, log[position++]);
  if (done) [iterator, position] = [map.entries(), 0];
}
assertDeepEquals([...map], log.filter(Boolean));

assertDeepEquals([...new Set([-0, 0, NaN, 0 / 0, 2, 4 / 2, "ab", "a" + "b".repeat(1)])], [0, NaN, 2, "ab"]);

// Each value is reachable only through the entry before it.
const next = new WeakMap();
const head = {};
for (let i = 0, link = head; i < 2000; i++) next.set(link, (link = { i }));
for (let i = 0; i < 200; i++) new Array(20000).fill(0);
let length = 0;
for (let link = next.get(head); link; link = next.get(link)) assertEquals(link.i, length++);
assertEquals(length, 2000);
