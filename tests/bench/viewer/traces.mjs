// Records an Octane program, with our engine or with Node, in a scratch folder.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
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

// A script with one hot function of close to 10,000 nodes.
export function largeProgram() {
  const branch = (_, i) => `if (a[${i % 8}] > n) s += a[${i % 5}] * ${i}; else s ^= n + ${i};`;
  const file = join(scratchFolder(), "large.js");
  writeFileSync(
    file,
    `function large(a, n) { let s = 0; ${Array.from({ length: 320 }, branch).join("\n")} return s; }
    for (let i = 0; i < 20000; i++) large([1, 2, 3, 4, 5, 6, 7, 8], i % 10);`,
  );
  return file;
}
