// Makes a folder of V8's files for a benchmark: Octane's deltablue and richards, traced by this Node.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { newFile, newFolder } from "../api/support.mjs";

const octane = (name) =>
  readFileSync(new URL(`node_modules/benchmark-octane/lib/octane/${name}.js`, import.meta.url), "utf8");

export function traceOctane() {
  const work = "for (let i = 0; i < 200; i++) deltaBlue(), runRichards();";
  const script = newFile("octane.js", ["base", "deltablue", "richards"].map(octane).join("\n") + work);
  const folder = newFolder();
  execFileSync(process.execPath, ["--trace-turbo", script], { cwd: folder, stdio: "ignore" });
  return folder;
}
