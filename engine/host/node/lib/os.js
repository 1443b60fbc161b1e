// Facts about the machine and the user.
"use strict";
const native = require("internal/native");
const { env } = require("process");

const read = (path) => require("fs").readFileSync(path, "latin1");

function cpus() {
  const details = read("/proc/cpuinfo").split("\n\n");
  return Array.from(read("/proc/stat").matchAll(/^cpu\d+ (.*)/gm), ([, ticks], i) => {
    const [user, nice, sys, idle, , irq] = ticks.split(" ").map((count) => count * 10);
    const detail = (name) => new RegExp(`^${name}\\s*: (.*)`, "m").exec(details[i])?.[1];
    return {
      model: detail("model name") ?? "unknown",
      speed: Math.trunc(detail("cpu MHz") ?? 0),
      times: { user, nice, sys, idle, irq },
    };
  });
}

const signalNames =
  "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";
const signals = Object.fromEntries(signalNames.split(" ").map((name, i) => [`SIG${name}`, i + 1]));

module.exports = {
  constants: { signals },
  EOL: "\n",
  devNull: "/dev/null",
  arch: () => "x64",
  cpus,
  endianness: () => "LE",
  homedir: () => env.HOME ?? native.describeUser().homedir,
  loadavg: () => read("/proc/loadavg").split(" ", 3).map(Number),
  platform: () => "linux",
  tmpdir: () => (env.TMPDIR || env.TMP || env.TEMP || "/tmp").replace(/(?<=.)\/$/, ""),
  userInfo: native.describeUser,
};

for (const fact of Object.keys(native.describeMachine()))
  module.exports[fact] = () => native.describeMachine()[fact];
