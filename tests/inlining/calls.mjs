// Runs a script that optimizes `main`, and gives what it printed and its call sites.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

export function callsOf(path, ...options) {
  const program = process.env.TURBOSCOPE ?? "build/turboscope";
  const common = ["--script", "--allow-natives-syntax", "--verify-graph", "--json", "--function", "main"];
  const run = spawnSync(program, ["calls", ...common, ...options, path], { encoding: "utf8" });
  assert.equal(run.status, 0, run.stderr);
  return { printed: run.stderr, sites: JSON.parse(run.stdout) };
}

// The names of the callees, in the order in which they were inlined.
export function inlineOrder(sites) {
  const inlined = sites.filter((site) => site.inlined).sort((a, b) => a.order - b.order);
  return inlined.flatMap((site) => site.targets);
}
