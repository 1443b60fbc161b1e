// axe finds nothing serious on any page. The pages take turns with the two themes.
import {
  TOTAL,
  TRACE,
  assertAccessible,
  nodeOf,
  page,
  passOf,
  press,
  scenario,
  seen,
  visit,
} from "./session.mjs";

const { id } = await nodeOf(passOf("Inlining"), /^JSCall/);

const PAGES = [
  [TRACE, ".timeline"],
  [`${passOf("Inlining")}?node=${id}`, ".history"],
  [`${passOf("Typer")}?code=ranges&details=changes&view=nodes`, ".live-range"],
  [`${TOTAL}/inlining?site=0`, ".call-card"],
  [`${TRACE}/deopts`, ".story"],
  [`${TRACE}/compare`, ".drawing .node"],
  ["/editor", ".cm-line"],
  ["/traces", "table"],
];

scenario("every page is accessible", async () => {
  for (const [index, [path, ready]] of PAGES.entries()) {
    await visit(path);
    await seen(page.locator(ready));
    await assertAccessible();
    await press("t");
    if (index < 2) await assertAccessible();
  }
});

scenario("the dialogs are accessible", async () => {
  await visit(`${TRACE}/deopts`);
  await press("?");
  await assertAccessible();
  await press("Escape");
  await page.getByRole("button", { name: "Search" }).click();
  await page.keyboard.type("price");
  await seen(page.getByRole("dialog").getByRole("option"));
  await assertAccessible();
  await press("Escape");
});
