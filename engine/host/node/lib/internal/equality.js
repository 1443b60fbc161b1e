// Deep equality, strict or loose, as assert and util.isDeepStrictEqual define it.
"use strict";
const { classOf, compareBytes, namedKeys, unwrap } = require("internal/native");

const isObject = (value) => typeof value === "object" && value !== null;
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
const tagOf = (value) => Object.prototype.toString.call(value);
const bytesOf = (value) =>
  ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);

class Comparison {
  #strict;
  #open = new Map(); // for each object being compared, what it is being compared with

  constructor(strict) {
    this.#strict = strict;
  }

  equal(a, b) {
    if (Object.is(a, b)) return true;
    if (!isObject(a) || !isObject(b))
      return !this.#strict && !isObject(a) && !isObject(b) && a == b;
    if (
      tagOf(a) !== tagOf(b) ||
      (this.#strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b))
    )
      return false;
    const partners = this.#open.get(a) ?? [];
    if (partners.includes(b)) return true;
    this.#open.set(a, [...partners, b]);
    const equal = this.#equalContents(a, b) && this.#equalProperties(a, b);
    this.#open.set(a, partners);
    return equal;
  }

  #equalContents(a, b) {
    if (Array.isArray(a) || Array.isArray(b)) return a.length === b.length;
    if (a instanceof Error)
      return ["name", "message", "cause", "errors"].every((key) => this.equal(a[key], b[key]));
    if (ArrayBuffer.isView(a) && a.length !== undefined && !this.#strict)
      return a.length === b.length && a.every((item, i) => item === b[i]);
    if (ArrayBuffer.isView(a) || classOf(a).endsWith("ArrayBuffer"))
      return compareBytes(bytesOf(a), bytesOf(b)) === 0;
    if (unwrap(a) !== a) return Object.is(unwrap(a), unwrap(b));
    switch (classOf(a)) {
      case "Date":
        return Object.is(a.getTime(), b.getTime());
      case "RegExp":
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case "Map":
      case "Set":
        return a.size === b.size && this.#equalEntries(a, b);
      default:
        return !(a instanceof Object && a.constructor?.name === "URL") || a.href === b.href;
    }
  }

  // Entries whose keys are the same value pair up at once; the rest are tried against each other.
  #equalEntries(a, b) {
    const isPaired = (key) =>
      a.has(key) && b.has(key) && (!a.get || this.equal(a.get(key), b.get(key)));
    const unpaired = (collection) => [...collection.entries()].filter(([key]) => !isPaired(key));
    const candidates = unpaired(b);
    return unpaired(a).every(([key, value]) => {
      const index = candidates.findIndex(
        (other) => this.equal(key, other[0]) && (!a.get || this.equal(value, other[1])),
      );
      return index >= 0 && candidates.splice(index, 1);
    });
  }

  #keysOf(object) {
    const keys = ArrayBuffer.isView(object) ? namedKeys(object) : Reflect.ownKeys(object);
    return keys.filter(
      (key) => (this.#strict || typeof key === "string") && isEnumerable(object, key),
    );
  }

  #equalProperties(a, b) {
    const keys = this.#keysOf(a);
    return (
      keys.length === this.#keysOf(b).length &&
      keys.every((key) => isEnumerable(b, key) && this.equal(a[key], b[key]))
    );
  }
}

exports.isDeepEqual = (a, b) => new Comparison(false).equal(a, b);
exports.isDeepStrictEqual = (a, b) => new Comparison(true).equal(a, b);
