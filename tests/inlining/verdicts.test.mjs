// Each verdict, each policy and each option, on programs whose counts can be told by reading them.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { callsOf, inlineOrder } from "./calls.mjs";

const folder = mkdtempSync(join(tmpdir(), "inlining-"));
after(() => rmSync(folder, { recursive: true }));

// Calls main(0) to main(19), and then once more optimized.
function sitesOf(source, ...options) {
  const path = join(folder, "program.js");
  const driver = "for (var n = 0; n < 20; n++) main(n); %OptimizeFunctionOnNextCall(main); main(1);";
  writeFileSync(path, `${source}\n${driver}`);
  return callsOf(path, ...options).sites;
}

const siteOf = (sites, callee) => sites.find((site) => site.targets.includes(callee));
const reasons = (sites, ...callees) => callees.map((callee) => siteOf(sites, callee).reason);
const sized = (name, statements) => `function ${name}(x) { ${"x = x * 3 & 255;".repeat(statements)} return x; }`;

const THREE_CALLEES = `
  ${sized("first", 8)} ${sized("long", 16)} ${sized("short", 4)}
  function main(x) {
    first(x);
    for (var i = 0; i < 3; i++) short(x);
    for (var i = 0; i < 4; i++) long(x);
  }`;

test("each policy has its order", () => {
  const order = (policy) => inlineOrder(sitesOf(THREE_CALLEES, `--inlining-policy=${policy}`));
  assert.deepEqual(order("default"), ["short", "long", "first"]);
  assert.deepEqual(order("frequency"), ["long", "short", "first"]);
  assert.deepEqual(order("source-order"), ["first", "short", "long"]);
  assert.deepEqual(order("none"), []);
});

test("the budget admits callees while any of it is left", () => {
  const { size } = siteOf(sitesOf(THREE_CALLEES), "short");
  const within = (budget) => inlineOrder(sitesOf(THREE_CALLEES, `--max-inlined-bytecode-size-cumulative=${budget}`));
  assert.deepEqual(within(size), ["short"]);
  assert.deepEqual(within(size + 1), ["short", "long"]);
});

test("options override the verdict", () => {
  const options = ["--max-inlined-bytecode-size=1", "--force-inline=long", "--never-inline=first"];
  const sites = sitesOf(THREE_CALLEES, ...options);
  assert.deepEqual(reasons(sites, "first", "long", "short"), ["forbidden", "inlined", "too-large"]);
});

test("frequencies multiply along each path, and --measure tells the truth", () => {
  const sites = sitesOf(
    `function leaf() {}
     function times(n) { while (n--) leaf(); }
     function main(x) { times(1); if (x % 2) times(10); }`,
    "--measure",
  );
  const leaves = sites.filter((site) => site.caller === "times");
  assert.deepEqual(leaves.map((site) => site.frequency), [4, 2]); // 120 calls in 30 invocations
  assert.deepEqual(leaves.map((site) => site.measuredFrequency), [1, 10]);
});

test("every site gets a verdict", () => {
  const sites = sitesOf(`
    function rare() {} function unused() {} function dead() {} function* generator() {}
    ${sized("recursive", 16).replace("return x", "return x < 0 || recursive.again-- > 0 ? recursive(x) : x")}
    var many = [() => 0, () => 1, () => 2, () => 3, function fifth() {}];
    function either(flag) { if (flag) dead(); }
    either(true);
    function main(x) {
      if (x === 5) rare();
      if (x < 0) unused();
      either(false);
      generator();
      recursive.again = 1;
      recursive(x);
      many[x % 5]();
      return Math.floor(x) + parseInt("1");
    }`);
  assert.deepEqual(
    reasons(sites, "rare", "unused", "dead", "generator", "Math.floor", "Number.parseInt"),
    ["too-cold", "never-executed", "unreachable", "not-inlinable", "reduced", "builtin"],
  );
  assert.equal(sites.find((site) => site.caller === "recursive").reason, "recursive");
  assert.equal(sites.find((site) => site.targets.length === 4).reason, "megamorphic");
});

test("accessors, constructors, callbacks and forwarded calls are inlined", () => {
  const sites = sitesOf(`
    class Base { constructor(x) { this.x = x; } get twice() { return this.x * 2; } }
    class Derived extends Base {}
    function called() {} function applied() {} function bound() {}
    function pass() { applied.apply(this, arguments); }
    var viaBind = bound.bind(null, 1);
    function main(x) {
      called.call(null, x); pass(x); viaBind();
      [1, 2, 3].forEach(function visit() {});
      return new Derived(x).twice;
    }`);
  assert.deepEqual(
    inlineOrder(sites).sort(),
    ["Base", "Derived", "applied", "bound", "called", "get twice", "pass", "visit"],
  );
  assert.equal(siteOf(sites, "visit").frequency, 3);
  assert.equal(siteOf(sites, "visit").callCount, null);
});
