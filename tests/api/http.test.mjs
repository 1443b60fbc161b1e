// The server: access, caching, uploads, what-if, events and restarts.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { assertHas, json, newFile, newFolder, record, sample, sampleText, serve, until } from "./support.mjs";

const trace = record(sample("budget.js"));
const server = await serve([trace]);
after(() => server.stop());

// fetch will not send every header that a browser or a stranger might.
async function raw(path, headers, method = "GET") {
  const sent = httpRequest(server.address.origin + path, { method, headers, agent: false });
  sent.flushHeaders();
  const [response] = await once(sent, "response");
  sent.on("error", () => {}).destroy();
  return response;
}

const bearer = { authorization: "Bearer secret" };
const statusWith = async (headers) => (await raw("/api/v1/traces", headers)).statusCode;

test("it listens on loopback, and wants its token", async () => {
  assert.equal(server.address.hostname, "127.0.0.1");
  assert.equal(await statusWith(bearer), 200);
  for (const authorization of ["", "Bearer ", "Bearer secre", "Bearer secretsecret"]) assert.equal(await statusWith({ authorization }), 401);
  assertHas((await raw("/api/v1/traces", {})).headers, { "content-type": "application/problem+json", "www-authenticate": "Bearer" });
});

test("Host and Origin must be its own", async () => {
  for (const host of ["example.invalid", "localhost.example.invalid", "127.0.0.1.example.invalid", "localhost:1@example.invalid"])
    assert.equal(await statusWith({ ...bearer, host }), 403, host);
  for (const origin of ["http://example.invalid", "null", "http://127.0.0.1:1"]) assert.equal(await statusWith({ ...bearer, origin }), 403, origin);
  assert.equal(await statusWith({ ...bearer, host: "localhost:9", origin: "http://localhost:9" }), 200);
});

test("the printed address sets a cookie that only the viewer's own page can use", async () => {
  assert.equal((await raw("/?token=wrong", {})).statusCode, 401);
  const { statusCode, headers } = await raw("/?token=secret", {});
  assert.deepEqual([statusCode, headers.location], [303, "/"]);
  assert.match(headers["set-cookie"][0], /HttpOnly; SameSite=Strict/);
  const cookie = headers["set-cookie"][0].split(";")[0];
  assert.equal(await statusWith({ cookie, "sec-fetch-site": "same-origin" }), 200);
  assert.equal(await statusWith({ cookie, "sec-fetch-site": "same-site" }), 401);
  assert.match((await raw("/", {})).headers["content-security-policy"], /default-src 'none'; script-src 'self'/);
});

test("it answers as the command line does, with filters and pages", async () => {
  const all = await server.get("/traces/1/calls");
  assert.deepEqual(all, json("calls", trace));
  const page = await server.request("/traces/1/calls?offset=1&limit=2");
  assert.equal(page.headers.get("x-total-count"), `${all.length}`);
  assert.deepEqual(await page.json(), all.slice(1, 3));
  assert.deepEqual(await server.get("/traces/1/calls?inlined=false"), all.filter((site) => !site.inlined));
  assert.deepEqual((await server.get("/traces/1/calls?function=filter&reason=over-budget")).map((site) => site.targets), [["vignette"]]);
});

test("ETag and gzip", async () => {
  const ask = (headers) => raw("/api/v1/traces/1/compilations", { ...bearer, ...headers });
  const [plain, packed] = [await ask({}), await ask({ "accept-encoding": "br, gzip" })];
  assert.deepEqual([plain.headers["content-encoding"], packed.headers["content-encoding"]], [undefined, "gzip"]);
  assert.ok(Number(packed.headers["content-length"]) < plain.headers["content-length"] / 2);
  assert.equal((await ask({ "accept-encoding": "gzip;q=0" })).headers["content-encoding"], undefined);
  assert.equal((await ask({ "if-none-match": plain.headers.etag })).statusCode, 304);
  assert.equal((await ask({ "if-none-match": packed.headers.etag })).statusCode, 200);
});

test("wrong requests get a problem that says what is wrong", async () => {
  const cases = [
    [404, "/traces/9", /no trace 9/],
    [404, "/traces/1/compilations/999", /no compilation 999/],
    [404, "/traces/1/compilations/0/passes/99999999999", /nothing at/],
    [404, "/traces/1/compilations/0/nodes/99999/history", /no node/],
    [404, "/traces/..%2f..%2ftoken", /no trace/],
    [400, "/traces/1/calls?limit=-1", /whole number/],
    [400, "/traces/1/calls?reason=shy", /no reason/],
    [400, "/traces/1/search?q=(", /pattern is wrong/],
    [400, "/traces/1/search?q=(a{99}){99}", /counted repeat/],
    [400, "/traces/1/compilations/0/passes/0.svg?view=sideways", /view/],
  ];
  for (const [status, path, detail] of cases) assert.match((await server.expect(status, path)).detail, detail);
  assert.equal((await raw("/api/v1/traces", bearer, "PUT")).headers.allow, "GET, POST");
  assert.equal((await raw("/api/v1/traces", { ...bearer, "content-length": 3e9 }, "POST")).statusCode, 413);
  const before = await server.get("/traces");
  await server.expect(422, "/traces?name=a.tscope", { method: "POST", body: "not a trace" });
  await server.expect(400, "/traces?name=a.js&option=--nonsense", { method: "POST", body: "1" });
  assert.deepEqual(await server.get("/traces"), before);
});

