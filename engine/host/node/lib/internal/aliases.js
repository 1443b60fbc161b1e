// Modules that are a part of another, or a thin view of the globals. library.c lists their names.
"use strict";
const native = require("internal/native");

const timers = {
  setTimeout,
  clearTimeout,
  setInterval,
  clearInterval,
  setImmediate,
  clearImmediate,
};

const timerPromises = {
  setTimeout: (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value)),
  setImmediate: (value) => new Promise((resolve) => setImmediate(resolve, value)),
};

timers.promises = timerPromises;

const modules = {
  createRequire(file) {
    const isUrl = typeof file !== "string" || file.startsWith("file:");
    return native.createRequire(isUrl ? require("url").fileURLToPath(file) : file);
  },
  builtinModules: native.moduleNames().sort(),
  isBuiltin: (name) => modules.builtinModules.includes(name.replace(/^node:/, "")),
};

module.exports = {
  get "assert/strict"() {
    return require("assert").strict;
  },
  get "fs/promises"() {
    return require("fs").promises;
  },
  get "path/posix"() {
    return require("path");
  },
  get sys() {
    return require("util");
  },
  get "util/types"() {
    return require("internal/types");
  },
  console,
  module: modules,
  timers,
  "timers/promises": timerPromises,
  tty: { isatty: (fd) => Number.isInteger(fd) && native.isTerminal(fd) },
};
