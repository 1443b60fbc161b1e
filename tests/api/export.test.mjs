// Every format of `turboscope export`.
import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { json, newFile, pick, record, run, sample, sampleText, succeed } from "./support.mjs";

const trace = record(sample("budget.js"));

function exported(name, ...words) {
  const path = newFile(name);
  succeed("export", trace, "--function", "filter", "-o", path, ...words);
  return path;
}

const read = (path) => readFileSync(path, "utf8");

test("drawings are of their format, and show the refused call", () => {
  for (const [format, start] of Object.entries({ png: "\ufffdPNG", pdf: "%PDF", svg: "<?xml", dot: "digraph" }))
    assert.ok(read(exported(`a.${format}`)).startsWith(start), format);
  for (const view of ["blocks", "nodes"]) assert.match(read(exported("a.svg", "--view", view)), /vignette/);
});

test("a call keeps its frequency in every pass", () => {
  const { calls, passes } = JSON.parse(read(exported("a.json")));
  const { node, frequency } = calls.find((site) => !site.inlined);
  const graphs = passes.filter((pass) => pass.nodes);
  assert.ok(graphs.length > 10);
  for (const pass of graphs) assert.equal(pass.nodes.find(({ id }) => id === node).frequency, frequency, pass.name);
  assert.deepEqual(JSON.parse(read(exported("a.json", "--pass", "inlining"))), passes[1]);
});

test("a folder has each pass and an index", () => {
  const folder = exported("passes", "--format", "dot");
  const links = [...read(join(folder, "index.html")).matchAll(/href="(.*?)"/g)].map((match) => match[1]);
  const drawn = json("passes", trace, "--function", "filter").passes.filter(({ kind }) => kind === "graph" || kind === "schedule");
  assert.equal(links.length, drawn.length);
  assert.deepEqual(readdirSync(folder).sort(), [...links, "index.html"]);
});

test("csv cells stay text", () => {
  const program = sampleText("polymorphism.js").replace("function halve(x) { return x >> 1; }", '{ \'=1+"x",y\'(x) { return x >> 1; } }[\'=1+"x",y\']').replace("i % 4 === 0", "i % 4 !== 0");
  const [header, ...rows] = succeed("export", newFile("a.js", program), "--format", "csv", "-o", "-").split("\r\n");
  assert.match(header, /^compilation,function,caller,/);
  assert.ok(rows.some((row) => row.includes(`,"'=1+""x"",y | double",`)), rows.join("\n"));
  assert.match(read(exported("a.csv", "--pass", "0")), /^id,opcode,label.*\r\n0,"Start"/);
});

test("the page holds the chosen function's answers and asks nothing of the network", () => {
  const path = newFile("a.html");
  succeed("export", sample("shapes.js"), "--function", "area", "-o", path);
  const page = read(path);
  const answers = new Map([...page.matchAll(/data-answer="(.*?)">(.*?)</g)].map(([, key, text]) => [key, gunzipSync(Buffer.from(text, "base64")).toString()]));
  const compilations = JSON.parse(answers.get("/traces/1/compilations"));
  assert.deepEqual([...new Set(compilations.map((compilation) => compilation.function))], ["area"]);
  assert.match(answers.get(`/traces/1/compilations/${compilations[0].id}/passes/1.svg?view=nodes`), /CheckShapes/);
  assert.match(page, /Content-Security-Policy" content="default-src 'none'/);
});

test("a file for Turbolizer reads back with the same graphs and frequencies", () => {
  const file = exported("turbo-filter-0.json", "--format", "turbolizer");
  const essentials = (input) => {
    const { nodes, edges } = JSON.parse(succeed("export", input, "--function", "filter", "--pass", "inlining", "--format", "json", "-o", "-"));
    return [nodes.map((node) => [node.id, node.opcode, node.frequency?.toPrecision(5)]), edges];
  };
  assert.deepEqual(essentials(file), essentials(trace));
  const verdicts = (input) => json("calls", input, "--function", "filter").map((site) => pick(site, "line", "column", "inlined"));
  assert.deepEqual(verdicts(file), verdicts(trace));
});

test("a failed export leaves nothing behind", () => {
  const path = newFile("a.svg");
  for (const words of [["--pass", "nonsense"], ["--view", "sideways"], ["--format", "gif"]])
    assert.equal(run(["export", trace, "-o", path, ...words]).status, 2);
  assert.deepEqual(readdirSync(dirname(path)), []);
  assert.match(run(["export", trace, "-o", join(path, "b.svg")]).stderr, /cannot write/);
  assert.ok(!existsSync(path));
});

test("a file that is replaced keeps its links and stays private", () => {
  const [file, link] = [newFile("a.csv", "old"), newFile("link.csv")];
  chmodSync(file, 0o600);
  symlinkSync(file, link);
  succeed("export", trace, "-o", link);
  assert.match(read(file), /^compilation,/);
  assert.equal(statSync(file).mode & 0o777, 0o600);
});
