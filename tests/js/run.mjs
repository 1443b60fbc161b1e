// Runs the programs in tests/js/*/ in each of the engine's modes. A program passes by exiting with 0.
//
//   node tests/js/run.mjs PROGRAM [PART_OF_A_PATH...]
//
// A .js file is a classic script, run after harness.js. A .cjs or .mjs file is a program by Node's
// rules, and can load ../harness.js itself. Files in deeper folders are for them to load. A first
// line such as `// Modes: plain no-opt` limits the modes.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const MODES = {
  plain: ["--verify-graph"],
  "no-opt": ["--no-opt"],
  "always-opt": ["--always-opt", "--verify-graph"],
  "stress-deopt": ["--always-opt", "--stress-deopt"],
  "stress-gc": ["--stress-gc"],
};

const here = relative(".", dirname(fileURLToPath(import.meta.url))) || ".";
const [program, ...filters] = process.argv.slice(2);

function findPrograms() {
  return readdirSync(here, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap((area) => readdirSync(join(here, area.name)).map((name) => join(here, area.name, name)))
    .filter((path) => /\.[cm]?js$/.test(path))
    .filter((path) => !filters.length || filters.some((part) => path.includes(part)));
}

function commandsFor(path) {
  const stated = /^\/\/ Modes: (.*)/.exec(readFileSync(path, "utf8"));
  const files = path.endsWith(".js") ? ["--script", join(here, "harness.js"), path] : [path];
  return (stated ? stated[1].split(" ") : Object.keys(MODES)).map((mode) => [
    "run",
    "--allow-natives-syntax",
    ...MODES[mode],
    ...files,
  ]);
}

function passes(command) {
  return new Promise((resolve) => {
    execFile(program, command, { timeout: 120000 }, (error, _output, errors) => {
      if (error) console.log(`FAILED (${error.signal ?? error.code}): ${program} ${command.join(" ")}`);
      if (error) console.log(errors.slice(0, 600));
      resolve(!error);
    });
  });
}

const waiting = findPrograms().flatMap(commandsFor);
const results = [];
async function work() {
  while (waiting.length) results.push(await passes(waiting.shift()));
}
await Promise.all(Array.from({ length: availableParallelism() }, work));

const failed = results.filter((passed) => !passed).length;
console.log(`js: ${results.length - failed} passed, ${failed} failed`);
process.exitCode = failed || !results.length ? 1 : 0;
