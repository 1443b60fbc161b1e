// How compile time grows with the size of a function, for several kinds of function.
//
//   node tests/bench/compile-time.mjs PROGRAM [KIND...]
//
// Sizes are the nodes that the graph builder makes. Times are the processor time of the call that compiles.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { table } from "./measure.mjs";

const SIZES = [1000, 10000];
const RUNS = 7;
const SAMPLE_STATEMENTS = 40;

// Statement number i of each kind. All of its code runs for some n from 0 to 3.
const KINDS = {
  arithmetic: (i) => `a = (a * ${i + 3} + b) | 0; b ^= a >> ${i % 31};`,
  branches: (i) => `if ((n + ${i}) & 1) a = (a + ${i}) | 0; else b = (b ^ a) + 1;`,
  loops: (i) => `for (let k = 0; k < n; k++) a = (a + list[k] + ${i}) | 0;`,
  calls: (i) => `a = opaque(a, ${i}) + b;`,
  fields: (i) => `point.x = point.y + ${i}; point.y = list[n] ^ point.x;`,
  objects: (i) => `{ const pair = { x: a, y: ${i} }; a = (pair.x + pair.y) | 0; }`,
  handlers: (i) => `try { a = throwIfZero(n) + ${i}; } catch (error) { b += error; }`,
  variables: (i) => `v${i % 40} = (n + ${i}) & 1 ? (v${(i + 7) % 40} + a) | 0 : opaque(b);`,
};

function programOf(kind, statements) {
  const variables = Array.from({ length: kind === "variables" ? 40 : 1 }, (_, i) => `v${i}`);
  const body = `let a = n, b = 1, ${variables.map((name) => `${name} = n`)};
    ${Array.from({ length: statements }, (_, i) => KINDS[kind](i)).join("\n")}
    return a + b + ${variables.join(" + ")};`;
  return `
    function opaque(value) { return value; }
    function throwIfZero(value) { if (!value) throw 1; return value; }
    %NeverOptimizeFunction(opaque);
    %NeverOptimizeFunction(throwIfZero);
    function subject(n, list, point) { ${body} }
    const call = (n) => subject(n, [1, 2, 3, 4], { x: 1, y: 2 });
    for (let n = 0; n < 4; n++) call(n);
    let best = Infinity;
    for (let run = 0; run < ${RUNS}; run++) {
      %DeoptimizeFunction(subject);
      %OptimizeFunctionOnNextCall(subject);
      const start = process.cpuUsage();
      call(1);
      const { user, system } = process.cpuUsage(start);
      best = Math.min(best, (user + system) / 1000);
    }
    console.log(best);`;
}

const [program, ...chosen] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "turboscope-bench-"));
const [script, graph] = ["subject.js", "graph.json"].map((name) => join(folder, name));

function run(command, ...args) {
  return execFileSync(program, [command, "--allow-natives-syntax", script, ...args], { stdio: "pipe" });
}

function measure(kind, statements) {
  writeFileSync(script, programOf(kind, statements));
  run("export", "--function", "subject", "--pass", "0", "-o", graph);
  return { nodes: JSON.parse(readFileSync(graph, "utf8")).nodes.length, milliseconds: Number(run("run")) };
}

const row = table("Function", "Nodes", "ms", "Nodes", "ms", "Time for each node, large / small");
for (const kind of chosen.length ? chosen : Object.keys(KINDS)) {
  const nodesPerStatement = measure(kind, SAMPLE_STATEMENTS).nodes / SAMPLE_STATEMENTS;
  const [small, large] = SIZES.map((size) => measure(kind, Math.round(size / nodesPerStatement)));
  const growth = large.milliseconds / large.nodes / (small.milliseconds / small.nodes);
  const cells = [small, large].flatMap(({ nodes, milliseconds }) => [nodes, milliseconds.toFixed(2)]);
  row(kind, ...cells, growth.toFixed(2));
}
rmSync(folder, { recursive: true });
