// structuredClone.
"use strict";
const { classOf, proxyParts, unwrap } = require("internal/native");

const errorTypes = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

function refuse(value) {
  const name = typeof value === "object" ? `#<${classOf(value)}>` : String(value);
  return new DOMException(`${name} could not be cloned.`, "DataCloneError");
}

function define(object, key, value, enumerable) {
  Object.defineProperty(object, key, { value, writable: true, enumerable, configurable: true });
}

function copyBuffer(buffer) {
  if (buffer.detached) throw refuse(buffer);
  const copy = new ArrayBuffer(
    buffer.byteLength,
    buffer.resizable ? { maxByteLength: buffer.maxByteLength } : undefined,
  );
  new Uint8Array(copy).set(new Uint8Array(buffer));
  return copy;
}

// The copy, without whatever might lead back to the original.
function emptyCopy(value, kind, copies) {
  if (typeof value !== "object" || proxyParts(value) || typeof unwrap(value) === "symbol")
    throw refuse(value);
  if (unwrap(value) !== value) return Object(unwrap(value));
  if (ArrayBuffer.isView(value)) {
    return new globalThis[kind](
      clone(value.buffer, copies),
      value.byteOffset,
      kind === "DataView" ? value.byteLength : value.length,
    );
  }
  switch (kind) {
    case "Object":
      return {};
    case "Array":
      return new Array(value.length);
    case "Map":
      return new Map();
    case "Set":
      return new Set();
    case "Date":
      return new Date(value);
    case "RegExp":
      return new RegExp(value);
    case "ArrayBuffer":
      return copyBuffer(value);
    case "SharedArrayBuffer":
      return value;
    case "Error":
      return new (errorTypes.find((Type) => Type.name === value.name) ?? Error)();
    default:
      throw refuse(value);
  }
}

function fill(copy, value, kind, copies) {
  if (kind === "Object" || kind === "Array") {
    for (const key of Object.keys(value)) {
      const member = clone(value[key], copies);
      if (key in copy) define(copy, key, member, true);
      else copy[key] = member;
    }
  } else if (kind === "Map") {
    for (const [key, member] of [...value]) copy.set(clone(key, copies), clone(member, copies));
  } else if (kind === "Set") {
    for (const member of [...value]) copy.add(clone(member, copies));
  } else if (kind === "Error") {
    for (const key of ["message", "stack", "cause"]) {
      if (Object.hasOwn(value, key)) define(copy, key, clone(value[key], copies), false);
    }
  }
}

function clone(value, copies) {
  const type = typeof value;
  if (value === null || (type !== "object" && type !== "function" && type !== "symbol"))
    return value;
  const known = copies.get(value);
  if (known) return known;
  const kind = classOf(value);
  const copy = emptyCopy(value, kind, copies);
  copies.set(value, copy);
  fill(copy, value, kind, copies);
  return copy;
}

exports.structuredClone = function structuredClone(value, options = undefined) {
  const transferred = [...(options?.transfer ?? [])];
  for (const buffer of transferred) if (classOf(buffer) !== "ArrayBuffer") throw refuse(buffer);
  const copy = clone(value, new Map());
  for (const buffer of transferred) buffer.transfer(0);
  return copy;
};
