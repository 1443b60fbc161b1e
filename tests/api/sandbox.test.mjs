// Uploaded scripts. tests/unit/sandbox_test.c tries the system calls that JavaScript cannot reach.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { after, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { newFile, sampleText, serve } from "./support.mjs";

const server = await serve();
after(() => server.stop());

const runScript = async (text) => server.get(`/traces/${(await server.upload("a.js", text)).id}`);
const failureOf = (code) => `try { ${code}; console.log("done"); } catch (error) { console.log(error.code); }\n`;

describe("an uploaded script", { concurrency: true }, () => {
  test("can neither read nor write a file", async () => {
    const [secret, target] = [newFile("secret.json", '"secret"'), newFile("target")].map((path) => JSON.stringify(path));
    const attempts = [`fs.readFileSync(${secret})`, `fs.writeFileSync(${target}, "x")`, `fs.unlinkSync(${secret})`, `require(${secret})`];
    const { output } = await runScript(`const fs = require("fs");\n${attempts.map(failureOf).join("")}`);
    assert.equal(output, "EPERM\nEPERM\nEPERM\nMODULE_NOT_FOUND\n");
    assert.deepEqual([existsSync(JSON.parse(secret)), existsSync(JSON.parse(target))], [true, false]);
  });

  test("has no network, no processes and no token", async () => {
    for (const name of ["net", "child_process"]) assert.equal((await runScript(`require("${name}")`)).state, "failed");
    assert.equal((await runScript("console.log(Object.keys(process.env).length)")).output, "0\n");
  });

  test("has the standard library", async () => {
    const { output } = await runScript('console.log(new Date(0).toISOString(), "é".normalize("NFD").length, 2n ** 64n, process.cwd(), Math.random() < 1)');
    assert.equal(output, "1970-01-01T00:00:00.000Z 2 18446744073709551616n / true\n");
  });

  test("can be run again although it was stopped before any compilation", async () => {
    const { state, runnable } = await runScript('console.log("x".repeat(2e6)); setInterval(() => {}, 50)');
    assert.deepEqual([state, runnable], ["failed", true]);
  });

  test("is not confused with a compressed archive", async () => {
    const { detail } = await server.expect(422, "/traces?name=v8.tgz", { method: "POST", body: gzipSync("1") });
    assert.match(detail, /v8.tgz is compressed/);
  });

  const limits = {
    time: ["setInterval(() => {}, 50)", /time limit of 10 seconds/],
    memory: ["for (const all = []; ; ) all.push(new Array(1e6).fill(0))", /memory/],
    "memory outside the heap": ["for (const all = []; ; ) all.push(new ArrayBuffer(1e8))", /memory|allocation failed/],
    output: ['for (;;) console.log("x".repeat(1000))', /limit of output/],
  };
  for (const [name, [code, message]] of Object.entries(limits)) {
    test(`is stopped at its limit of ${name}, and its trace is kept`, async () => {
      const { id, state, error } = await runScript(`${sampleText("budget.js")}\n${code}`);
      assert.equal(state, "failed");
      assert.match(error, message);
      assert.equal((await server.get(`/traces/${id}/calls?function=filter`)).length, 4);
    });
  }
});
