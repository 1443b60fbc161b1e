// npm libraries doing real work, as whole processes beside Node: plain, and with every pass recorded.
// It fails if the engines print different results.
//
//   node tests/bench/libraries.mjs PROGRAM [NAME...]
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { geometricMean, measure, measureMedian, table } from "./measure.mjs";

const RUNS = 5;
const [program, ...wanted] = process.argv.slice(2);
const names = wanted.length ? wanted : ["acorn", "lodash", "marked", "pako", "typescript"];
const scratch = mkdtempSync(join(tmpdir(), "turboscope-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const milliseconds = (run) => (run.seconds * 1000).toFixed(run.seconds < 0.1 ? 1 : 0);

async function traceInNode(script) {
  const folder = join(scratch, "v8");
  mkdirSync(folder);
  const run = await measure([process.execPath, "--trace-turbo", script], { cwd: folder });
  const bytes = readdirSync(folder).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
  rmSync(folder, { recursive: true });
  return { ...run, bytes };
}

const row = table(
  ...["Program", "Ours, ms", "Node, ms", "Speed", "Recorded, ms", "Cost"],
  ...["--trace-turbo, ms", "Speed", "Trace, MB", "V8's, MB"],
);
const empty = join(scratch, "empty.js");
writeFileSync(empty, "");
const start = await measureMedian([program, "run", empty], 51);
const nodeStart = await measureMedian([process.execPath, empty], 51);
row("empty script", milliseconds(start), milliseconds(nodeStart), (nodeStart.seconds / start.seconds).toFixed(2));

const speeds = [];
for (const name of names) {
  const script = fileURLToPath(new URL(`libraries/${name}.cjs`, import.meta.url));
  const trace = join(scratch, `${name}.tscope`);
  const ours = await measureMedian([program, "run", script], RUNS);
  const node = await measureMedian([process.execPath, script], RUNS);
  const recorded = await measureMedian([program, "run", "--trace", trace, script], RUNS);
  const traced = await traceInNode(script);
  assert.equal(ours.output, node.output);
  assert.equal(recorded.output, node.output);
  speeds.push(node.seconds / ours.seconds);
  row(
    ...[name, milliseconds(ours), milliseconds(node), speeds.at(-1).toFixed(2)],
    ...[milliseconds(recorded), (recorded.seconds / ours.seconds).toFixed(2)],
    ...[milliseconds(traced), (traced.seconds / recorded.seconds).toFixed(1)],
    ...[(statSync(trace).size / 1e6).toFixed(2), (traced.bytes / 1e6).toFixed(0)],
  );
}
row("geometric mean", "", "", geometricMean(speeds).toFixed(2));
