// Compares Node with each of our modes on generated programs.
//
//   node tests/differential/run.mjs PROGRAM FIRST_SEED COUNT [MODE...]
//
// A program that differs is cut down line by line, and kept in a folder beside PROGRAM.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { generate } from "./program.mjs";

const MODES = {
  "no-opt": ["--no-opt"],
  optimized: ["--verify-graph"],
  "always-opt": ["--always-opt", "--verify-graph"],
  "stress-deopt": ["--stress-deopt"],
  "stress-gc": ["--stress-gc"],
  "both-stresses": ["--stress-deopt", "--stress-gc"],
};
const BATCH = 20;
const MOST_FAILURES = 5;
const PRELUDE = readFileSync(new URL("prelude.js", import.meta.url), "utf8");
const OUR_HOOKS = `
function optimize(f) { %OptimizeFunctionOnNextCall(f); }
%NeverOptimizeFunction(show); %NeverOptimizeFunction(attempt);`;
const NODE_HOOKS = `
var steps = 0;
function optimize() {}
function enterLoop() {}
function screen(value) {
  if (++steps > 20000 || (typeof value === "string" && value.length > 500)) throw (steps = Infinity);
  return value;
}`;

const [program, first, count, ...chosen] = process.argv.slice(2);
const folder = join(dirname(program), "differential");
const scratch = join(folder, `running-${process.pid}.js`);
mkdirSync(folder, { recursive: true });

const reference = createContext({});
runInContext(PRELUDE + NODE_HOOKS, reference);
const asCase = (body) => `runCase(function () {${body}\n})`;

// A rare program is slow in a way that its count of steps misses. It is skipped like the others.
function inNode(body) {
  try {
    return runInContext(`steps = 0; ${asCase(body)}`, reference, { timeout: 2000 });
  } catch (error) {
    if (error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return runInContext(`steps = Infinity; ${asCase("")}`, reference);
  }
}

const asScript = (bodies) =>
  PRELUDE + OUR_HOOKS + bodies.map((body) => `\nprint(${asCase(body)});`).join("").replaceAll("enterLoop()", "%OptimizeOsr()");

// The lines that it printed, and after a crash its last words.
function inOurs(bodies, mode) {
  writeFileSync(scratch, asScript(bodies));
  const options = ["run", "--script", "--allow-natives-syntax", ...MODES[mode], scratch];
  const run = spawnSync(program, options, { encoding: "utf8", timeout: 60000, maxBuffer: 1e9 });
  const lines = run.stdout.split("\n").slice(0, -1);
  return run.status === 0 ? lines : [...lines, `${run.signal ?? "failed"} ${run.stderr}`];
}

function differs(body, mode) {
  try {
    return inNode(body) !== inOurs([body], mode).join("\n");
  } catch {
    return false; // cutting made it invalid, or endless
  }
}

function shrink(body, mode) {
  let lines = body.split("\n");
  for (let size = 8; size >= 1; size--)
    for (let start = lines.length - size; start >= 0; start--) {
      const fewer = lines.toSpliced(start, size);
      if (size > 2 && start % size) continue;
      if (fewer.length < lines.length && differs(fewer.join("\n"), mode)) lines = fewer;
    }
  return lines.join("\n");
}

function report(seed, bodies, mode, actualAtFirst = "") {
  const path = join(folder, `${seed}-${mode}.js`);
  const body = bodies.at(-1);
  const isAlone = differs(body, mode);
  const kept = isAlone ? [shrink(body, mode)] : bodies;
  writeFileSync(path, asScript(kept));
  console.log(`DIFFERS: ${program} run --script --allow-natives-syntax ${MODES[mode].join(" ")} ${path}`);
  const expected = inNode(kept.at(-1));
  const actual = isAlone ? inOurs(kept, mode).at(-1) : actualAtFirst;
  const from = Math.max(0, [...expected].findIndex((unit, i) => unit !== actual[i]) - 30);
  console.log(`  Node: ${expected.slice(from, from + 100)}\n  ours: ${actual.slice(from, from + 300)}`);
}

let seed = Number(first);
function nextCase() {
  for (; ; seed++) {
    const expected = inNode(generate(seed, true));
    if (reference.steps !== Infinity) return { seed, expected, body: generate(seed++) };
  }
}

let passed = 0;
let failed = 0;
while (passed + failed < Number(count) && failed < MOST_FAILURES) {
  const cases = Array.from({ length: Math.min(BATCH, count - passed - failed) }, nextCase);
  const bodies = cases.map(({ body }) => body);
  let wrong = -1;
  for (const mode of chosen.length ? chosen : Object.keys(MODES)) {
    const lines = inOurs(bodies, mode);
    wrong = cases.findIndex(({ expected }, index) => lines[index] !== expected);
    if (wrong < 0) continue;
    report(cases[wrong].seed, bodies.slice(0, wrong + 1), mode, lines[wrong]);
    seed = cases[wrong].seed + 1;
    break;
  }
  passed += wrong < 0 ? cases.length : wrong;
  failed += wrong < 0 ? 0 : 1;
}
rmSync(scratch);
console.log(`differential: ${passed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
