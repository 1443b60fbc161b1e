// The command line: help, mistakes, failing programs, awkward files and the trace file itself.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PROGRAM, assertHas, json, newFile, newFolder, pick, record, run, sample, sampleText, serve, succeed } from "./support.mjs";

function assertFails(words, status, message) {
  const result = run(words);
  assert.match(result.stderr, message);
  assertHas(result, { status, stdout: "" });
}

test("every command has help with an example, and the manual names each option", () => {
  const manual = readFileSync("docs/commands.md", "utf8");
  const commands = [...succeed("--help").matchAll(/^ {2}([a-z]+) {2,}[A-Z]/gm)].map((match) => match[1]);
  assert.ok(commands.length >= 10);
  for (const command of commands) {
    const help = succeed(command, "--help");
    assert.match(help, new RegExp(`Examples:\n  turboscope ${command} `));
    for (const [, option] of help.matchAll(/^ {2}(?:-o, )?(--[a-z-]+)/gm))
      assert.ok(manual.includes(option), `docs/commands.md lacks ${command} ${option}`);
  }
  assert.match(succeed("--version"), /^turboscope \d+\.\d+\.\d+\n$/);
});

test("a wrong call gets a suggestion and status 2", () => {
  assertFails(["cals"], 2, /did you mean calls\?/);
  assertFails([sample("demo.js")], 2, /turboscope run/);
  assertFails(["calls", sample("demo.js"), "--fucntion", "f"], 2, /did you mean --function\?/);
  assertFails(["run", "--no-otp", sample("demo.js")], 2, /did you mean --no-opt\?/);
  assertFails(["run", "--max-inlined-bytecode-size=big", sample("demo.js")], 2, /whole number/);
  assertFails(["calls", sample("demo.js"), "--function", "stpe"], 2, /did you mean step\?/);
  assertFails(["calls"], 2, /no input/);
  assertFails(["run", "no such file.js"], 2, /cannot read no such file.js: No such file/);
  assertFails(["calls", "no such file.js"], 2, /cannot read no such file.js: No such file/);
  assertFails(["calls", newFolder()], 2, /holds no turbo-\*\.json/);
  assertFails(["calls", newFile("package.json", '{"name": "a"}')], 2, /not one of V8's/);
});

test("a busy port is named", async () => {
  const server = await serve();
  assertFails(["serve", "--port", server.address.port, "--data", newFolder()], 2, /port \d+: Address already in use/);
  await server.stop();
});

test("run passes arguments on and exits with the program's status", () => {
  const program = newFile("a.js", "console.log(process.argv.slice(2)); process.exit(7)");
  assertHas(run(["run", program, "--help", "b"]), { status: 7, stdout: "[ '--help', 'b' ]\n" });
});

test("failures are told, and what was recorded before them is kept", () => {
  assertFails(["run", newFile("a.js", "let x = (1;\n")], 1, /a\.js:1[^]*\nSyntaxError: [^\]]*$/);
  const listening = 'process.on("unhandledRejection", () => {}); throw new Error("lost");';
  assertFails(["run", newFile("a.mjs", listening)], 1, /Error: lost/);
  for (const [ending, message] of [["throw new RangeError('no')", /RangeError: no/], ["(function f() { f(); })()", /call stack/]]) {
    const program = newFile("a.js", `${sampleText("budget.js")}\n${ending}`);
    const trace = newFile("a.tscope");
    const ran = run(["run", "--trace", trace, program]);
    assert.equal(ran.status, 1);
    assert.match(ran.stderr, message);
    assert.equal(json("calls", trace, "--function", "filter").length, 4);
    const direct = run(["calls", program, "--function", "filter", "--json"]);
    assert.deepEqual([direct.status, JSON.parse(direct.stdout).length], [1, 4]);
  }
});

test("a killed recorder leaves its finished compilations, and the loss is named", async () => {
  const trace = newFile("a.tscope");
  const child = spawn(PROGRAM, ["run", "--trace", trace, newFile("a.js", `${sampleText("budget.js")}\nfor (;;);`)]);
  await once(child.stdout, "data");
  child.kill("SIGKILL");
  await once(child, "close"); // the process that writes the file has ended too
  const { stdout, stderr } = run(["calls", trace, "--function", "filter", "--json"]);
  assert.equal(JSON.parse(stdout).length, 4);
  assert.match(stderr, /cut short/);
});

test("a full disk is reported, and the trace still opens", () => {
  const trace = newFile("a.tscope");
  const limited = `trap "" XFSZ; ulimit -f 100; exec "$0" run --trace "$1" "$2"`;
  const { status, stderr } = spawnSync("sh", ["-c", limited, PROGRAM, trace, sample("demo.js")], { encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stderr, /cannot write the trace/);
  assert.ok(json("compilations", trace).length < json("compilations", sample("demo.js")).length);
});

test("a slip does not destroy a file", () => {
  const precious = newFile("precious.js", "1");
  assertFails(["run", "--trace", precious, sample("demo.js")], 2, /left alone/);
  assertFails(["export", precious, "--format", "json", "-o", precious], 2, /left alone/);
  assert.equal(readFileSync(precious, "utf8"), "1");
  const trace = record(sample("shapes.js"));
  assertFails(["run", "--trace", trace, "missing.js"], 2, /cannot read/);
  assert.equal(json("deopts", trace, "--function", "area").length, 1);
});

test("a BOM, CRLF, a shebang, other scripts and an awkward path change no place", () => {
  const text = sampleText("shapes.js").replace("return box", '"é😀"; return box');
  const places = (path) => json("deopts", path, "--function", "area").map((deopt) => pick(deopt, "line", "column", "sourceLine"));
  const wanted = [{ line: 4, column: 20, sourceLine: '  "é😀"; return box.width * box.height;' }];
  for (const variant of [text, `\ufeff${text}`, text.replaceAll("\n", "\r\n"), text.replace("//", "#!")])
    assert.deepEqual(places(newFile("a b 'ü' %20?#.js", variant)), wanted);
});

test("names cannot steer the terminal", () => {
  const program = newFile("a.js", sampleText("shapes.js").replace("{ height: 2,", '{ "\\x1b[2J\\x9b\\u202e": 1, height: 2,'));
  const text = succeed("deopts", program);
  assert.ok(text.includes("\ufffd[2J\ufffd\ufffd"), text);
});

test("a trace of format 1 opens whole", () => {
  const trace = "tests/api/format-1.tscope";
  assertHas(json("deopts", trace, "--function", "area")[0], { expected: "{width, height}", actual: "{height, width}", line: 4 });
  const { compilation, passes, bytecode } = JSON.parse(succeed("export", trace, "--function", "area", "--format", "json", "-o", "-"));
  assert.equal(passes.length, compilation.passes.length);
  assert.ok(passes[1].nodes.some((node) => node.label === "CheckShapes[{width, height}]"));
  assert.ok(passes.at(-2).liveRanges.length && passes.at(-1).code.some((line) => line.text.startsWith("imul")));
  assert.equal(bytecode[0].lines.findLast((line) => line.offset !== null).text, "Return");
});

test("a trace of a newer format, or half of one, is refused with the cause", () => {
  const bytes = readFileSync("tests/api/format-1.tscope");
  assertFails(["calls", newFile("half.tscope", bytes.subarray(0, bytes.length / 2))], 2, /cut short|damaged/);
  bytes.writeUInt32BE(99, 60); // SQLite's user_version
  assertFails(["calls", newFile("newer.tscope", bytes)], 2, /format 99.*upgrade/);
});
