// The panels beside the graph, and how a selection shows in all of them.
import assert from "node:assert/strict";
import {
  TOTAL,
  drawn,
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
  tab,
  visit,
} from "./session.mjs";

const SCHEDULING = passOf("Scheduling");
const selectedLine = (text) =>
  region("code").locator('.line[aria-pressed="true"]', { hasText: text });
const selectedNode = (text) => drawn(text).and(page.locator(".selected"));

scenario("the list of passes shows sizes and changes, and dims idle passes", async () => {
  const { passes } = await server.json(TOTAL);
  await visit(passOf("Inlining"));
  const items = page.locator(".pass-list a");
  assert.equal(await items.count(), passes.length);
  assert.match(
    await items.nth(1).innerText(),
    new RegExp(`Inlining\\s+[\\d.]+ .s\\s+${passes[1].nodes} nodes\\s+\\+${passes[1].added}`),
  );
  const idle = passes.filter(
    (pass) => pass.kind === "graph" && !pass.added && !pass.removed && !pass.changed,
  );
  assert.ok(idle.length > 0);
  assert.deepEqual(
    await page.locator(".pass-list .idle .name").allInnerTexts(),
    idle.map(({ name }) => name),
  );
  await seen(region("Pass").getByText(passes[1].help));
  await items.last().click();
  await seen(region("Pass").locator(".line", { hasText: "rbp" }));
});

scenario("a note in the source selects its call in every panel", async () => {
  await visit(SCHEDULING);
  await page
    .locator(".cm-line", { hasText: "sum = audit(sum)" })
    .getByRole("link", { name: /×[\d.]+ forbidden/ })
    .click();
  await seen(selectedNode("audit"));
  await seen(page.locator(".call-card", { hasText: "--never-inline" }));
  for (const [name, text] of [
    ["Bytecode", "Call"],
    ["Schedule", "Call"],
    ["Live ranges", "Call"],
    ["Assembly", "call"],
  ]) {
    await tab(name);
    await seen(selectedLine(text));
  }
});

scenario("a line of source, bytecode or assembly selects its nodes", async () => {
  await visit(`${SCHEDULING}?code=bytecode`);
  await region("code").locator(".line", { hasText: /Mod/ }).click();
  await seen(page.locator(".drawing .node.selected"));
  await tab("Source");
  await seen(page.locator(".selected-line", { hasText: "i % 2" }));
  // CodeMirror undoes a scroll to the top if it gets the focus before it has heard of the scroll.
  await page.getByRole("textbox", { name: "Source" }).focus();
  await page.locator(".cm-line", { hasText: "item.cost * item.count" }).locator(".noted").click();
  await seen(selectedNode("CheckShapes"));
  await tab("Live ranges");
  await seen(page.locator(".live-range.selected"));
  await tab("Assembly");
  await selectedLine("").first().click();
  await seen(page.locator(`.drawing [data-shape="n${query("node")}"].selected`));
});

scenario("a node has help, inputs, and a history that leads to the rewrite", async () => {
  const { id, opcode } = await nodeOf(passOf("BytecodeGraphBuilder"), /^JSLessThan/);
  const { operators } = await server.json(TOTAL.replace(/compilations.*/, "help"));
  await visit(`${passOf("Typer")}?node=${id}`);
  await seen(region("details").getByText(operators[opcode]));
  await seen(region("details").locator(".edge-kind.effect"));
  await redrawn(() =>
    page.locator(".history").getByRole("link", { name: "TypedLowering" }).first().click(),
  );
  assert.ok(page.url().includes(`${passOf("TypedLowering")}?`));
  assert.notEqual(query("step"), null);
});

scenario("an inlined call selects its body, and leads back to its own node", async () => {
  await visit(passOf("Typer"));
  await region("details").getByRole("link", { name: "price" }).click();
  await seen(selectedNode("▾ price"));
  await redrawn(() => page.getByRole("button", { name: "Go back to the call's own node" }).click());
  await seen(selectedNode(/JSCall.*price/));
});

scenario("the changes panel counts rules and lists nodes", async () => {
  const pass = passOf("TypedLowering");
  const [{ rule }] = await server.json(`${pass}/steps`);
  await visit(`${pass}?details=changes`);
  await seen(region("details").getByRole("heading", { name: "Removed" }));
  await redrawn(() => region("details").getByRole("link", { name: rule, exact: true }).click());
  assert.equal(query("step"), "1");
});

scenario("search finds nodes by regular expression, and source", async () => {
  await visit(passOf("Inlining"));
  await press("/");
  await page.keyboard.type("^#\\d+ (Loop|Return)\\b");
  await seen(page.getByRole("option", { name: "Select 2 matching nodes" }));
  await press("Enter");
  await seen(selectedNode("Loop"));
  await press("/");
  await page.keyboard.type("console\\.l.g");
  await page.getByRole("option", { name: "console.log" }).click();
  await seen(page.locator(".source-page .selected-line", { hasText: "console.log" }));
});

scenario("a splitter resizes the panels", async () => {
  await visit(passOf("Inlining"));
  const width = async () => (await region("Pass").boundingBox()).width;
  const before = await width();
  await page.getByRole("separator", { name: "Width of the graph" }).press("ArrowLeft");
  assert.ok((await width()) < before);
  await press("ArrowRight");
});
