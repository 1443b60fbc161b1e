// Holds the architecture: a module includes only itself and the modules listed before it.
import { readdirSync, readFileSync } from "node:fs";

const ORDER = {
  engine:
    "base number regexp syntax bytecode bytegen heap object runtime language interpreter " +
    "builtins ir builder passes backend x64 jit host",
  // Of the engine, the server sees only `base` and the public headers.
  server: "base trace import insight worker runner layout render assets export http cli",
};

function faultsIn(root, path) {
  const order = ORDER[root].split(" ");
  const rank = order.indexOf(path.split("/")[0]);
  if (rank < 0) return [`${root}/${path}: its module is not in the order`];
  return [...readFileSync(`${root}/${path}`, "utf8").matchAll(/^#include "(([^/"]*)[^"]*)"/gm)]
    .filter(([, , module]) => module !== "turboscope" && !order.slice(0, rank + 1).includes(module))
    .map(([, header]) => `${root}/${path} must not include ${header}`);
}

const results = Object.keys(ORDER).flatMap((root) =>
  readdirSync(root, { recursive: true })
    .filter((path) => /\.(c|cc|h|def|inc)$/.test(path))
    .map((path) => faultsIn(root, path)),
);
const failed = results.filter((faults) => faults.length);
for (const fault of failed.flat()) console.log(fault);
console.log(`layers: ${results.length - failed.length} passed, ${failed.length} failed`);
process.exitCode = failed.length ? 1 : 0;
