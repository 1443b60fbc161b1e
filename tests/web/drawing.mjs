// The drawing: its views, options, movement and time travel.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  drawn,
  gone,
  nodeOf,
  page,
  passOf,
  press,
  query,
  redrawn,
  region,
  scenario,
  seen,
  server,
  shape,
  visit,
} from "./session.mjs";

const INLINING = passOf("Inlining");
// Where the drawing's origin is on the screen, and its zoom.
function readTransform() {
  const { a, e, f } = document.querySelector(".drawing > g").getScreenCTM();
  return [a, e, f].join();
}
const transform = () => page.evaluate(readTransform);
async function moved(from) {
  for (let frames = 0; (await transform()) === from; frames++) {
    assert.ok(frames < 100, "the view stayed where it was");
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

scenario("both views show a call's callee, frequency and verdict, and the loop", async () => {
  for (const [view, kind] of [
    ["blocks", "row"],
    ["nodes", "box"],
  ]) {
    await visit(`${passOf("Scheduling")}?view=${view}&site=${(await auditCall()).site}`);
    await seen(page.locator(`.drawing .${kind}.selected`, { hasText: /audit ×[\d.]+ forbidden/ }));
    await seen(page.locator(".drawing .loop"));
  }
  for (const kind of ["control", "effect", "value"])
    await seen(page.locator(`.drawing .edge.${kind} path + path`));
});

async function auditCall() {
  const calls = await server.json(
    INLINING.replace(/compilations\/(\d+).*/, "calls?compilation=$1"),
  );
  return calls.find(({ targets }) => targets[0] === "audit");
}

scenario("frame states, constants and types appear when asked for", async () => {
  await visit(passOf("Typer"));
  for (const [key, text] of [
    ["s", "FrameState"],
    ["x", "Constant"],
    ["y", /: \w/],
  ]) {
    assert.equal(await drawn(text).count(), 0);
    await redrawn(() => press(key));
    await seen(drawn(text));
    await redrawn(() => press(key));
  }
  await page.getByRole("button", { name: "Show" }).click();
  await redrawn(() => page.getByLabel("Dead nodes").click());
  assert.equal(query("show"), "dead");
  await press("Escape");
});

scenario("an inlined body collapses and opens again", async () => {
  await visit(INLINING);
  await press("f");
  await redrawn(() => page.locator(".drawing text", { hasText: "▾ withTax" }).first().click());
  assert.equal(await drawn("▾ price").count(), 0);
  await redrawn(() => drawn(/▸ \d+ nodes.*withTax/).click());
  await seen(drawn("▾ price"));
});

scenario("the neighbourhood of a node grows and gives way to the whole graph", async () => {
  const { id } = await nodeOf(INLINING, /^JSCall/);
  await visit(`${INLINING}?view=nodes&node=${id}&depth=1`);
  await redrawn(() => shape(id).dblclick());
  const near = await drawn("").count();
  assert.equal(await drawn("Start").count(), 0);
  await redrawn(() => page.getByRole("link", { name: "More" }).click());
  assert.ok((await drawn("").count()) > near);
  await redrawn(() => page.getByRole("link", { name: "Whole graph" }).click());
  assert.equal(query("focus"), null);
});

scenario("a selected node that is not drawn can be shown", async () => {
  const { id } = (await server.json(INLINING)).nodes.find(
    (node) => node.live && node.opcode === "FrameState",
  );
  await visit(`${INLINING}?node=${id}`);
  await redrawn(() => page.getByRole("link", { name: "Show it with its neighbours" }).click());
  await seen(shape(id));
});

scenario("the selection stays put on the screen from pass to pass", async () => {
  const { node } = await auditCall();
  await visit(`${passOf("BytecodeGraphBuilder")}?view=nodes&node=${node}`);
  const corner = async () => {
    const { x, y } = await shape(node).locator("path").boundingBox();
    return [Math.round(x), Math.round(y)];
  };
  await seen(page.locator(".drawing .selected.box"));
  const before = await corner();
  for (let i = 0; i < 4; i++) {
    await redrawn(() => press("]"));
    assert.deepEqual(await corner(), before);
  }
});

scenario("dragging, the wheel, the keys and the minimap move the view", async () => {
  await visit(`${INLINING}?view=nodes`);
  const moves = [
    async () => {
      await page.mouse.move(700, 400);
      await page.mouse.down();
      await page.mouse.move(660, 330);
      await page.mouse.up();
    },
    () => page.mouse.wheel(0, -90),
    () => press("+"),
    () => page.locator(".surface").press("ArrowDown"),
    () => page.locator(".minimap canvas").click({ position: { x: 9, y: 4 } }),
    () => press("f"),
  ];
  for (const move of moves) {
    const before = await transform();
    await move();
    await moved(before);
  }
  await page.locator(".minimap").waitFor({ state: "hidden" });
});

scenario("a pass's changes are marked, before and after", async () => {
  const pass = passOf("TypedLowering");
  const diff = await server.json(`${pass}/diff`);
  await visit(pass);
  await press("f");
  await seen(page.locator(".drawing [data-change]"));
  const after = new Map([
    ...diff.added.map(({ id }) => [`n${id}`, "added"]),
    ...diff.changed.map(({ id }) => [`n${id}`, "changed"]),
  ]);
  const marks = () =>
    page
      .locator(".drawing [data-change]")
      .evaluateAll((all) => all.map(({ dataset }) => [dataset.shape, dataset.change]));
  for (const [name, change] of await marks()) assert.equal(change, after.get(name));
  await redrawn(() => press("b"));
  await seen(page.locator('.drawing [data-change="removed"]'));
  await press("d");
  await seen(page.locator(".drawing .selected[data-change]"));
});

scenario("stepping names each rule, and Back undoes it", async () => {
  const pass = passOf("TypedLowering");
  const steps = await server.json(`${pass}/steps`);
  await visit(pass);
  for (const { rule, help } of steps.slice(0, 2)) {
    await redrawn(() => press("."));
    await seen(page.locator(".stepper p", { hasText: rule }).filter({ hasText: help }));
  }
  assert.equal(query("step"), "2");
  await redrawn(() => page.goBack());
  assert.equal(query("step"), "1");
});

scenario("the keys walk along edges and calls", async () => {
  const { id } = await nodeOf(INLINING, /^JSCall/);
  await visit(`${INLINING}?node=${id}`);
  await seen(region("details").getByText("Inputs"));
  await press("i");
  const { edges } = await server.json(INLINING);
  assert.ok(edges.some(({ source, target }) => target === id && source === Number(query("node"))));
  await press("c");
  await seen(page.locator(".call-card"));
  await press("Escape");
  await gone(page.locator(".drawing .node.selected"));
});

scenario("the dark theme recolours the drawing, and a download has the same options", async () => {
  await visit(`${INLINING}?view=nodes`);
  const paper = () =>
    drawn("Branch")
      .first()
      .locator("path")
      .evaluate((path) => getComputedStyle(path).fill);
  assert.equal(await paper(), "rgb(255, 255, 255)");
  await press("t");
  assert.equal(await paper(), "rgb(33, 39, 54)");
  await page.getByRole("button", { name: "Download" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Drawing as SVG").click(),
  ]);
  assert.equal(download.suggestedFilename(), "total-Inlining.svg");
  assert.equal(
    readFileSync(await download.path(), "utf8"),
    await server.text(`${INLINING}.svg?view=nodes&theme=dark`),
  );
  await press("Escape");
  await press("t");
});

scenario("the theme follows the system's, unless the user chose one", async () => {
  const shows = (theme) => page.locator(`html[data-theme="${theme}"]`).waitFor();
  async function setSystem(colorScheme) {
    await page.emulateMedia({ colorScheme });
    // Media queries report their changes before a frame's callbacks.
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await visit(INLINING);
  await setSystem("dark");
  await shows("dark");
  await setSystem("light");
  await shows("light");
  await press("t");
  await setSystem("dark");
  await setSystem("light");
  await shows("dark");
  await press("t");
  await shows("light");
});

scenario("a distant pass is drawn before it is asked for", async () => {
  const distant = `${passOf("LoadElimination")}.svg`;
  const fetched = page.waitForResponse(
    (response) => response.url().includes(distant) && response.url().includes("dead,types"),
  );
  await visit(`${INLINING}?show=dead,types`);
  assert.equal((await fetched).status(), 200);
});
