// The viewer's speed in Chromium, beside Turbolizer's on the same V8 files if TURBOLIZER names a
// folder that holds a built copy. Turbolizer fetches a highlighter from the web and fails without
// it, so put src/prettify.js of the npm package code-prettify in that folder as run_prettify.js.
//
//   node tests/bench/viewer.mjs PROGRAM
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { launchBrowser, startServer } from "../web/launch.mjs";
import { table } from "./measure.mjs";
import { largeProgram, nodeTrace } from "./viewer/traces.mjs";

const RUNS = Number(process.env.RUNS ?? 1);
const PATIENCE = 60_000;
const PHASE = "V8.TFEffectLinearization";
const PAN_FRAMES = 120;
const [program] = process.argv.slice(2);
const turbolizer = process.env.TURBOLIZER;
const browser = await launchBrowser();
const newPage = () => browser.newPage({ viewport: { width: 1920, height: 1080 } });
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

// Milliseconds in the page, from an action until the frame after `done` first holds is painted.
// Both are source text.
function timeInPage(page, action, done = "true") {
  return page.evaluate(`(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const start = performance.now();
    ${action};
    do {
      await frame();
      if (performance.now() - start > ${PATIENCE}) throw new Error("No graph was drawn");
    } while (!(${done}));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  })()`);
}

const DRAWN = 'performance.getEntriesByName("graph-drawn").length';
const visit = (page, hash) =>
  timeInPage(page, `performance.clearMarks(); location.hash = ${JSON.stringify(hash)}`, DRAWN);

// As for Turbolizer, the page is loaded before the clock starts. Starting the server on the file
// counts towards the first graph.
async function timeOurs(file) {
  const start = performance.now();
  const server = await startServer(program, file);
  const serving = performance.now() - start;
  const [{ id }] = await server.json("/traces");
  const page = await newPage();
  await page.goto(`${server.address}#/traces`);
  await page.locator("table").waitFor();
  const path = `/traces/${id}/compilations/0`;
  const first = serving + (await visit(page, `${path}/passes/0`));
  const { index } = (await server.json(path)).passes.find(({ name }) => name === PHASE);
  await page.waitForTimeout(1000);
  const phase = await visit(page, `${path}/passes/${index}`);
  await page.waitForTimeout(1000);
  const next = await visit(page, `${path}/passes/${index + 1}`);
  await page.waitForTimeout(1000);
  const all = await visit(
    page,
    `${path}/passes/${index + 1}?view=nodes&show=frame-states,constants`,
  );
  await page.close();
  await server.stop();
  return [first, phase, next, all];
}

// Its files come from the folder, its highlighter included, and all other requests are refused.
async function timeTurbolizer(file) {
  const page = await newPage();
  await page.route("**", (route) => {
    const { hostname, pathname } = new URL(route.request().url());
    const path = join(turbolizer, hostname === "localhost" ? pathname : basename(pathname));
    return existsSync(path) ? route.fulfill({ path }) : route.abort();
  });
  await page.goto("http://localhost/index.html");
  await page.evaluate(
    `addEventListener("change", () => (window.chosen ??= performance.now()), true)`,
  );
  await page.setInputFiles("#upload-helper", file);
  await timeInPage(page, "", 'document.querySelector("g.turbonode")');
  const first = await page.evaluate("performance.now() - window.chosen");
  const choose = (index) =>
    `{ const menu = document.querySelector("#phase-select"); menu.selectedIndex = ${index}; menu.dispatchEvent(new Event("change")); }`;
  await page.waitForTimeout(1000);
  const phase = await timeInPage(
    page,
    choose(`[...menu.options].findIndex(({ text }) => text.includes("${PHASE}"))`),
  );
  await page.waitForTimeout(1000);
  const next = await timeInPage(page, choose("menu.selectedIndex + 1"));
  await page.waitForTimeout(1000);
  const all = await timeInPage(
    page,
    'for (const id of ["show-all", "layout"]) document.getElementById(id).click()',
  );
  await page.close();
  return [first, phase, next, all];
}

async function compareOn(file, row) {
  const [ours, theirs] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    ours.push(await timeOurs(file));
    if (turbolizer) theirs.push(await timeTurbolizer(file));
  }
  const { nodes } = JSON.parse(readFileSync(file, "utf8")).phases.find(
    ({ name }) => name === PHASE,
  ).data;
  const label = `${(statSync(file).size / 1e6).toFixed(1)} MB, ${nodes.length} nodes`;
  ["first graph", "jump to a phase", "next phase", "all nodes"].forEach((task, i) => {
    const [our, their] = [ours, theirs].map((runs) => median(runs.map((times) => times[i])));
    row(label, task, our.toFixed(0), their?.toFixed(0), their && (their / our).toFixed(1));
  });
}

function frameTimes(page) {
  return page.evaluate(async (frames) => {
    const stage = document.querySelector(".stage");
    const times = [];
    for (let last = await new Promise(requestAnimationFrame); times.length < frames;) {
      const deltaY = times.length < frames / 2 ? 40 : -40;
      stage.dispatchEvent(new WheelEvent("wheel", { deltaY, bubbles: true, cancelable: true }));
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times.sort((a, b) => a - b);
  }, PAN_FRAMES);
}

async function timePanning() {
  const server = await startServer(program, largeProgram());
  const [{ id }] = await server.finishedTraces();
  const [{ id: compilation }] = await server.json(`/traces/${id}/compilations?function=large`);
  const path = `/traces/${id}/compilations/${compilation}`;
  const { nodes } = (await server.json(path)).passes[1];
  const page = await newPage();
  await page.goto(`${server.address}#/traces`);
  console.log(`\nMilliseconds a frame while panning over ${nodes} nodes\n`);
  const row = table("View", "Zoom", "To open", "Median", "95th percentile");
  for (const view of ["blocks", "nodes"]) {
    const opening = await visit(page, `${path}/passes/1?view=${view}`);
    for (const [zoom, keys] of [
      ["actual size", "0"],
      ["half", "0--"],
      ["whole graph", "f"],
    ]) {
      await page.keyboard.type(keys);
      await page.waitForTimeout(1000);
      const times = await frameTimes(page);
      row(
        view,
        zoom,
        opening.toFixed(0),
        median(times).toFixed(0),
        times[Math.floor(PAN_FRAMES * 0.95)].toFixed(0),
      );
    }
  }
  await server.stop();
}

const folder = nodeTrace("deltablue");
const files = readdirSync(folder)
  .map((name) => join(folder, name))
  .filter((file) => basename(file).endsWith(".json"))
  .sort((a, b) => statSync(a).size - statSync(b).size);
console.log(`Milliseconds, the median of RUNS=${RUNS}\n`);
const row = table(
  "File of deltablue's".padEnd(22),
  "Task".padEnd(15),
  "Turboscope",
  "Turbolizer",
  "Ratio",
);
for (const file of [files[files.length >> 1], files.at(-1)]) await compareOn(file, row);
await timePanning();
await browser.close();
