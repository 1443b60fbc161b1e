// Runs classic scripts in Node's global scope, as `turboscope run --script` does.
const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

globalThis.print = console.log;
for (const filename of process.argv.slice(2))
  runInThisContext(readFileSync(filename, "utf8"), { filename });
