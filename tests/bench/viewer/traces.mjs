// Records an Octane program, with our engine or with Node, in a scratch folder.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "../../web/launch.mjs";

const near = (path) => fileURLToPath(new URL(path, import.meta.url));

function filesOf(name) {
  const parts = ["base", name, ...(name === "zlib" ? ["zlib-data"] : [])];
  return [
    ...parts.map((part) => near(`../node_modules/benchmark-octane/lib/octane/${part}.js`)),
    near("once.js"),
  ];
}

export function ownTrace(program, name) {
  const trace = join(scratchFolder(), `${name}.tscope`);
  execFileSync(program, ["run", "--trace", trace, "--script", ...filesOf(name)], {
    stdio: "ignore",
  });
  return trace;
}

// zlib would otherwise become WebAssembly.
export function nodeTrace(name) {
  const cwd = scratchFolder();
  const flags = ["--trace-turbo", "--no-concurrent-recompilation", "--no-validate-asm"];
  execFileSync(process.execPath, [...flags, near("../octane/node-shell.cjs"), ...filesOf(name)], {
    cwd,
    stdio: "ignore",
  });
  return cwd;
}
