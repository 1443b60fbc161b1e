// The counts, frequencies and verdicts of V8 5.5, where ../shared has them.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { callsOf, inlineOrder } from "./calls.mjs";

const folder = `${process.env.SHARED ?? "../shared"}/frequency`;
const programs = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".js")) : [];

function findSite(sites, wanted) {
  const callees = [wanted.callee].flat().sort().join();
  const found = sites.filter(
    (site) =>
      site.line === wanted.line &&
      site.inlinedAt.join() === wanted.inlinedAt.join() &&
      ([...site.targets].sort().join() === callees || (!wanted.callCount && !site.targets.length)),
  );
  assert.equal(found.length, 1, `${callees} at line ${wanted.line}`);
  return found[0];
}

// A site that never ran need not be inlined, and one that was no candidate for V8 may be.
const mustAgree = (wanted) => wanted.callCount > 0 && !wanted.why?.startsWith("not a candidate");

for (const name of programs) {
  test(name, () => {
    const expected = JSON.parse(readFileSync(`${folder}/${name.replace(/js$/, "expected.json")}`));
    const { printed, sites } = callsOf(`${folder}/${name}`, "--inlining-policy=frequency");
    assert.equal(printed, expected.stdout);
    const frequencyOf = new Map();
    for (const wanted of expected.sites) {
      const site = findSite(sites, wanted);
      for (const field of ["caller", "kind", "callCount", "invocationCount"])
        assert.equal(site[field], wanted[field], field);
      assert.equal(Math.fround(site.frequency), Math.fround(wanted.frequency));
      if (!mustAgree(wanted)) continue;
      assert.equal(site.inlined, wanted.inlined);
      for (const callee of [wanted.callee].flat())
        if (wanted.inlined) frequencyOf.set(callee, wanted.frequency);
    }
    // Ties may fall either way.
    const frequencies = (order) => order.filter((f) => frequencyOf.has(f)).map((f) => frequencyOf.get(f));
    assert.deepEqual(frequencies(inlineOrder(sites)), frequencies(expected.inlineOrder));
  });
}
