// What the engine lacks is named, and a package may import it as long as it does not use it.
const assert = require("assert/strict");
const fs = require("fs");
const { createRequire } = require("module");

const naming = (what) => new RegExp(`${what}.*turboscope node`);

assert.throws(() => require("node:http"), naming("http"));
assert.throws(() => fs.createReadStream("file"), naming("fs.createReadStream"));
assert.throws(() => new Intl.Collator(), naming("Intl"));
assert.throws(() => (1).toLocaleString("en", { style: "percent" }), naming("style"));
assert.equal(typeof WebAssembly, "undefined");

const requireInPackage = createRequire("/app/node_modules/some-package/index.js");
class Upper extends requireInPackage("stream").Transform {}
assert.throws(() => new Upper(), naming("stream.Transform"));
