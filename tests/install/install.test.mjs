// Installs into a scratch folder, and uses what is there from outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const root = mkdtempSync(join(tmpdir(), "turboscope-install-"));
after(() => rmSync(root, { recursive: true }));

const make = (target) =>
  execFileSync("make", [target, `BUILD=${process.env.BUILD}`, `DESTDIR=${root}`, "PREFIX=/opt"], {
    env: { ...process.env, MAKEFLAGS: "" },
  });
const env = {
  ...process.env,
  PATH: `${root}/opt/bin:${process.env.PATH}`,
  PKG_CONFIG_PATH: `${root}/opt/lib/pkgconfig`,
};
const shell = (script) => execFileSync("bash", ["-ec", script], { cwd: root, env, encoding: "utf8" });

make("install");

test("a C program embeds the engine and reads what the program recorded", () => {
  const output = shell(`
    cp opt/share/doc/turboscope/samples/{embed.c,demo.js} .
    cc -Wall -Wextra -Werror embed.c $(pkg-config --cflags --libs turboscope) -o embed
    turboscope run --trace demo.tscope demo.js >/dev/null
    ./embed demo.tscope`);
  assert.match(output, /^6 \* 7 = 42\n/);
  assert.match(output, /line \d+: frequency [\d.]+, inlined/);
});

test("the shell completes commands and options", () => {
  const complete = (...words) =>
    shell(`source opt/share/bash-completion/completions/turboscope
      COMP_WORDS=(turboscope ${words.join(" ")}) COMP_CWORD=${words.length}
      _turboscope turboscope; echo "\${COMPREPLY[@]}"`).trim();
  assert.equal(complete("byte"), "bytecode");
  assert.equal(complete("run", "--stress"), "--stress-deopt --stress-gc");
});

test("the manual page has each command's options", () => {
  const page = readFileSync(`${root}/opt/share/man/man1/turboscope.1`, "utf8");
  assert.match(page, /\.SS run\n[^]*\.B \\-\\-trace OUT.tscope\nRecord/);
  assert.doesNotMatch(page, /^undefined$/m);
});

test("uninstall leaves no file", () => {
  make("uninstall");
  const left = readdirSync(`${root}/opt`, { recursive: true, withFileTypes: true });
  assert.deepEqual(left.filter((entry) => entry.isFile()), []);
});
