// The server's speed on loopback. With `soak:SECONDS` it is put under mixed load instead, from 200
// connections, some slow and some vanishing, and every answer is compared with a first one.
//
//   node tests/bench/http.mjs [soak:SECONDS]
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { newFile, sample, sampleText, serve, succeed } from "../api/support.mjs";
import { table } from "./measure.mjs";
import { traceOctane } from "./v8-folder.mjs";

const packed = newFile("octane.tscope");
succeed("export", traceOctane(), "-o", packed);
const server = await serve([packed, sample("demo.js")]);
await server.finished(2);
const requestText = (path) => `GET /api/v1${path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer secret\r\n\r\n`;
const open = () => connect(server.address.port, server.address.hostname).setNoDelay().on("error", () => {});

// Over a bare socket, since fetch is slower than the server. Gives a function that asks once.
function newClient() {
  const socket = open();
  let left, answered;
  socket.on("data", (bytes) => {
    if (left === undefined) {
      const header = bytes.latin1Slice(0, bytes.indexOf("\r\n\r\n") + 4);
      assert.ok(header.startsWith("HTTP/1.1 200"), header);
      left = header.length + Number(/Content-Length: (\d+)/.exec(header)[1]);
    }
    if ((left -= bytes.length) === 0) answered((left = undefined));
  });
  socket.unref();
  return (text) => new Promise((resolve) => ((answered = resolve), socket.write(text)));
}

async function answersPerSecond(path, connections, seconds) {
  const [text, end] = [requestText(path), performance.now() + seconds * 1000];
  let count = 0;
  await Promise.all(Array.from({ length: connections }, async () => {
    for (const ask = newClient(); performance.now() < end; count++) await ask(text);
  }));
  return Math.round(count / seconds);
}

// A parameter that means nothing gets each request past the cache.
let unique = 0;
const uncached = (path) => `${path}${path.includes("?") ? "&" : "?"}n=${unique++}`;

async function medianMilliseconds(action, runs = 21) {
  const times = [];
  while (times.length < runs) {
    const start = performance.now();
    await action();
    times.push(performance.now() - start);
  }
  return `${times.sort((a, b) => a - b)[runs >> 1].toFixed(1)} ms`;
}

async function largestPass() {
  const compilations = await Promise.all((await server.get("/traces/1/compilations")).map(({ id }) => server.get(`/traces/1/compilations/${id}`)));
  const passes = compilations.flatMap(({ id, passes }) => passes.filter(({ kind }) => kind === "graph").map((pass) => ({ ...pass, id })));
  const { id, index, nodes } = passes.sort((a, b) => b.nodes - a.nodes)[0];
  return { path: `/traces/1/compilations/${id}/passes/${index}`, nodes };
}

async function timeEverything() {
  const row = table("What is asked, on loopback                        ", "Result   ");
  const [ask, pass] = [newClient(), await largestPass()];
  const timeUncached = (path) => medianMilliseconds(() => ask(requestText(uncached(path))));
  row("a cached answer, from 32 connections", `${await answersPerSecond("/traces/2/compilations/0", 32, 3)}/s`);
  row(`a pass of ${pass.nodes} nodes as JSON, uncached`, await timeUncached(pass.path));
  row("its difference, uncached", await timeUncached(`${pass.path}/diff`));
  row("all call sites, uncached", await timeUncached("/traces/1/calls"));
  row("what-if on samples/demo.js", await medianMilliseconds(() => server.whatIf(2, { options: ["--measure"] }), 5));
  const { id } = await server.start("for (;;);");
  const drawing = server.request(`${pass.path}.png?view=nodes`).then((response) => response.arrayBuffer());
  row("the call sites, beside a busy script and a drawing", await timeUncached("/traces/1/calls"));
  await Promise.all([drawing, server.expect(204, `/traces/${id}`, { method: "DELETE" })]);
}

async function soak(seconds) {
  const base = "/traces/2/compilations/0";
  const paths = ["/traces/1/calls", "/traces/2/deopts", base, `${base}/passes/1`, `${base}/passes/1/steps`, `${base}/passes/1.svg`];
  const textOf = async (path) => (await server.request(path)).text();
  const wanted = await Promise.all(paths.map(textOf));
  const end = performance.now() + seconds * 1000;
  const repeat = (count, pause, action) =>
    Array.from({ length: count }, async (_, i) => {
      for (; performance.now() < end; i++) await action(i), await sleep(pause);
    });
  const megabytes = () => Math.round(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))[1] / 1024);
  let answers = 0;
  await Promise.all([
    ...repeat(170, 200, async (i) => {
      const path = paths[i % paths.length];
      assert.equal(await textOf(i % 7 ? path : uncached(path)), wanted[i % paths.length]);
      answers++;
    }),
    ...repeat(28, 100, async (i) => {
      const socket = open();
      const upload = requestText("/traces").replace("GET", "POST").replace("\r\n", "\r\nContent-Length: 99\r\n");
      socket.write([requestText("/events"), upload, requestText(paths[0]), "GET /api"][i % 4]);
      await sleep(i % 3 ? 5 : 2000);
      socket.destroy();
    }),
    ...repeat(2, 500, async (i) => {
      const { id } = i % 2 ? await server.upload("a.js", sampleText("demo.js")) : await server.start("for (;;);");
      await server.expect(204, `/traces/${id}`, { method: "DELETE" });
    }),
    ...repeat(1, seconds * 100, () => console.log(`${answers} right answers; the server has ${megabytes()} MB`)),
  ]);
}

const [, seconds] = /^soak:(\d+)$/.exec(process.argv[2]) ?? [];
await (seconds ? soak(Number(seconds)) : timeEverything());
assert.equal(await server.stop(), 0);
