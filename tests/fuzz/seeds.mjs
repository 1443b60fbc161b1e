// Makes the fuzzers' first inputs from the project's own files: node seeds.mjs FOLDER RECORD_STREAM
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [folder, recordStream] = process.argv.slice(2);
const PROGRAM = `
function leaf(point) { return point.x + 1; }
function main(point) { return leaf(point); }
%PrepareFunctionForOptimization(leaf); %PrepareFunctionForOptimization(main);
main({ x: 1 }); %OptimizeFunctionOnNextCall(main); main({ x: 2 }); main({ y: 0, x: 3 });`;

function write(target, seeds) {
  mkdirSync(join(folder, target), { recursive: true });
  seeds.forEach((seed, index) => writeFileSync(join(folder, target, `seed-${index}`), seed));
}

// One small file for each phase of a real trace, with its lists cut short.
function v8Files() {
  const scratch = join(folder, "v8");
  mkdirSync(scratch, { recursive: true });
  const flags = ["--allow-natives-syntax", "--trace-turbo", "--trace-turbo-filter=main"];
  execFileSync(process.execPath, [...flags, "-e", PROGRAM], { cwd: scratch });
  const name = readdirSync(scratch).find((file) => file.endsWith(".json"));
  const trace = JSON.parse(readFileSync(join(scratch, name), "utf8"));
  rmSync(scratch, { recursive: true });
  const shortened = (_, value) => (value?.slice ? value.slice(0, Array.isArray(value) ? 24 : 2000) : value);
  return trace.phases.map((phase) =>
    JSON.stringify({ ...trace, phases: [phase], nodePositions: {}, nodeOrigins: {} }, shortened),
  );
}

const tests = readdirSync("tests/js", { recursive: true })
  .filter((path) => /\.[cm]?js$/.test(path))
  .map((path) => readFileSync(join("tests/js", path), "utf8").replace(/%(?=[A-Z])/g, ""));
const patterns = tests.flatMap((text) => text.match(/(?<=[(=,] ?\/)[^/\n]+(?=\/)/g) ?? []);

write("source", tests.flatMap((text) => text.split("\n\n")).filter((text) => text.length < 2000));
write("pattern", patterns.flatMap((text) => ["\x00" + text, "\x24" + text, "\x44" + text]));
write("json", [readFileSync("tests/package.json"), '[1,-2.5e+7,true,null,"\\u00e9\\n\\ud800",{"0":{}}]']);
write("import", v8Files());
write("trace", [execFileSync(recordStream, [PROGRAM])]);
