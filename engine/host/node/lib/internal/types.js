// util.types: what a value really is, whatever its prototype says.
"use strict";
const { classOf, functionKind, proxyParts, unwrap } = require("internal/native");

const ofClass = (name) => (value) => classOf(value) === name;
const boxing = (type) => (value) => typeof value === "object" && typeof unwrap(value) === type;
const typedArrayName = Function.prototype.call.bind(
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag)
    .get,
);

module.exports = {
  isAnyArrayBuffer: (value) => ["ArrayBuffer", "SharedArrayBuffer"].includes(classOf(value)),
  isArgumentsObject: ofClass("Arguments"),
  isArrayBuffer: ofClass("ArrayBuffer"),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: (value) => functionKind(value).startsWith("Async"),
  isBigIntObject: boxing("bigint"),
  isBooleanObject: boxing("boolean"),
  isBoxedPrimitive: (value) => typeof value === "object" && typeof unwrap(value) !== "object",
  isDataView: ofClass("DataView"),
  isDate: ofClass("Date"),
  isGeneratorFunction: (value) => functionKind(value).endsWith("GeneratorFunction"),
  isGeneratorObject: (value) => ["Generator", "AsyncGenerator"].includes(classOf(value)),
  isMap: ofClass("Map"),
  isMapIterator: ofClass("Map Iterator"),
  isModuleNamespaceObject: ofClass("Module"),
  isNativeError: ofClass("Error"),
  isNumberObject: boxing("number"),
  isPromise: ofClass("Promise"),
  isProxy: (value) => proxyParts(value) !== undefined,
  isRegExp: ofClass("RegExp"),
  isSet: ofClass("Set"),
  isSetIterator: ofClass("Set Iterator"),
  isSharedArrayBuffer: ofClass("SharedArrayBuffer"),
  isStringObject: boxing("string"),
  isSymbolObject: boxing("symbol"),
  isTypedArray: (value) => typedArrayName(value) !== undefined,
  isWeakMap: ofClass("WeakMap"),
  isWeakSet: ofClass("WeakSet"),
};

const elementTypes =
  "Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float16 Float32 Float64 BigInt64 BigUint64";
for (const type of elementTypes.split(" ")) {
  const name = `${type}Array`;
  module.exports[`is${name}`] = (value) => typedArrayName(value) === name;
}
