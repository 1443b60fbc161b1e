// Compresses and restores three megabytes of source text.
const { readFileSync } = require("fs");
const pako = require("pako");
const digest = require("./digest.cjs");

const bytes = readFileSync(require.resolve("typescript")).subarray(0, 3000000);
for (const level of [1, 6, 9]) {
  const packed = pako.gzip(bytes, { level });
  console.log(level, digest(packed), digest(pako.ungzip(packed)) === digest(bytes));
}
