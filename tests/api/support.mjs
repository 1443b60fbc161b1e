// Running the program and its server, for tests and benchmarks.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

export const PROGRAM = resolve(process.env.TURBOSCOPE ?? "build/turboscope");
export const sample = (name) => resolve("samples", name);
export const sampleText = (name) => readFileSync(sample(name), "utf8");

const scratch = mkdtempSync(join(tmpdir(), "turboscope-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(scratch, "t"));

export function newFile(name, content) {
  const path = join(newFolder(), name);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

// Gives {status, stdout, stderr}.
export const run = (words, options) =>
  spawnSync(PROGRAM, words, { encoding: "utf8", maxBuffer: 1 << 30, timeout: 120_000, ...options });

export function succeed(...words) {
  const { status, stdout, stderr } = run(words);
  assert.equal(status, 0, stderr);
  return stdout;
}

export const json = (...words) => JSON.parse(succeed(...words, "--json"));

export function record(...words) {
  const trace = newFile("run.tscope");
  succeed("run", "--trace", trace, ...words);
  return trace;
}

// Polls until `probe` gives something.
export async function until(probe) {
  for (let tries = 0; tries < 3000; tries++) {
    const result = await probe();
    if (result) return result;
    await sleep(20);
  }
  assert.fail(`it never came true: ${probe}`);
}

export async function serve(words = [], { data = newFolder(), token = "secret" } = {}) {
  const child = spawn(PROGRAM, ["serve", "--port", "0", "--data", data, ...words], {
    env: { ...process.env, TURBOSCOPE_TOKEN: token },
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => child.kill("SIGKILL"));
  const ended = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  const address = new URL(line);
  const request = (path, options = {}) =>
    fetch(`${address.origin}/api/v1${path}`, {
      ...options,
      headers: { authorization: `Bearer ${address.searchParams.get("token")}`, ...options.headers },
    });
  async function expect(status, path, options) {
    const response = await request(path, options);
    const text = await response.text();
    assert.equal(response.status, status, `${path}: ${text}`);
    return text && JSON.parse(text);
  }
  const get = (path) => expect(200, path);
  return {
    address,
    data,
    child,
    request,
    expect,
    get,
    upload: (name, body, query = "") =>
      expect(201, `/traces?name=${encodeURIComponent(name)}${query}`, { method: "POST", body }),
    start: (body) =>
      expect(202, "/traces?name=a.js", { method: "POST", body, headers: { prefer: "respond-async" } }),
    whatIf: (id, changes, status = 201) =>
      expect(status, `/traces/${id}/what-if`, { method: "POST", body: JSON.stringify(changes) }),
    finished: (id) =>
      until(async () => {
        const trace = await get(`/traces/${id}`);
        return trace.state !== "running" && trace;
      }),
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await ended)[0];
    },
  };
}

export const pick = (object, ...keys) => Object.fromEntries(keys.map((key) => [key, object[key]]));

// Asserts that `actual` has each of these members with these values.
export const assertHas = (actual, wanted) => assert.deepEqual(pick(actual, ...Object.keys(wanted)), wanted);

// The line and column, from 1, at which `needle` first stands.
export function placeOf(text, needle) {
  const before = text.slice(0, text.indexOf(needle)).split("\n");
  return { line: before.length, column: before.at(-1).length + 1 };
}
