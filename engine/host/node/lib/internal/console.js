// The Console class, and the instance behind the global console (see console.c).
"use strict";
const { formatWithOptions } = require("internal/format");
const process = require("process");
const { nanoseconds } = require("internal/native");

function formatDuration(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const seconds = ((milliseconds % 60000) / 1000).toFixed(3).padStart(6, "0");
  return `${Math.floor(milliseconds / 60000)}:${seconds} (m:ss.mmm)`;
}

const styleFor = (stream) => ({ colors: Boolean(stream.isTTY && (stream.hasColors?.() ?? true)) });

class Console {
  #streams;
  #indent = "";
  #counts = new Map();
  #timers = new Map();

  constructor(stdout, stderr = stdout) {
    this.#streams = typeof stdout.write === "function" ? { stdout, stderr } : stdout;
    for (const name of Object.getOwnPropertyNames(Console.prototype)) {
      if (name !== "constructor") this[name] = this[name].bind(this);
    }
  }

  #print(channel, values) {
    const stream = this.#streams[channel] ?? this.#streams.stdout;
    const text = formatWithOptions(styleFor(stream), ...values);
    stream.write(`${this.#indent ? text.replace(/^|(?<=\n)/g, this.#indent) : text}\n`);
  }

  log(...values) {
    this.#print("stdout", values);
  }

  error(...values) {
    this.#print("stderr", values);
  }

  dir(value, options) {
    const { inspect } = require("internal/inspect");
    this.log(
      inspect(value, { customInspect: false, ...styleFor(this.#streams.stdout), ...options }),
    );
  }

  table(data, columns) {
    this.log(
      typeof data === "object" && data !== null
        ? require("internal/table").formatTable(data, columns)
        : data,
    );
  }

  trace(...values) {
    const trace = { name: "Trace", message: formatWithOptions(undefined, ...values) };
    Error.captureStackTrace(trace, Console.prototype.trace);
    this.error(trace.stack);
  }

  assert(condition, ...values) {
    if (!condition)
      this.warn(
        values.length ? `Assertion failed: ${values[0]}` : "Assertion failed",
        ...values.slice(1),
      );
  }

  clear() {
    if (this.#streams.stdout.isTTY) this.#streams.stdout.write("\u001b[1;1H\u001b[0J");
  }

  count(label = "default") {
    const count = (this.#counts.get(`${label}`) ?? 0) + 1;
    this.#counts.set(`${label}`, count);
    this.log(`${label}: ${count}`);
  }

  countReset(label = "default") {
    this.#counts.delete(`${label}`);
  }

  group(...values) {
    if (values.length > 0) this.log(...values);
    this.#indent += "  ";
  }

  groupEnd() {
    this.#indent = this.#indent.slice(2);
  }

  time(label = "default") {
    if (this.#timers.has(`${label}`))
      process.emitWarning(`Label '${label}' already exists for console.time()`);
    else this.#timers.set(`${label}`, nanoseconds());
  }

  timeLog(label = "default", ...values) {
    const start = this.#timers.get(`${label}`);
    if (start === undefined) process.emitWarning(`No such label '${label}' for console.timeLog()`);
    else this.log("%s: %s", label, formatDuration((nanoseconds() - start) / 1e6), ...values);
  }

  timeEnd(label = "default") {
    this.timeLog(label);
    this.#timers.delete(`${label}`);
  }
}

const synonyms = {
  info: "log",
  debug: "log",
  dirxml: "log",
  warn: "error",
  groupCollapsed: "group",
};
for (const [name, original] of Object.entries(synonyms))
  Console.prototype[name] = Console.prototype[original];

module.exports = { Console, standard: new Console(process) };
