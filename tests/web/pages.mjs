// The overview and the other pages.
import assert from "node:assert/strict";
import {
  TOTAL,
  TRACE,
  compilations,
  complaints,
  drawn,
  page,
  press,
  query,
  redrawn,
  region,
  scenario,
  seen,
  visit,
} from "./session.mjs";

const selected = (text) => drawn(text).and(page.locator(".selected"));

scenario("the viewer opens on an overview that leads to the hottest call left", async () => {
  await visit("/");
  await seen(region("Functions").getByRole("row", { name: /total (de)?optimized/ }));
  await seen(region("Deoptimizations").getByText("wrong map"));
  await seen(region("Polymorphic sites").getByText("cost"));
  await seen(region("Allocations").getByText("removed"));
  await seen(region("What the program printed").getByText("total 60"));
  assert.equal(await page.locator(".track .compiled").count(), compilations.length);
  await redrawn(() =>
    region("Hottest calls not inlined").getByRole("link", { name: "audit" }).click(),
  );
  await seen(selected(/JSCall.*audit/));
});

scenario("the calls page filters, and shows estimates beside measurements", async () => {
  await visit(`${TRACE}/calls`);
  await seen(page.getByRole("columnheader", { name: "Measured" }));
  await page.getByLabel("Filter").fill("^pri.e$");
  await page.getByLabel("Verdict").selectOption("inlined");
  assert.deepEqual(
    [...new Set(await page.locator("tbody td:first-child").allInnerTexts())],
    ["price"],
  );
});

scenario("a deoptimization's guard is one click from its story", async () => {
  await visit(`${TRACE}/deopts`);
  const story = page.locator(".story", { hasText: "wrong map" }).first();
  assert.match(await story.innerText(), /Expected\s+\{cost, count\}\s+Got\s+\{count, cost\}/);
  await redrawn(() => story.getByRole("link", { name: /CheckShapes/ }).click());
  await seen(selected("CheckShapes"));
});

scenario("the icicle chart nests inlined calls, and shows refusals and the budget", async () => {
  await visit(`${TOTAL}/inlining`);
  await seen(
    page.locator(".icicle", { hasText: "withTax" }).locator(".icicle", { hasText: "price" }),
  );
  await seen(region("Budget").getByText(/\d+ of \d+ bytes spent/));
  await page.locator(".icicle > .refused", { hasText: "audit" }).click();
  await redrawn(() => page.getByRole("link", { name: "Show in the graph" }).click());
  await seen(selected("audit"));
});

scenario("two compilations stand side by side and share a selection", async () => {
  await visit(`${TRACE}/compare?left=${TOTAL.split("/")[2]},${TOTAL.split("/")[4]}`);
  await seen(region("right").locator('[data-change="added"]'));
  assert.notEqual(
    await page.getByLabel("Compilation on the left").inputValue(),
    await page.getByLabel("Compilation on the right").inputValue(),
  );
  await region("left")
    .locator(".row", { hasText: "audit" })
    .first()
    .click({ position: { x: 70, y: 8 } });
  await seen(region("right").locator(".row.selected", { hasText: "audit" }));
});

scenario("the editor runs the program again with other options and other text", async () => {
  await visit(TRACE);
  await page.getByRole("link", { name: "Edit and run again" }).click();
  await page.getByLabel("--never-inline").fill("price");
  await page.getByRole("textbox", { name: "Program" }).press("Control+End");
  await page.keyboard.insertText('console.log("<i>edited</i>");');
  await press("Control+Enter");
  await seen(region("What changed").locator(".regression", { hasText: "price" }));
  await seen(page.locator(".output", { hasText: "<i>edited</i>" }));
  await redrawn(() => page.getByRole("link", { name: "Side by side" }).click());
  await seen(
    region("Differences between the runs").getByRole("row", { name: /audit.*forbidden.*inlined/ }),
  );
});

scenario("the editor runs a sample, and tells of a syntax error", async () => {
  await visit("/editor");
  await page.getByRole("button", { name: "Run" }).click();
  await seen(region("Call sites").getByRole("row", { name: /inlined/ }));
  const first = query("trace");
  await page.getByRole("textbox", { name: "Program" }).press("Control+A");
  await page.keyboard.insertText("let let = 1");
  await page.getByRole("button", { name: "Run" }).click();
  await seen(page.locator(".problem", { hasText: "SyntaxError" }));
  assert.equal(query("before"), first);
});

scenario("the number keys change pages, and the help sheet lists the keys", async () => {
  await visit(TRACE);
  await seen(page.getByRole("link", { name: "Inlining", exact: true }));
  await press("3");
  await seen(region("Inlining tree"));
  await press("?");
  await seen(page.getByRole("dialog").getByText("Next pass"));
  await press("Escape");
});

scenario("a wrong address gets an error in words", async () => {
  await visit(`${TRACE}/compilations/9999`);
  assert.match(await page.getByRole("alert").innerText(), /compilation/);
  assert.ok(complaints.splice(0).every((text) => text.includes("404")));
});