test("what-if runs the program again with other options or another text", async () => {
  const raised = await server.whatIf(1, { options: ["--max-inlined-bytecode-size-cumulative=2000"] });
  const changes = raised.diff.calls.filter(({ change }) => change === "now-inlined");
  assert.deepEqual(changes.map(({ before, after }) => [before.reason, after.targets]), [["over-budget", ["vignette"]]]);
  assert.deepEqual(await server.get(`/traces/1/diff/${raised.id}`), raised.diff);
  const [id] = (await server.get("/traces/1")).program;
  const edited = await server.whatIf(1, { sources: [{ id, text: "console.log(6 * 7)" }] });
  assertHas(await server.get(`/traces/${edited.id}`), { output: "42\n", name: "run.tscope (what if)" });
  await server.whatIf(1, { options: "--no-opt" }, 400);
  await server.whatIf(1, { sources: [{ id: 99, text: "" }] }, 400);
});

test("what-if has all of a program's modules, with the disk gone", async () => {
  const main = newFile("main.js", 'import twice from "./twice.cjs"; console.log(twice(Number(process.argv[2])));');
  writeFileSync(join(dirname(main), "package.json"), '{"type": "module"}');
  writeFileSync(join(dirname(main), "factor.json"), "2");
  writeFileSync(join(dirname(main), "twice.cjs"), 'module.exports = (x) => x * require("./factor");');
  const { id } = await server.upload("modules.tscope", readFileSync(record(main, "21")));
  assertHas(await server.get(`/traces/${(await server.whatIf(id, {})).id}`), { state: "done", output: "42\n" });
});

test("compilations appear as events while a script runs, which holds up nothing", async () => {
  const stream = (await server.request("/events")).body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  const event = (wanted) =>
    until(async () => [...text.matchAll(/^data: (.*)\n/gm)].map((match) => JSON.parse(match[1])).find(wanted) ?? void (text += (await stream.read()).value));
  const { id } = await server.start(`${sampleText("budget.js")}\nfor (;;);`);
  await event((trace) => trace.id === id && trace.state === "running" && trace.compilations > 0);
  await until(async () => (await server.get(`/traces/${id}/calls?function=filter`)).length === 4);
  assert.equal((await server.get(`/traces/${id}`)).state, "running");
  await server.expect(204, `/traces/${id}`, { method: "DELETE" });
  await event((trace) => trace.id === id && trace.state === "deleted");
  await server.expect(404, `/traces/${id}`);
  await stream.cancel();
});

test("uploads survive a restart, in a private folder with a lasting token", async () => {
  const data = join(newFolder(), "new", "data");
  const first = await serve([sample("shapes.js")], { data, token: "" });
  const kept = await first.upload("kept <b>.js", sampleText("shapes.js"));
  const dropped = await first.upload("dropped.js", "1");
  await first.expect(204, `/traces/${dropped.id}`, { method: "DELETE" });
  const cut = await first.start(`${sampleText("budget.js")}\nsetInterval(() => {}, 50);`);
  await until(async () => (await first.get(`/traces/${cut.id}/calls?function=filter`)).length);
  const deopts = await first.get(`/traces/${kept.id}/deopts`);
  await first.stop("SIGKILL");

  const second = await serve([], { data, token: "" });
  assert.equal(second.address.search, first.address.search);
  assert.deepEqual((await second.get("/traces")).map(({ name, state }) => [name, state]), [["kept <b>.js", "done"], ["a.js", "failed"]]);
  assert.deepEqual(await second.get(`/traces/${kept.id}/deopts`), deopts);
  assert.equal((await second.get(`/traces/${cut.id}/calls?function=filter`)).length, 4);
  for (const path of ["", ...readdirSync(data, { recursive: true })]) assert.equal(statSync(join(data, path)).mode & 0o077, 0, path);
  await second.start("setInterval(() => {}, 50)");
  await second.request("/events");
  assert.equal(await second.stop(), 0);
  assert.deepEqual(readdirSync(join(data, "servers")), []);
});

test("a downloaded trace is the same trace", async () => {
  const bytes = Buffer.from(await (await server.request("/traces/1/export.tscope")).arrayBuffer());
  assert.deepEqual(json("calls", newFile("a.tscope", bytes)), json("calls", trace));
});
