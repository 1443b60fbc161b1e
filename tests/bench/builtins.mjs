// The built-ins at two sizes, ten times apart, beside Node and, if `qjs` is on the path, QuickJS.
// "Growth" is our time at the larger size over that at the smaller. It fails if results differ.
//
//   node tests/bench/builtins.mjs PROGRAM [PART_OF_A_NAME]
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { geometricMean, measure, table } from "./measure.mjs";

const [program, ...wanted] = process.argv.slice(2);
const script = fileURLToPath(new URL("builtins/cases.js", import.meta.url));

async function timeCases(...command) {
  const { output } = await measure([...command, script, ...wanted]);
  return output.trim().split("\n").map(JSON.parse);
}

const ours = await timeCases(program, "run");
const peers = { Node: await timeCases(process.execPath) };
if (!spawnSync("qjs", ["--quit"]).error) peers.QuickJS = await timeCases("qjs");

const speedOver = (peer, i) => peer[i].milliseconds / ours[i].milliseconds;
const row = table(
  "Case           ",
  "Size",
  "Ours, ms",
  "Growth",
  ...Object.keys(peers).map((name) => `Speed, ${name} = 1`),
);
ours.forEach(({ name, size, result, milliseconds }, i) => {
  for (const peer of Object.values(peers)) assert.equal(result, peer[i].result, name);
  const growth = i % 2 ? (milliseconds / ours[i - 1].milliseconds).toFixed(1) : "";
  row(
    name,
    size,
    milliseconds.toFixed(3),
    growth,
    ...Object.values(peers).map((peer) => speedOver(peer, i).toFixed(2)),
  );
});
const meanSpeed = (peer) => geometricMean(ours.map((_, i) => speedOver(peer, i))).toFixed(2);
row("geometric mean", "", "", "", ...Object.values(peers).map(meanSpeed));
