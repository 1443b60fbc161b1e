// Each answer, on the sample that shows it.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { assertHas, json, newFile, placeOf, record, run, sample, sampleText, succeed } from "./support.mjs";

const callTo = (sites, name) => sites.find((site) => site.targets.includes(name));

test("every sample prints what Node prints", () => {
  for (const name of readdirSync("samples").filter((name) => name.endsWith(".js")))
    assert.equal(succeed("run", sample(name)), spawnSync("node", [sample(name)], { encoding: "utf8" }).stdout);
});

test("a refusal for budget has the right sums, and its remedy is exact", () => {
  const calls = (...options) => json("calls", sample("budget.js"), "--function", "filter", ...options);
  const sites = calls();
  assert.deepEqual(sites.map((site) => [site.targets[0], Math.round(site.frequency), site.reason]), [
    ["blur", 5, "inlined"],
    ["sharpen", 4, "inlined"],
    ["tint", 3, "inlined"],
    ["vignette", 1, "over-budget"],
  ]);
  const spent = sites[0].size + sites[1].size + sites[2].size;
  const refused = sites[3];
  assertHas(refused, { ...placeOf(sampleText("budget.js"), "vignette(x);"), budgetLeft: 0, inlined: false });
  assert.ok(refused.explanation.includes(`${spent} bytes already inlined + its ${refused.size} = ${spent + refused.size}`));
  const [, missing, budget] = /Needs (\d+) more bytes.*=(\d+)\./.exec(refused.remedy).map(Number);
  assert.equal(budget, refused.budget + missing);
  const withBudget = (bytes) => callTo(calls(`--max-inlined-bytecode-size-cumulative=${bytes}`), "vignette").reason;
  assert.deepEqual([withBudget(budget - 1), withBudget(budget)], ["over-budget", "inlined"]);
});

test("a remedy counts the refused calls that would take the budget first", () => {
  const vignette = (budget) =>
    callTo(json("calls", sample("budget.js"), "--function", "filter", `--max-inlined-bytecode-size-cumulative=${budget}`), "vignette");
  const budget = Number(/=(\d+)\./.exec(vignette(300).remedy)[1]);
  assert.deepEqual([vignette(budget - 1).reason, vignette(budget).reason], ["over-budget", "inlined"]);
});

test("a callee that is too large says by how much", () => {
  const [site] = json("calls", sample("budget.js"), "--function", "filter", "--max-inlined-bytecode-size=300");
  assert.equal(site.reason, "too-large");
  assert.ok(site.remedy.includes(`to save ${site.size - 300} bytes`), site.remedy);
});

test("--measure gives the truth where the estimate misleads", () => {
  const sites = json("calls", sample("estimate.js"), "--function", "frame", "--measure");
  const draws = sites.filter((site) => site.targets[0] === "draw");
  assert.deepEqual(draws.map((site) => site.measuredFrequency).sort(), [1, 19]);
  assertHas(draws[0], { frequency: 10, inlinedAt: ["frame", "repeat"], caller: "repeat" });
  assert.match(draws[0].arithmetic, /^(\d+)\/\1 × (\d+)0\/\2 = 10$/);
  assert.deepEqual(sites.filter((site) => site.misleading).map((site) => site.measuredFrequency), [1]);
});

test("the inlining tree nests calls under the bodies that hold them", () => {
  const tree = json("calls", sample("estimate.js"), "--function", "frame", "--tree");
  const shape = (body) => body.calls.map((call) => [call.targets[0], ...call.bodies.flatMap(shape)]);
  assert.deepEqual(shape(tree), [["repeat", ["draw"]], ["repeat", ["draw"]]]);
});

test("targets have their shares, and too many are megamorphic", () => {
  const trace = record(sample("polymorphism.js"));
  const sites = json("calls", trace, "--function", "dispatch");
  const shares = callTo(sites, "halve").targetDetails.map(({ name, share }) => [name, Number(share.toFixed(2))]);
  assert.deepEqual(shares, [["double", 0.75], ["halve", 0.25]]);
  assert.equal(callTo(sites, "a").reason, "megamorphic");
  assert.deepEqual(json("polymorphism", trace, "--function", "dispatch").map(({ state, line }) => [state, line]), [
    ["megamorphic", placeOf(sampleText("polymorphism.js"), "shift(scale").line],
    ["polymorphic", placeOf(sampleText("polymorphism.js"), "scale(i)").line],
  ]);
});

test("a deoptimization is told from its line to its guard", () => {
  const trace = record(sample("shapes.js"));
  const [deopt, ...others] = json("deopts", trace, "--function", "area");
  assert.deepEqual(others, []);
  assertHas(deopt, {
    ...placeOf(sampleText("shapes.js"), ".width * box"),
    sourceLine: "  return box.width * box.height;",
    kind: "eager",
    reason: "wrong map",
    expected: "{width, height}",
    actual: "{height, width}",
    loop: false,
  });
  assertHas(deopt.guard, { label: "CheckShapes[{width, height}]", passName: "Inlining" });
  assert.match(deopt.advice, /same order/);
  const [made] = json("history", trace, "--compilation", `${deopt.compilation}`, "--node", `${deopt.guard.node}`);
  assertHas(made, { event: "added", pass: deopt.guard.pass, rule: deopt.guard.rule });
});

