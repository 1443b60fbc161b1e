// Holds the OpenAPI document against real answers, for our own traces and for V8's.
import Ajv from "ajv/dist/2020.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { newFile, sample, sampleText, serve, succeed } from "./support.mjs";

const fromNode = newFile("node.tscope");
succeed("node", "-o", fromNode, "--function", "price", "--", sample("deopt-loop.js"));
const server = await serve(["--measure", sample("demo.js"), fromNode]);
after(() => server.stop());
await server.finished(1);

// The document allows members to be added later. The test does not, so that none goes undescribed.
const document = await server.get("/openapi.json");
for (const schema of Object.values(document.components.schemas)) schema.additionalProperties = false;
const ajv = new Ajv({ strict: false }).addSchema({ $id: "api", components: document.components });
const untried = new Set(Object.entries(document.paths).flatMap(([path, methods]) => Object.keys(methods).map((method) => `${method} ${path}`)));

async function tryOperation(method, pattern, values = {}, query = "", options = {}) {
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => values[name]) + query;
  const { responses, parameters } = document.paths[pattern][method];
  for (const name of new URLSearchParams(query).keys()) assert.ok(parameters.some((parameter) => parameter.name === name), name);
  const response = await server.request(path, { method, ...options });
  assert.equal(response.ok, !options.fails, `${path} gave ${response.status}`);
  untried.delete(`${method} ${pattern}`);
  const { content } = responses[response.ok ? response.status : "default"];
  if (!content) return undefined;
  const described = content[response.headers.get("content-type").split(";")[0]] ?? content["*/*"];
  if (!described.schema) return response.body.cancel();
  const answer = await response.json();
  const validate = ajv.compile(JSON.parse(JSON.stringify(described.schema).replaceAll('"#/', '"api#/')));
  assert.ok(validate(answer), `${path}: ${ajv.errorsText(validate.errors)}`);
  return answer;
}

for (const trace of [1, 2]) {
  test(`every answer about trace ${trace} fits its schema`, async () => {
    const compilation = (await server.get(`/traces/${trace}/compilations`)).find(({ passes }) => passes.length);
    const values = { trace, other: 3 - trace, compilation: compilation.id, pass: 1, node: 1, source: compilation.source, format: "svg" };
    const queries = { search: `?q=e&compilation=${compilation.id}&limit=99`, "export.html": "?function=nothing" };
    for (const [pattern, methods] of Object.entries(document.paths))
      if (methods.get) await tryOperation("get", pattern, values, queries[pattern.split("/").at(-1)]);
    for (const { index } of compilation.passes)
      await tryOperation("get", "/traces/{trace}/compilations/{compilation}/passes/{pass}", { ...values, pass: index });
  });
}

test("so do uploads, what-if, deleting and problems, and nothing is left untried", async () => {
  const { id } = await tryOperation("post", "/traces", {}, "?name=a.js&option=--measure", { body: sampleText("shapes.js") });
  await tryOperation("post", "/traces", {}, "", { body: "1", headers: { prefer: "respond-async" } });
  await tryOperation("post", "/traces/{trace}/what-if", { trace: id }, "", { body: '{"options": ["--no-opt"]}' });
  await tryOperation("post", "/traces/{trace}/what-if", { trace: 2 }, "", { body: "{}", fails: true });
  await tryOperation("delete", "/traces/{trace}", { trace: id });
  assert.deepEqual([...untried], []);
});

test("the manual names every route", () => {
  const manual = readFileSync("docs/api.md", "utf8");
  for (const path of Object.keys(document.paths)) {
    const last = path.split("/").findLast((part) => !part.includes("{"));
    assert.ok(manual.includes(last), path);
  }
});
