// Errors with Node's codes and wording, and the argument checks that throw them.
"use strict";
const native = require("internal/native");

function codedError(Type, code, message) {
  const error = new Type(message);
  Error.captureStackTrace(error, codedError);
  error.code = code;
  return error;
}

const show = (value, options) => require("internal/inspect").inspect(value, options);

function describeReceived(value) {
  if (value == null) return String(value);
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") {
    const name = value.constructor?.name;
    return name ? `an instance of ${name}` : show(value, { depth: -1 });
  }
  const shown = show(value);
  return `type ${typeof value} (${shown.length > 28 ? `${shown.slice(0, 25)}...` : shown})`;
}

// `expected` continues "must be", as in "of type string".
function invalidType(name, expected, value) {
  const subject = name.endsWith(" argument") ? name : `"${name}" argument`;
  const message = `The ${subject} must be ${expected}. Received ${describeReceived(value)}`;
  return codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

function invalidValue(name, value, problem = "is invalid") {
  const message = `The argument '${name}' ${problem}. Received ${show(value)}`;
  return codedError(TypeError, "ERR_INVALID_ARG_VALUE", message);
}

function outOfRange(name, range, value) {
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${show(value)}`;
  return codedError(RangeError, "ERR_OUT_OF_RANGE", message);
}

function checkType(value, name, type) {
  if (typeof value !== type) throw invalidType(name, `of type ${type}`, value);
  return value;
}

function checkInteger(value, name, min, max) {
  if (!Number.isInteger(checkType(value, name, "number")))
    throw outOfRange(name, "an integer", value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} and <= ${max}`, value);
  return value;
}

// Where Node's words are not the C library's.
const systemTexts = {
  EBUSY: "resource busy or locked",
  EEXIST: "file already exists",
  EISDIR: "illegal operation on a directory",
  ELOOP: "too many symbolic links encountered",
  ENAMETOOLONG: "name too long",
};

// Passes on a native function's result, unless that is a negative errno.
function checkSystemCall(result, syscall, path, dest) {
  if (!(typeof result === "number" && result < 0)) return result;
  const code = native.errorName(-result);
  let message = `${code}: ${systemTexts[code] ?? native.errorText(-result).toLowerCase()}, ${syscall}`;
  if (path !== undefined) message += ` '${path}'`;
  if (dest !== undefined) message += ` -> '${dest}'`;
  const error = Object.assign(new Error(message), { errno: result, code, syscall });
  Error.captureStackTrace(error, checkSystemCall);
  if (path !== undefined) error.path = path;
  if (dest !== undefined) error.dest = dest;
  throw error;
}

module.exports = {
  checkInteger,
  checkSystemCall,
  checkType,
  codedError,
  invalidType,
  invalidValue,
  outOfRange,
};
