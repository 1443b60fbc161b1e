// V8's traces, made here by the Node that runs the tests.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { PROGRAM, assertHas, json, newFile, newFolder, placeOf, run, serve, succeed } from "./support.mjs";

const PROGRAM_TEXT = `
function leaf(point) { return point.x + 1; }
function rare(n) { return [n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6].length + n * 3 + n * 5; }
function main(point, n) {
  let sum = /* é😀 */ 3;
  for (let i = 0; i < 6; i++) sum += leaf(point);
  return n % 10 ? sum : rare(n);
}
for (const f of [main, leaf, rare]) %PrepareFunctionForOptimization(f);
for (let n = 0; n < 20; n++) main({ x: 1 }, n);
%OptimizeFunctionOnNextCall(main);
console.log(main({ x: 1 }, 1), main({ y: 0, x: 2 }, 1));
`;
const script = newFile("a program.js", PROGRAM_TEXT);

function traceWithNode(path) {
  const folder = newFolder();
  execFileSync(process.execPath, ["--allow-natives-syntax", "--trace-turbo", path], { cwd: folder });
  return folder;
}

const folder = traceWithNode(script);
const fileName = readdirSync(folder).find((name) => name.startsWith("turbo-main-"));
const bytes = readFileSync(join(folder, fileName));
const hasBytecode = bytes.includes('"bytecodeSources"'); // Debian 12's Node 18 writes none
const wholeCompilation = (input) => JSON.parse(succeed("export", input, "--function", "main", "--format", "json", "-o", "-"));
const callTo = (sites, name) => sites.find((site) => site.targets.includes(name));

test("nodes, edges and frequencies equal those of an independent reading", () => {
  const theirs = JSON.parse(bytes).phases.filter(({ type }) => type === "graph");
  const ours = wholeCompilation(folder).passes.filter(({ name }) => theirs.some((phase) => phase.name === name));
  assert.equal(ours.length, theirs.length);
  const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
  const edges = (graph) => sorted(graph.edges.map(({ source, target, index, type }) => [source, target, index, type]));
  theirs.forEach(({ data, name }, i) => {
    assert.deepEqual(sorted(ours[i].nodes.map((node) => [node.id, node.opcode, node.label, node.live, node.type, node.offset])),
      sorted(data.nodes.map((node) => [node.id, node.opcode, node.title, node.live, node.type, node.sourcePosition?.scriptOffset])), name);
    assert.deepEqual(edges(ours[i]), edges(data), name);
    for (const call of data.nodes.filter(({ opcode }) => opcode === "JSCall"))
      assert.equal(ours[i].nodes.find(({ id }) => id === call.id).frequency, Number(call.title.split(", ")[1]));
  });
});

test("call sites have their places and verdicts, and frequencies outlast lowering", () => {
  const { compilation, calls, passes, bytecode } = wholeCompilation(folder);
  assert.match(compilation.passes.find(({ name }) => name === "V8.TFTyper").help, /a type/);
  assertHas(callTo(calls, "leaf"), { ...placeOf(PROGRAM_TEXT, "leaf(point);"), file: script, inlined: true, inferred: false, callCount: null });
  const rare = callTo(calls, "rare");
  assertHas(rare, { ...placeOf(PROGRAM_TEXT, "rare(n);"), reason: "too-cold", inferred: true });
  const last = passes.findLast(({ kind }) => kind === "graph");
  assert.deepEqual(last.nodes.filter((node) => node.frequency === rare.frequency).map((node) => node.opcode), ["Call"]);
  assert.deepEqual(bytecode.map((listing) => listing.function), hasBytecode ? ["main", "leaf"] : []);
  assert.ok(passes.some(({ blocks }) => blocks?.some((block) => block.loopHeader)));
  assert.ok(passes.some(({ liveRanges }) => liveRanges?.length) && passes.at(-1).code.some((line) => /wrong map/.test(line.comment)));
});

test("without its script, or with a changed one, no line is guessed", () => {
  const copy = newFile("copy.js", PROGRAM_TEXT);
  const traced = traceWithNode(copy);
  writeFileSync(copy, `// moved\n${PROGRAM_TEXT}`);
  assertHas(callTo(json("calls", traced), "leaf"), { file: copy, line: null, written: "leaf" });
});

test("a packed folder says the same", () => {
  const packed = newFile("packed.tscope");
  succeed("export", folder, "-o", packed);
  assert.deepEqual(wholeCompilation(packed), wholeCompilation(folder));
  assert.ok(statSync(packed).size < bytes.length / 10);
});

