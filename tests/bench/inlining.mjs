// What frequencies buy: the same work under each inlining policy, compile time included. Each cell
// is the speed relative to no inlining, from the median of three whole processes.
//
//   node tests/bench/inlining.mjs PROGRAM [ENGINE OPTION...]
import { fileURLToPath } from "node:url";
import { geometricMean, measureMedian, table } from "./measure.mjs";

const POLICIES = ["source-order", "frequency", "default"];
const near = (path) => fileURLToPath(new URL(path, import.meta.url));
const inOctane = (name) => near(`node_modules/benchmark-octane/lib/octane/${name}.js`);
const octane = (name) => [name, ["--script", inOctane("base"), inOctane(name), near("octane/fixed-work.js")]];
const library = (name) => [name, [near(`libraries/${name}.cjs`)]];
const WORKLOADS = [
  ...["richards", "deltablue", "raytrace", "earley-boyer", "box2d"].map(octane),
  ...["acorn", "marked"].map(library),
];

const [program, ...options] = process.argv.slice(2);

async function secondsUnder(policy, inputs) {
  const command = [program, "run", `--inlining-policy=${policy}`, ...options, ...inputs];
  return (await measureMedian(command, 3)).seconds;
}

const row = table("Program", "none (s)", ...POLICIES);
const columns = POLICIES.map(() => []);
for (const [name, inputs] of WORKLOADS) {
  const plain = await secondsUnder("none", inputs);
  for (const [i, policy] of POLICIES.entries()) columns[i].push(plain / (await secondsUnder(policy, inputs)));
  row(name, plain.toFixed(2), ...columns.map((speeds) => speeds.at(-1).toFixed(2)));
}
row("geometric mean", "", ...columns.map((speeds) => geometricMean(speeds).toFixed(2)));
