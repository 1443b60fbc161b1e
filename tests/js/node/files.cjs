// The fs module, in a folder of its own.
const assert = require("assert/strict");
const fs = require("fs");
const os = require("os");
const { join } = require("path");
const { pathToFileURL } = require("url");

const top = fs.mkdtempSync(join(os.tmpdir(), "turboscope é "));
process.on("exit", () => {
  fs.rmSync(top, { recursive: true });
  assert.equal(fs.existsSync(top), false);
});

const file = join(top, "a/b/text");
assert.equal(fs.mkdirSync(join(top, "a/b"), { recursive: true }), join(top, "a"));
assert.equal(fs.mkdirSync(join(top, "a/b"), { recursive: true }), undefined);
fs.writeFileSync(file, "é");
fs.appendFileSync(pathToFileURL(file), Uint8Array.of(33));
assert.equal(fs.readFileSync(file, "utf8"), "é!");
assert.deepEqual(fs.readFileSync(file), Buffer.of(0xc3, 0xa9, 33));
assert.equal(fs.statSync(file).size, 3);
assert.match(fs.readFileSync("/proc/self/status", "latin1"), /^Name:[^]*\n$/);

const fd = fs.openSync(file, "r+");
const bytes = Buffer.alloc(4);
assert.equal(fs.writeSync(fd, "xy", 1), 2);
assert.equal(fs.readSync(fd, bytes, 1, 3, 1), 2);
assert.equal(bytes.toString(), "\0xy\0");
fs.closeSync(fd);

// Removing a folder must not follow a link out of it.
fs.mkdirSync(join(top, "links"));
fs.symlinkSync("../a", join(top, "links/to a"));
assert.equal(fs.realpathSync(join(top, "links/to a/b")), join(fs.realpathSync(top), "a/b"));
assert.equal(fs.readdirSync(join(top, "links"), { withFileTypes: true })[0].isSymbolicLink(), true);
fs.rmSync(join(top, "links"), { recursive: true });
fs.copyFileSync(file, join(top, "a/copy"));
fs.renameSync(join(top, "a/copy"), join(top, "moved"));
assert.deepEqual(fs.readdirSync(top, { recursive: true }).sort(), [
  "a",
  "a/b",
  "a/b/text",
  "moved",
]);

const missing = join(top, "missing");
assert.throws(() => fs.readFileSync(missing), {
  message: `ENOENT: no such file or directory, open '${missing}'`,
  code: "ENOENT",
  errno: -2,
  path: missing,
});
assert.throws(() => fs.readFileSync(top), { code: "EISDIR" });
assert.throws(() => fs.writeFileSync(file, "", { flag: "wx" }), { code: "EEXIST" });
assert.throws(() => fs.rmSync(join(top, "a")), { code: "ERR_FS_EISDIR" });
assert.throws(() => fs.readFileSync(`${file}\0`), { code: "ERR_INVALID_ARG_VALUE" });
assert.equal(fs.statSync(missing, { throwIfNoEntry: false }), undefined);

const order = [];
fs.readFile(missing, (error) => order.push(error.code));
Promise.resolve().then(() => order.push("job"));
process.nextTick((name) => order.push(name), "tick");
process.on("exit", () => assert.deepEqual(order, ["tick", "job", "ENOENT"]));
