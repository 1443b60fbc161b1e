// Objects used as tables whose keys come and go.
const byName = {};
for (let i = 0; i < 100; i++) byName["key" + i] = i;
for (let i = 0; i < 1000; i++) {
  delete byName["key" + (i % 7)];
  byName["key" + (i % 7)] = i % 7;
}
for (let i = 0; i < 100; i++) assertEquals(byName["key" + i], i);
assertEquals(Object.keys(byName).length, 100);

const pending = {};
for (let id = 0; id < 5000; id++) {
  pending[id] = id;
  delete pending[id - 2];
}
assertDeepEquals(Object.entries(pending), [["4998", 4998], ["4999", 4999]]);

// Collecting the heirs of a prototype must leave the living ones watched.
const root = { depth: 1 };
const leaf = Object.create(Object.create(root));
const depthOf = (scope) => scope.depth;
const leafDepth = optimized(() => leaf.depth, []);
assertEquals(leafDepth(), 1);
for (let i = 0; i < 3000; i++) depthOf(Object.create(Object.create(root)));
root.depth = 2;
assertDeepEquals([leafDepth(), depthOf(leaf)], [2, 2]);
