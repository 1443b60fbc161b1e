// One server, one browser and one page for all the tests, with helpers to read the page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launchBrowser, requireFromWeb, scratchFolder, startServer } from "./launch.mjs";

export const near = (path) => fileURLToPath(new URL(path, import.meta.url));
export const program = process.env.TURBOSCOPE;
export const scratch = scratchFolder();
export const SHOP = near("programs/shop.js");

export const v8Folder = join(scratch, "from-node");
mkdirSync(v8Folder);
execFileSync(process.execPath, ["--trace-turbo", "--no-concurrent-recompilation", SHOP], {
  cwd: v8Folder,
});

export const server = await startServer(program, "--measure", "--never-inline=audit", SHOP);
const browser = await launchBrowser();
export const context = await browser.newContext({
  viewport: { width: 1280, height: 720 },
  reducedMotion: "reduce",
});
export const page = await context.newPage();
export const close = () => Promise.all([browser.close(), server.stop()]);

// What the browser complained of during the current test.
export const complaints = [];
context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
context.on("weberror", (error) => complaints.push(error.error().stack));
context.on("request", (request) => {
  if (!/^(http:\/\/(127\.0\.0\.1|localhost):|file:|blob:)/.test(request.url()))
    complaints.push(request.url());
});
context.setDefaultTimeout(60_000);

const [{ id: trace }] = await server.finishedTraces();
export const TRACE = `/traces/${trace}`;
export const compilations = await server.json(`${TRACE}/compilations`);
const first = compilations.find((each) => each.function === "total" && each.deopts);
export const TOTAL = `${TRACE}/compilations/${first.id}`;
export const passOf = (name) =>
  `${TOTAL}/passes/${first.passes.find((pass) => pass.name === name).index}`;
await page.goto(server.address);
await page.getByRole("heading", { name: "shop.js" }).waitFor();

// A test that also fails on any console error.
export function scenario(name, body) {
  test(name, async (report) => {
    complaints.length = 0;
    await body().catch((error) => {
      report.diagnostic(`The page was at ${page.url()}`);
      throw error;
    });
    assert.deepEqual(complaints, []);
  });
}

// Does something, and waits for the drawing that follows.
export async function redrawn(action, on = page) {
  await on.evaluate(() => performance.clearMarks());
  await action();
  await on.waitForFunction(() => performance.getEntriesByName("graph-drawn").length);
}

// Leaves the current page first, so that nothing of it is left.
export async function visit(path) {
  await page.evaluate(() => (location.hash = "/nowhere"));
  await page.getByText("There is no such page.").waitFor();
  const go = () => page.evaluate((hash) => (location.hash = hash), path);
  await (/\/passes\/|\/compare/.test(path) ? redrawn(go) : go());
}

export const press = (key) => page.keyboard.press(key);
export const query = (name) =>
  new URLSearchParams(page.url().split("#")[1].split("?")[1]).get(name);
export const seen = (locator) => locator.first().waitFor();
export const gone = (locator) => locator.first().waitFor({ state: "detached" });
export const drawn = (text) => page.locator(".drawing .node:is(.row, .box)", { hasText: text });
export const shape = (id) => page.locator(`.drawing [data-shape="n${id}"]`);
export const region = (name) => page.getByRole("region", { name, exact: true });
export const tab = (name) => page.locator(".panel > .tabs").getByRole("link", { name }).click();

export async function nodeOf(pass, opcode) {
  const { nodes } = await server.json(pass);
  return nodes.find((node) => node.live && opcode.test(node.opcode) && node.offset !== undefined);
}

const AXE = readFileSync(requireFromWeb.resolve("axe-core/axe.min.js"), "utf8");

export async function assertAccessible() {
  await gone(page.locator(".waiting"));
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ resultTypes: ["violations"] }),
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    ),
    [],
  );
}