test("a file cut at any byte keeps its whole phases, and stops no folder", () => {
  const whole = wholeCompilation(folder).passes;
  const damaged = newFolder();
  const cuts = [0, 30, bytes.indexOf('"phases":[') + 10, bytes.indexOf('{"name":"V8.TFTyper"'), bytes.length - 40];
  for (let seed = 1; cuts.length < 16; ) cuts.push((seed = (seed * 48271) % 2147483647) % bytes.length);
  cuts.forEach((cut, i) => writeFileSync(join(damaged, `turbo-main-${i}.json`), bytes.subarray(0, cut)));
  const compilations = json("compilations", damaged);
  assert.equal(compilations.length, cuts.length - 1); // the empty file names no function
  for (const command of ["calls", "compilations"]) assert.match(run([command, damaged]).stderr, /turbo-main-0.json: The file is empty/);
  assert.match(compilations[1].damage, /only a header/);
  assert.match(compilations[2].damage, /after phase V8.TFEarlyGraphTrimming/);
  assert.match(compilations[3].damage, /All phases are whole/);
  assertHas(callTo(json("calls", damaged, "--compilation", "2"), "leaf"), { inlined: true, inferred: true });
  for (const { id, passes, damage } of compilations.filter((compilation) => compilation.passes.length)) {
    assert.match(damage, new RegExp(`ends at byte ${cuts[id + 1]}`));
    const last = JSON.parse(succeed("export", damaged, "--compilation", `${id}`, "--pass", `${passes.length - 1}`, "--format", "json", "-o", "-"));
    assert.deepEqual(last.edges, whole[last.index].edges);
  }
});

test("a run of zeros in the middle of a file is reported", () => {
  const start = bytes.indexOf('{"name":"V8.TFTyper"') - 100;
  const [{ damage }] = json("compilations", newFile(fileName, Buffer.from(bytes).fill(0, start, start + 4096)));
  assert.match(damage, new RegExp(`zeros from byte ${start},`));
});

test("an export does not overwrite the files that it reads", () => {
  const copy = newFolder();
  const file = join(copy, "turbo-main-0.json");
  writeFileSync(file, bytes);
  for (const words of [[copy, "-o", file], [file, "--format", "turbolizer", "-o", copy]])
    assert.match(run(["export", ...words]).stderr, /is an input/);
  assert.ok(readFileSync(file).equals(bytes));
});

test("quotes and bytes that V8 does not escape lose nothing", () => {
  const awkward = newFile("awkward.js", String.raw`
    function main(x) { return x['a"b\\c", "'] + /"\\/.test("x") + "é😀\ud800"; }
    %PrepareFunctionForOptimization(main); main({}); %OptimizeFunctionOnNextCall(main); main({});`);
  const { compilation, bytecode } = wholeCompilation(traceWithNode(awkward));
  assertHas(compilation, { damage: null, line: 2 });
  assert.equal(bytecode.some(({ lines }) => lines.some((line) => line.text.includes('a"b'))), hasBytecode);
});

test("Turboshaft's renumbered graphs, side tables and unknown phases", () => {
  const position = { scriptOffset: 5, inliningId: -1 };
  const sea = (opcode, title) => ({
    name: opcode, type: "graph",
    data: { nodes: [{ id: 7, opcode, title, sourcePosition: position }, { id: 8, opcode: "End", title: "End", control: true }], edges: [{ source: 7, target: 8, index: 0, type: "control" }] },
  });
  const shaft = (id, from) => ({
    name: `from ${from}`, type: "turboshaft_graph",
    data: {
      nodes: ["Call", "DidntThrow"].map((title, i) => ({ id: id + i, title, block_id: 0, origin: { nodeId: from }, sourcePosition: position })),
      edges: [{ source: id, target: id + 1 }], blocks: [{ id: 0, type: "MERGE", predecessors: [] }],
    },
  });
  const table = (name, value) => ({ name, type: "turboshaft_custom_data", data_target: "operations", data: [{ key: 2, value }] });
  const file = newFile("turbo-main-0.json", JSON.stringify({
    function: { sourceId: -1, functionName: "main", sourceName: "a.js", sourceText: "() { f() }", startPosition: 0 },
    phases: [sea("JSCall", "JSCall[2, 1e+06, ANY]"), sea("Call", "Call[JS]"), shaft(20, 7), shaft(2, 21), table("Properties", "[JS]"), table("Representations", "[Tagged]"), { name: "new", type: "other", data: "words" }],
  }, null, 1));
  const { passes } = wholeCompilation(file);
  assertHas(passes[3].nodes[0], { id: 2, label: "Call[JS]", details: "Representations: Tagged", frequency: 1e6, block: 0 });
  assertHas(passes[4], { kind: "text", text: "words" });
  assert.deepEqual(json("history", file, "--node", "2", "--pass", "3").map((event) => event.node), [7, 7, 20, 2]);
});

