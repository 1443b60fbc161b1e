// Other inputs: dropped files, V8's traces, a real program, and an exported page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startServer } from "./launch.mjs";
import {
  SHOP,
  complaints,
  context,
  drawn,
  gone,
  near,
  page,
  program,
  redrawn,
  region,
  scenario,
  scratch,
  seen,
  server,
  v8Folder,
  visit,
} from "./session.mjs";

function drop(name, text) {
  return page.evaluate(
    ([fileName, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], fileName));
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    [name, text],
  );
}

scenario("a dropped script opens, its names stay text, and it can be deleted", async () => {
  const name = "<img src=x>";
  await visit("/traces");
  await drop(
    "a b.js",
    `\uFEFFconst o = {\r\n  "${name}"(n) { return n + 1; } };\r\nfunction f(n) {\r\n  return o["${name}"](n);\r\n}\r\nfor (let i = 0; i < 1e5; i++) f(i);`,
  );
  await seen(page.getByRole("heading", { name: "a b.js" }));
  await seen(region("Functions").getByText(name));
  await redrawn(() => region("Functions").getByRole("link", { name: "f", exact: true }).click());
  await seen(
    page.locator(".cm-line", { hasText: "return o[" }).getByRole("link", { name: /inlined/ }),
  );
  await seen(drawn(name));
  await visit("/traces");
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Delete a b.js" }).click();
  await gone(page.getByRole("link", { name: "a b.js" }));
});

scenario("a trace that someone else uploads appears by itself", async () => {
  await visit("/traces");
  await seen(page.getByRole("link", { name: "shop.js" }));
  await context.request.post(`${server.origin}/api/v1/traces?name=elsewhere.js`, { data: "1 + 1" });
  await seen(page.getByRole("row", { name: /elsewhere.js.*done/ }));
});

scenario("a file that is no trace gets an error in words", async () => {
  await drop("broken.tscope", "SQLite format 3\0 and then nothing");
  await seen(page.locator(".activity.problem", { hasText: /trace/ }));
  await page.getByRole("button", { name: "Dismiss" }).click();
  assert.ok(complaints.splice(0).every((text) => /status of 4/.test(text)));
});

scenario("a folder of V8's files opens with frequencies, source and assembly", async () => {
  await visit("/traces");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByText("Open a V8 folder").click(),
  ]);
  await chooser.setFiles(v8Folder);
  await redrawn(() => region("Functions").getByRole("link", { name: "total" }).click());
  await redrawn(() =>
    region("details")
      .getByRole("link", { name: "withTax" })
      .first()
      .click()
      .then(() => page.keyboard.press("[")),
  );
  await seen(drawn(/JSCall.*withTax ×/).and(page.locator(".selected")));
  await seen(page.locator(".selected-line", { hasText: "withTax(items[i])" }));
  const help = await server.json(`${/\/traces\/\w+/.exec(page.url())}/help`);
  await seen(region("Pass").getByText(help.passes["V8.TFBytecodeGraphBuilder"]));
  await seen(region("details").getByText(help.operators.JSCall));
  await page.getByRole("link", { name: "Assembly", exact: true }).click();
  await seen(region("code").locator(".line", { hasText: "rbp" }));
});

scenario("richards: every pass in both views, and from a call site to its node", async () => {
  const octane = (file) => near(`../bench/node_modules/benchmark-octane/lib/octane/${file}.js`);
  const richards = await startServer(
    program,
    "--script",
    octane("base"),
    octane("richards"),
    near("programs/run-richards.js"),
  );
  const tab = await context.newPage();
  try {
    const [{ id }] = await richards.finishedTraces();
    const calls = await richards.json(`/traces/${id}/calls?inlined=false`);
    const call = calls.find(({ node, frequency }) => node !== null && frequency > 0);
    const path = `/traces/${id}/compilations/${calls[0].compilation}`;
    const { passes } = await richards.json(path);
    await tab.goto(richards.address);
    // The page first goes to the overview, which would replace an address set before then.
    await tab.waitForURL(new RegExp(`#/traces/${id}`));
    for (const view of ["blocks", "nodes"])
      for (const { index, kind } of passes) {
        const go = () =>
          tab.evaluate((hash) => (location.hash = hash), `${path}/passes/${index}?view=${view}`);
        const hasGraph = kind === "graph" || kind === "schedule";
        await (hasGraph ? redrawn(go, tab) : go());
        await seen(
          tab.locator(
            hasGraph ? `.drawing .${view === "nodes" ? "box" : "row"}` : ".pass-stage .line",
          ),
        );
      }
    await tab
      .getByRole("navigation", { name: "Pages" })
      .getByRole("link", { name: "Calls" })
      .click();
    await tab.locator(`a[href$="/compilations/${call.compilation}?site=${call.site}"]`).click();
    const node = tab.locator(`.drawing [data-shape="n${call.node}"].selected`);
    await seen(node);
    const [inner, outer] = [await node.boundingBox(), await tab.locator(".surface").boundingBox()];
    assert.ok(inner.y > outer.y && inner.y < outer.y + outer.height && inner.x > outer.x);
  } finally {
    await tab.close();
    await richards.stop();
  }
});

scenario("an exported page works from disk", async () => {
  const file = join(scratch, "shop.html");
  execFileSync(program, ["export", SHOP, "--function", "total", "-o", file], { stdio: "ignore" });
  const tab = await context.newPage();
  await tab.goto(pathToFileURL(file).href);
  await redrawn(() => tab.getByRole("link", { name: "Graph", exact: true }).click(), tab);
  await redrawn(() => tab.keyboard.press("v"), tab);
  await tab.locator(".cm-line", { hasText: "withTax(items" }).getByRole("link").first().click();
  await seen(tab.locator(".drawing .box.selected"));
  await seen(tab.locator(".call-card"));
  assert.equal(await tab.getByRole("alert").count(), 0);
  await tab.close();
});
