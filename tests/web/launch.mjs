// Starts a server and a browser, for tests and benchmarks.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const requireFromWeb = createRequire(new URL("../../web/", import.meta.url));

// A folder that is removed when this process ends.
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "turboscope-web-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function startServer(program, ...args) {
  const child = spawn(program, ["serve", "--port", "0", "--data", scratchFolder(), ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => child.kill());
  let address;
  for await (const line of createInterface(child.stdout))
    if ((address = /http:\S+/.exec(line)?.[0])) break;
  if (!address) throw new Error("The server ended before it listened");
  const { origin, searchParams } = new URL(address);

  async function text(path) {
    const headers = { Authorization: `Bearer ${searchParams.get("token")}` };
    const response = await fetch(`${origin}/api/v1${path}`, { headers });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.text();
  }
  const json = async (path) => JSON.parse(await text(path));
  async function finishedTraces() {
    const traces = await json("/traces");
    if (traces.every(({ state }) => state !== "running")) return traces;
    await new Promise((resolve) => setTimeout(resolve, 50));
    return finishedTraces();
  }
  const stop = () => Promise.all([once(child, "exit"), child.kill()]);
  return { address, origin, text, json, finishedTraces, stop };
}

// Only loopback names resolve, so no page can reach outside.
export function launchBrowser() {
  const onPath = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return requireFromWeb("playwright-core").chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  });
}