test("an uploaded file or archive opens, and draws in no file of the server's", async () => {
  const server = await serve();
  const copy = newFolder();
  cpSync(folder, copy, { recursive: true });
  for (const [name, body] of [[fileName, bytes], ["all.tar", execFileSync("tar", ["-c", "-C", dirname(copy), copy.split("/").at(-1)], { maxBuffer: 1 << 28 })]]) {
    const { id } = await server.upload(name, body);
    assertHas(callTo(await server.get(`/traces/${id}/calls?function=main`), "leaf"), { inlined: true, line: null });
  }
  await server.stop();
});

// ---- turboscope node ----

function recordNode(words, options) {
  const trace = newFile("node.tscope");
  return { trace, ...run(["node", "-o", trace, "--node", process.execPath, ...words], options) };
}

test("turboscope node joins graphs, verdicts and deoptimizations", () => {
  const { trace, stdout, status } = recordNode(["--", "--allow-natives-syntax", script]);
  assert.deepEqual([status, stdout], [0, "15 21\n"]);
  assertHas(json("deopts", trace, "--function", "main")[0], { ...placeOf(PROGRAM_TEXT, "x + 1"), reason: "wrong map", inlinedAt: ["main", "leaf"] });
  assert.match(run(["calls", trace]).stderr, /synchronously/);
});

test("a refusal for budget is inferred from the log, with and without graphs", () => {
  const hot = newFile("hot.js", PROGRAM_TEXT.replace("n % 10 ?", "n < 0 ?"));
  for (const mode of [[], ["--no-graphs"]]) {
    const { trace } = recordNode([...mode, "--", "--allow-natives-syntax", "--max-inlined-bytecode-size-cumulative=50", hot]);
    assertHas(callTo(json("calls", trace, "--function", "main"), "rare"), { reason: "over-budget", inferred: true, budget: 50 });
    assert.equal(json("compilations", trace, "--function", "main")[0].passes.length === 0, mode.length === 1);
  }
});

test("the program's input, output, folder and status are its own, and threads and children are kept apart", () => {
  const family = newFile("family.js", `${PROGRAM_TEXT}
    const { Worker, isMainThread } = require("worker_threads");
    if (isMainThread && !process.send) {
      new Worker(__filename).on("exit", () => require("child_process").fork(__filename).on("exit", () => {
        console.log(require("fs").readFileSync(0, "utf8"), process.cwd(), process.execArgv);
        process.exit(7);
      }));
    }`);
  const cwd = newFolder();
  const { trace, ...ran } = recordNode(["--", "--allow-natives-syntax", family], { cwd, input: "in" });
  assertHas(ran, { status: 7, stderr: "", stdout: `15 21\n15 21\n15 21\nin ${cwd} [ '--allow-natives-syntax' ]\n` });
  assert.deepEqual(readdirSync(cwd), []);
  assert.deepEqual(json("compilations", trace, "--function", "main").map(({ damage, deopts }) => [damage, deopts]), Array(3).fill([null, 1]));
  assert.deepEqual(json("deopts", trace, "--function", "main").map(({ repeats, nextCompilation }) => [repeats, nextCompilation]), Array(3).fill([1, null]));
});

test("a callee that is too large for V8 is named so, with and without graphs", () => {
  for (const mode of [[], ["--no-graphs"]]) {
    const { trace } = recordNode([...mode, "--", "--allow-natives-syntax", "--max-inlined-bytecode-size=20", script]);
    assertHas(callTo(json("calls", trace, "--function", "main"), "rare"), { reason: "too-large", inferred: false });
  }
});

test("the lines of --trace-gc are the program's output", () => {
  const { stdout } = recordNode(["--", "--trace-gc", "--expose-gc", "-e", "gc()"]);
  assert.match(stdout, /^(\[\d+:0x.*\n)+$/);
});

test("an interrupt keeps what was recorded", async () => {
  const trace = newFile("node.tscope");
  const endless = newFile("endless.js", `${PROGRAM_TEXT}\nsetInterval(() => {}, 50);`);
  const child = spawn(PROGRAM, ["node", "-o", trace, "--", "--allow-natives-syntax", endless]);
  await once(child.stdout, "data");
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [null, "SIGINT"]);
  assert.ok(callTo(json("calls", trace), "leaf").inlined);
});

test("a Node that is missing is named", () => {
  const { status, stderr } = run(["node", "-o", newFile("a.tscope"), "--node", "no-such-node", "--", "a.js"]);
  assert.equal(status, 2);
  assert.match(stderr, /cannot run no-such-node/);
});

test("a folder of asm.js alone says why it lists nothing", () => {
  const source = 'function M() { "use asm"; function f(x) { x = x | 0; return x | 0; } return { f: f }; } M().f(1);';
  const asm = traceWithNode(newFile("asm.js", source));
  assert.match(run(["compilations", asm]).stderr, /asm\.js or WebAssembly: --builtins shows them/);
  assert.ok(json("compilations", asm, "--builtins").some((compilation) => compilation.function === "f"));
});
