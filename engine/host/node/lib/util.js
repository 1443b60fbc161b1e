// The util module.
"use strict";
const { TextDecoder, TextEncoder } = require("internal/encoding");
const { checkType, invalidValue } = require("internal/errors");
const { format, formatWithOptions } = require("internal/format");
const { inspect } = require("internal/inspect");
const { stripStyles } = require("internal/layout");
const types = require("internal/types");

function inherits(constructor, parent) {
  Object.defineProperty(constructor, "super_", {
    value: parent,
    writable: true,
    configurable: true,
  });
  Object.setPrototypeOf(constructor.prototype, parent.prototype);
}

function promisify(original) {
  if (checkType(original, "original", "function")[promisify.custom])
    return original[promisify.custom];
  function promised(...values) {
    return new Promise((resolve, reject) => {
      original.call(this, ...values, (error, result) => (error ? reject(error) : resolve(result)));
    });
  }
  if (original === globalThis.setTimeout)
    return require("internal/aliases")["timers/promises"].setTimeout;
  return Object.defineProperty(promised, "name", { value: original.name });
}
promisify.custom = Symbol.for("nodejs.util.promisify.custom");

function callbackify(original) {
  checkType(original, "original", "function");
  return function (...values) {
    const callback = checkType(values.pop(), "last argument", "function").bind(this);
    const { nextTick } = require("process");
    original.apply(this, values).then(
      (result) => nextTick(callback, null, result),
      (reason) =>
        nextTick(
          callback,
          reason || Object.assign(new Error("Promise was rejected with falsy value"), { reason }),
        ),
    );
  };
}

function deprecate(original, message) {
  let warned = false;
  function deprecated(...values) {
    if (!warned) require("process").emitWarning(message, "DeprecationWarning");
    warned = true;
    return new.target
      ? Reflect.construct(original, values, new.target)
      : original.apply(this, values);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

function debuglog(section) {
  const { env, pid, stderr } = require("process");
  const name = section.toUpperCase();
  const matches = (pattern) =>
    new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`).test(name);
  const enabled = (env.NODE_DEBUG ?? "").toUpperCase().split(",").some(matches);
  const log = (...values) =>
    void (enabled && stderr.write(`${name} ${pid}: ${format(...values)}\n`));
  return Object.assign(log, { enabled });
}

function styleText(styles, text) {
  return [styles].flat().reduceRight((styled, style) => {
    if (!Object.hasOwn(inspect.colors, style)) throw invalidValue("format", style);
    return `\u001b[${inspect.colors[style][0]}m${styled}\u001b[${inspect.colors[style][1]}m`;
  }, text);
}

module.exports = {
  TextDecoder,
  TextEncoder,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format,
  formatWithOptions,
  inherits,
  inspect,
  isArray: Array.isArray,
  isDeepStrictEqual: (a, b) => require("internal/equality").isDeepStrictEqual(a, b),
  promisify,
  stripVTControlCharacters: stripStyles,
  styleText,
  toUSVString: (value) => `${value}`.toWellFormed(),
  types,
};
