// Each feature of the language in a hot loop, beside Node, at two sizes ten times apart.
// It fails if the engines get different results.
//
//   node tests/bench/language.mjs PROGRAM [PART_OF_A_NAME...] [--ENGINE-OPTION...]
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { geometricMean, measure, table } from "./measure.mjs";

const SIZES = [200000, 2000000];
const [program, ...rest] = process.argv.slice(2);
const options = rest.filter((argument) => argument.startsWith("--"));
const wanted = rest.filter((argument) => !options.includes(argument));
const script = fileURLToPath(new URL("language/features.cjs", import.meta.url));

async function time(engine, name, size) {
  const [milliseconds, result] = (await measure([...engine, script, name, size])).output.split(" ");
  return { milliseconds: Number(milliseconds), result };
}

const names = (await measure([process.execPath, script])).output.trim().split("\n");
const row = table("Feature          ", ...SIZES.flatMap((size) => [`${size}: ms`, "Node, ms", "Speed"]));
const speeds = SIZES.map(() => []);
for (const name of names.filter((name) => !wanted.length || wanted.some((part) => name.includes(part)))) {
  const cells = [];
  for (const [index, size] of SIZES.entries()) {
    const ours = await time([program, "run", ...options], name, size);
    const node = await time([process.execPath], name, size);
    assert.equal(ours.result, node.result, name);
    speeds[index].push(node.milliseconds / ours.milliseconds);
    cells.push(ours.milliseconds.toFixed(1), node.milliseconds.toFixed(1), speeds[index].at(-1).toFixed(2));
  }
  row(name, ...cells);
}
row("geometric mean", ...speeds.flatMap((list) => ["", "", geometricMean(list).toFixed(2)]));