test("repeated deoptimizations are a loop, each leading to the next compilation", () => {
  const deopts = json("deopts", sample("deopt-loop.js"), "--function", "price");
  assert.deepEqual(deopts.map((deopt) => deopt.actual), ["size", "weight", "brand", "origin"].map((name) => `{${name}, cents}`));
  for (const deopt of deopts) assertHas(deopt, { loop: true, repeats: 4 });
  assert.deepEqual(deopts.slice(0, -1).map((deopt) => deopt.nextCompilation), deopts.slice(1).map((deopt) => deopt.compilation));
});

test("allocations are removed or kept", () => {
  const fates = json("allocations", sample("escape.js")).map(({ inlinedAt, what, removed }) => [inlinedAt.join(), what, removed]);
  assert.deepEqual(fates, [["distance,point", "object {x, y}", true], ["remember,point", "object {x, y}", false]]);
});

test("passes, steps, differences, history and search agree about a call", () => {
  const trace = record(sample("budget.js"));
  const ask = (command, ...words) => json(command, trace, "--function", "filter", ...words);
  const sites = ask("calls");
  const [inlined, refused] = [callTo(sites, "blur").node, callTo(sites, "vignette").node];
  const counts = ask("passes").passes;
  const difference = ask("passes", "--pass", "inlining");
  assertHas(counts[1], { name: "Inlining", added: difference.added.length, removed: difference.removed.length });
  assert.equal(counts[1].nodes, counts[0].nodes + counts[1].added - counts[1].removed);
  assert.ok(difference.removed.some((node) => node.id === inlined));
  assert.deepEqual(ask("passes", "--pass", "0", "--from", "inlining").added, difference.removed);

  const gone = ask("history", "--node", `${inlined}`).at(-1);
  assertHas(gone, { event: "removed", passName: "Inlining", rule: "InlineCall" });
  assert.ok(ask("passes", "--pass", "inlining", "--steps")[gone.step].removed.includes(inlined));
  const oneStep = ask("passes", "--pass", "inlining", "--from-step", `${gone.step}`, "--step", `${gone.step + 1}`);
  assert.ok(oneStep.removed.some((node) => node.id === inlined));

  const labels = ask("history", "--node", `${refused}`).map((event) => event.label);
  assert.match(labels[0], /^JSCall/);
  assert.match(labels.at(-1), /^Call/);
  assert.ok(ask("search", "^JSCall").some((hit) => hit.kind === "node" && hit.node === refused));
  const hits = json("search", trace, "VIGN(ette)\\(");
  assert.deepEqual(hits.map((hit) => [hit.kind, hit.function]), [["source", "vignette"], ["source", "filter"]]);
});

test("diff sees no change in a renamed file whose lines moved", () => {
  const moved = newFile("moved.js", `// One\n\n${sampleText("demo.js").replaceAll("\nfunction", "\n\n// Two\nfunction")}`);
  assert.deepEqual(json("diff", sample("demo.js"), moved), { calls: [], deopts: [], functions: [], regressions: [] });
});

test("check fails only on a regression", () => {
  const baseline = record(sample("budget.js"));
  const check = (...words) => run(["check", "--baseline", baseline, ...words]);
  assert.equal(check(sample("budget.js")).status, 0);
  assert.equal(check(sample("budget.js"), "--max-inlined-bytecode-size-cumulative=5000").status, 0);
  const forbidden = check(sample("budget.js"), "--never-inline=blur");
  assert.equal(forbidden.status, 1);
  assert.match(forbidden.stdout, /filter no longer inlines blur at budget.js:\d+/);
  assert.equal(check(sample("budget.js"), "--never-inline=blur", "--hot", "1e9").status, 0);
  assert.equal(check(sample("budget.js"), "--no-opt").status, 1);
  assert.equal(check(newFile("budget.js", "throw 1")).status, 1);
});

test("the first investigation: one shape ends the loop, and check guards the mend", () => {
  const text = sampleText("invoices.js");
  const mended = record(newFile("invoices.js", text.replace("const line = {};", "const line = { quantity: 0, cents: 0, discount: 0 };")));
  const slow = record(sample("invoices.js"));
  assert.ok(json("deopts", slow).some((deopt) => deopt.loop && deopt.caller === "lineTotal"));
  assert.deepEqual(json("deopts", mended).filter((deopt) => deopt.caller === "lineTotal"), []);
  assertHas(json("diff", slow, mended).deopts[0], { change: "removed", reason: "wrong map", after: 0, loop: true });
  assert.equal(run(["check", mended, "--baseline", slow]).status, 0);
  const { status, stdout } = run(["check", slow, "--baseline", mended]);
  assert.equal(status, 1);
  assert.match(stdout, /new deoptimization loop/);
});

// The program watches its own tiers, as nothing else can see them when nothing is recorded.
test("recording changes no decision", () => {
  const watcher = newFile("watcher.js", sampleText("demo.js").replace(
    "speed = step(particles, forces);",
    "$& console.log([step, move, bounce, Vector].map((f) => %GetOptimizationStatus(f)).join());",
  ));
  const plain = succeed("run", "--allow-natives-syntax", watcher);
  assert.ok(new Set(plain.split("\n")).size > 4);
  assert.equal(succeed("run", "--allow-natives-syntax", "--trace", newFile("a.tscope"), watcher), plain);
  assert.deepEqual(json("calls", sample("demo.js")), json("calls", sample("demo.js")));
});
