// Opening, asking and packing a folder of V8's files, beside JSON.parse of the same files. The large
// folder has hard links to ten copies of the small one.
//
//   node tests/bench/import.mjs [FOLDER]
import { linkSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { PROGRAM, newFile, newFolder } from "../api/support.mjs";
import { measure, measureMedian, table } from "./measure.mjs";
import { traceOctane } from "./v8-folder.mjs";

const PARSE = `for (const file of process.argv.slice(1)) try { JSON.parse(fs.readFileSync(file, "utf8")); } catch {}`;
const filesIn = (folder) => readdirSync(folder).filter((name) => name.endsWith(".json"));
const quiet = { stdio: ["ignore", "pipe", "ignore"] };

function tenfold(folder) {
  const large = newFolder();
  for (let copy = 0; copy < 10; copy++)
    for (const name of filesIn(folder)) linkSync(join(folder, name), join(large, name.replace("turbo-", `turbo-${copy}-`)));
  return large;
}

const row = table("Folder, MB", "compilations, ms", "calls, ms", "JSON.parse, ms", "Ratio", "Packing, ms", "Smaller", "Peak, MB");
const small = process.argv[2] ?? traceOctane();
for (const folder of [small, tenfold(small)]) {
  const files = filesIn(folder).map((name) => join(folder, name));
  const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
  const runs = folder === small ? 5 : 1;
  const listed = await measureMedian([PROGRAM, "compilations", folder, "--json"], runs, quiet);
  const calls = await measureMedian([PROGRAM, "calls", folder, "--json"], runs, quiet);
  const parsed = folder === small ? await measureMedian([process.execPath, "-e", PARSE, ...files], 3) : undefined;
  const packed = newFile("packed.tscope");
  const packing = await measure([PROGRAM, "export", folder, "-o", packed], quiet);
  const milliseconds = (run) => run && (run.seconds * 1000).toFixed(0);
  row(
    (bytes / 1e6).toFixed(0), milliseconds(listed), milliseconds(calls), milliseconds(parsed),
    parsed && (calls.seconds / parsed.seconds).toFixed(2), milliseconds(packing),
    (bytes / statSync(packed).size).toFixed(0), Math.max(calls.megabytes, packing.megabytes).toFixed(0),
  );
}
