// Modes: plain stress-gc
// Targets die in a full collection, which enough surviving garbage brings about.
require("../harness.js");

const finalized = new Set();
const registry = new FinalizationRegistry((held) => finalized.add(held));
const kept = {};
const references = [kept, ...Array.from({ length: 50 }, () => ({}))].map((target, id) => {
  registry.register(target, id, target);
  if (id === 1) assertTrue(registry.unregister(target));
  return new WeakRef(target);
});

function check(round) {
  // The stack is scanned conservatively, so a few may linger.
  if (finalized.size < 40) {
    assertTrue(round < 100, "the targets were never collected");
    Array.from({ length: 100 }, () => new Array(10000));
    setImmediate(check, round + 1);
    return;
  }
  for (const id of finalized) assertEquals(references[id].deref(), undefined);
  assertEquals(references[0].deref(), kept);
  assertTrue(!finalized.has(0) && !finalized.has(1));
}
check(0);
