// Octane's throughput scores beside Node's, each program unmodified and in a process of its own.
//
//   node tests/bench/octane.mjs PROGRAM [NAME...] [--jitless] [ENGINE OPTION...]
//
// --jitless adds `node --jitless` as a third engine.
import { fileURLToPath } from "node:url";
import { geometricMean, measure, table } from "./measure.mjs";

const PROGRAMS = {
  richards: [],
  deltablue: [],
  crypto: [],
  raytrace: [],
  "earley-boyer": [],
  regexp: [],
  splay: [],
  "navier-stokes": [],
  pdfjs: [],
  mandreel: [],
  "gbemu-part1": ["gbemu-part2"],
  "code-load": [],
  box2d: [],
  zlib: ["zlib-data"],
  typescript: ["typescript-input", "typescript-compiler"],
};

const near = (path) => fileURLToPath(new URL(path, import.meta.url));
const [program, ...rest] = process.argv.slice(2);
const withJitless = rest.includes("--jitless");
const options = rest.filter((word) => word.startsWith("--") && word !== "--jitless");
const wanted = rest.filter((word) => !word.startsWith("--"));
const names = Object.keys(PROGRAMS).filter(
  (name) => !wanted.length || wanted.some((start) => name.startsWith(start)),
);

async function score(command, name) {
  const files = ["base", name, ...PROGRAMS[name]].map((file) =>
    near(`node_modules/benchmark-octane/lib/octane/${file}.js`),
  );
  const { output, megabytes } = await measure([...command, ...files, near("octane/report.js")]);
  return { score: Number(/^score (.*)/m.exec(output)[1]), megabytes: Math.round(megabytes) };
}

const shell = near("octane/node-shell.cjs");
const row = table(
  ...["Program", "Turboscope", "Node", "Ratio", "Our MB", "Node's MB"],
  ...(withJitless ? ["Jitless", "Ratio"] : []),
);
const ratios = [];
const jitlessRatios = [];
for (const name of names) {
  const ours = await score([program, "run", "--script", ...options], name);
  const node = await score([process.execPath, shell], name);
  ratios.push(ours.score / node.score);
  const cells = [ours.score, node.score, ratios.at(-1).toFixed(2), ours.megabytes, node.megabytes];
  if (withJitless) {
    const jitless = await score([process.execPath, "--jitless", "--no-expose-wasm", shell], name);
    jitlessRatios.push(ours.score / jitless.score);
    cells.push(jitless.score, jitlessRatios.at(-1).toFixed(1));
  }
  row(name.replace("-part1", ""), ...cells);
}
const jitlessMean = withJitless ? geometricMean(jitlessRatios).toFixed(1) : "";
row("geometric mean", "", "", geometricMean(ratios).toFixed(2), "", "", "", jitlessMean);
