// The process object.
"use strict";
const native = require("internal/native");
const EventEmitter = require("events");

// Libraries choose their code by this: it is the release whose behaviour this layer follows.
const NODE_VERSION = "20.20.0";
const EPIPE = -32;

const errors = () => require("internal/errors");
const program = native.describeProgram();

function readEnvironment() {
  const variables = {};
  for (const entry of program.environment) {
    const split = entry.indexOf("=");
    variables[entry.slice(0, split)] = entry.slice(split + 1);
  }
  return new Proxy(variables, {
    set: (target, name, value) => Reflect.set(target, name, String(value)),
  });
}

// Writes are synchronous, so there is never anything to wait for.
class OutputStream extends EventEmitter {
  constructor(fd) {
    super();
    this.fd = fd;
    this.writable = true;
    if (native.isTerminal(fd === 1 ? program.output : fd)) this.isTTY = true;
  }

  write(data, encoding, callback = encoding) {
    const isText = typeof data === "string";
    if (!isText && !ArrayBuffer.isView(data))
      throw errors().invalidType(
        "chunk",
        "of type string or an instance of Buffer or Uint8Array",
        data,
      );
    const bytes =
      isText && typeof encoding === "string" ? require("buffer").Buffer.from(data, encoding) : data;
    const result = native.write(this.fd, bytes, -1);
    if (result < 0 && result !== EPIPE) errors().checkSystemCall(result, "write");
    if (typeof callback === "function") process.nextTick(callback);
    return true;
  }

  end(data, ...rest) {
    if (data !== undefined) this.write(data, ...rest);
    return this;
  }

  hasColors() {
    return this.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  }
}

// All the input is read at once, when something first listens for it.
class InputStream extends EventEmitter {
  fd = 0;
  isTTY = native.isTerminal(0) || undefined;
  #encoding;
  #started = false;

  setEncoding(encoding) {
    this.#encoding = encoding;
    return this;
  }

  #readAll() {
    this.#started = true;
    return require("fs").readFileSync(0, this.#encoding);
  }

  on(event, listener) {
    if (event === "data") this.resume();
    return super.on(event, listener);
  }

  resume() {
    setImmediate(() => {
      if (this.#started) return;
      const data = this.#readAll();
      if (data.length > 0) this.emit("data", data);
      this.emit("end");
      this.emit("close");
    });
    return this;
  }

  async *[Symbol.asyncIterator]() {
    const data = this.#readAll();
    if (data.length > 0) yield data;
  }
}

function hrtime(since) {
  const elapsed = native.nanoseconds() - (since ? since[0] * 1e9 + since[1] : 0);
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(native.nanoseconds());

function memoryUsage() {
  const { peakResident, heapTotal, heapUsed } = native.describeUsage();
  return { rss: peakResident, heapTotal, heapUsed, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = () => memoryUsage().rss;

function cpuUsage(since = { user: 0, system: 0 }) {
  const { user, system } = native.describeUsage();
  return { user: user - since.user, system: system - since.system };
}

function nextTick(callback, ...values) {
  if (typeof callback !== "function")
    throw errors().invalidType("callback", "of type function", callback);
  native.enqueueTick(values.length > 0 ? () => callback(...values) : callback);
}

function emitWarning(warning, type = "Warning") {
  const error =
    warning instanceof Error
      ? warning
      : Object.assign(new Error(warning), { name: type.type ?? type });
  nextTick(() => {
    process.stderr.write(`(turboscope:${process.pid}) ${error.name}: ${error.message}\n`);
    process.emit("warning", error);
  });
}

let exiting = false;

// Gives the exit status. The host calls it too.
function finish(status) {
  if (status !== undefined) process.exitCode = status;
  if (!exiting) {
    exiting = true;
    process.emit("exit", Number(process.exitCode ?? 0));
  }
  return Number(process.exitCode ?? 0);
}

function cwd() {
  const folder = native.cwd();
  return typeof folder === "string" ? folder : errors().checkSystemCall(folder, "uv_cwd");
}

function absolute(path) {
  const real = native.realpath(path);
  return typeof real === "string" ? real : path;
}

const execPath = absolute("/proc/self/exe");

const process = Object.assign(new EventEmitter(), {
  title: "turboscope",
  version: `v${NODE_VERSION}`,
  versions: { node: NODE_VERSION, turboscope: program.version },
  release: { name: "node" },
  arch: "x64",
  platform: "linux",
  pid: program.pid,
  ppid: program.ppid,
  execPath,
  execArgv: [],
  argv0: "turboscope",
  argv: [execPath, absolute(program.path), ...program.arguments],
  env: readEnvironment(),
  exitCode: undefined,
  stdin: new InputStream(),
  stdout: new OutputStream(1),
  stderr: new OutputStream(2),
  chdir: (folder) => void errors().checkSystemCall(native.chdir(folder), "chdir", folder),
  cpuUsage,
  cwd,
  emitWarning,
  exit: (status) => native.exit(finish(status)),
  features: {},
  getBuiltinModule(name) {
    const { createRequire, isBuiltin } = require("internal/aliases").module;
    return isBuiltin(name) ? createRequire(execPath)(name) : undefined;
  },
  getgid: () => native.describeUser().gid,
  getuid: () => native.describeUser().uid,
  hrtime,
  memoryUsage,
  nextTick,
  uptime: () => native.nanoseconds() / 1e9,
});

Object.defineProperties(process, {
  _finish: { value: finish },
  [Symbol.toStringTag]: { value: "process" },
});

module.exports = process;
