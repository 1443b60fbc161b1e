// Buffer: a Uint8Array that knows encodings and binary numbers.
"use strict";
const native = require("internal/native");
const {
  checkInteger,
  checkType,
  codedError,
  invalidType,
  invalidValue,
  outOfRange,
} = require("internal/errors");
const { isAnyArrayBuffer, isUint8Array } = require("internal/types");

const MAX_LENGTH = 2 ** 32;
const MAX_STRING_LENGTH = 2 ** 29 - 24;
const INSPECT_MAX_BYTES = 50;

// Encodings. Node reads Base64 and hex leniently, and the standard's decoders do not.

function decodeBase64(text) {
  try {
    return Uint8Array.fromBase64(text);
  } catch {
    return decodeLooseBase64(text);
  }
}

function decodeLooseBase64(text) {
  const digits = text
    .split("=", 1)[0]
    .replaceAll("-", "+")
    .replaceAll("_", "/")
    .replace(/[^A-Za-z\d+/]+/g, "");
  return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

function decodeHex(text) {
  const end = text.search(/[^\da-fA-F]|$/);
  return Uint8Array.fromHex(text.slice(0, end - (end % 2)));
}

function textual(decode, encode) {
  function write(text, view, start, end) {
    const bytes = decode(text).subarray(0, end - start);
    view.set(bytes, start);
    return bytes.length;
  }
  return {
    decode,
    write,
    length: (text) => decode(text).length,
    read: (view, start, end) => encode(slice(view, start, end)),
  };
}

const utf8 = { length: native.utf8Length, write: native.utf8Write, read: native.utf8Read };
const latin1 = {
  length: (text) => text.length,
  write: native.latin1Write,
  read: native.latin1Read,
};
const utf16 = {
  length: (text) => text.length * 2,
  write: native.utf16Write,
  read: native.utf16Read,
};
const encodings = {
  __proto__: null,
  utf8,
  "utf-8": utf8,
  latin1,
  binary: latin1,
  ascii: {
    ...latin1,
    read: (view, start, end) =>
      native.latin1Read(slice(view, start, end).map((byte) => byte & 0x7f)),
  },
  utf16le: utf16,
  "utf-16le": utf16,
  ucs2: utf16,
  "ucs-2": utf16,
  hex: textual(decodeHex, (bytes) => bytes.toHex()),
  base64: textual(decodeBase64, (bytes) => bytes.toBase64()),
  base64url: textual(decodeBase64, (bytes) =>
    bytes.toBase64({ alphabet: "base64url", omitPadding: true }),
  ),
};

function encodingNamed(name) {
  const encoding = name ? (encodings[name] ?? encodings[`${name}`.toLowerCase()]) : utf8;
  if (!encoding) throw codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`);
  return encoding;
}

// Making buffers

class Bytes extends Uint8Array {}

function Buffer(source, ...rest) {
  if (typeof source === "number") return Buffer.alloc(source);
  return Buffer.from(source, ...rest);
}
Object.setPrototypeOf(Buffer, Uint8Array);
Buffer.prototype = Bytes.prototype;
Object.defineProperty(Buffer.prototype, "constructor", { value: Buffer });
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

const slice = (view, start, end) => Uint8Array.prototype.subarray.call(view, start, end);

function fromString(text, name) {
  const encoding = encodingNamed(name);
  if (encoding.decode) return new Bytes(encoding.decode(text).buffer);
  const buffer = new Bytes(encoding.length(text));
  encoding.write(text, buffer);
  return buffer;
}

function checkBytes(value, name) {
  if (!isUint8Array(value)) throw invalidType(name, "an instance of Buffer or Uint8Array", value);
  return value;
}

function checkSize(size) {
  if (!(checkType(size, "size", "number") >= 0 && size <= MAX_LENGTH))
    throw outOfRange("size", `>= 0 && <= ${MAX_LENGTH}`, size);
  return size;
}

Object.assign(Buffer, {
  poolSize: 8192,
  from(source, encodingOrOffset, length) {
    if (typeof source === "string")
      return fromString(source, typeof encodingOrOffset === "string" && encodingOrOffset);
    if (isAnyArrayBuffer(source)) return new Bytes(source, encodingOrOffset, length);
    if (typeof source === "object" && source !== null) {
      const inner = source.valueOf?.() ?? source;
      if (inner !== source) return Buffer.from(inner, encodingOrOffset, length);
      if (source.length !== undefined) return new Bytes(source);
      if (source.type === "Buffer" && Array.isArray(source.data)) return new Bytes(source.data);
    }
    throw invalidType(
      "first argument",
      "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object",
      source,
    );
  },
  of: (...bytes) => new Bytes(bytes),
  alloc(size, filler, encoding) {
    const buffer = new Bytes(checkSize(size));
    return filler ? buffer.fill(filler, encoding) : buffer;
  },
  allocUnsafe: (size) => new Bytes(checkSize(size)),
  allocUnsafeSlow: (size) => new Bytes(checkSize(size)),
  byteLength(source, encoding) {
    if (typeof source === "string")
      return (encodings[`${encoding}`.toLowerCase()] ?? utf8).length(source);
    if (ArrayBuffer.isView(source) || isAnyArrayBuffer(source)) return source.byteLength;
    throw invalidType("string", "of type string or an instance of Buffer or ArrayBuffer", source);
  },
  compare: (a, b) => native.compareBytes(checkBytes(a, "buf1"), checkBytes(b, "buf2")),
  concat(list, length) {
    if (!Array.isArray(list)) throw invalidType("list", "an instance of Array", list);
    const total = list.reduce((sum, part, i) => sum + checkBytes(part, `list[${i}]`).length, 0);
    const whole = new Bytes(list.length > 0 ? (length ?? total) : 0);
    let offset = 0;
    for (const part of list) offset += Buffer.prototype.copy.call(part, whole, offset);
    return whole;
  },
  isBuffer: (value) => value instanceof Buffer,
  isEncoding: (name) => typeof name === "string" && name.toLowerCase() in encodings,
});

// Methods

function needleOf(value, encoding) {
  if (typeof value === "number") return Uint8Array.of(value);
  return typeof value === "string" ? fromString(value, encoding) : checkBytes(value, "value");
}

function startOf(buffer, offset, fallback) {
  const start = typeof offset === "string" || Number.isNaN(+offset) ? fallback : Math.trunc(offset);
  return start < 0 ? start + buffer.length : start;
}

function swapEvery(buffer, size) {
  if (buffer.length % size)
    throw codedError(
      RangeError,
      "ERR_INVALID_BUFFER_SIZE",
      `Buffer size must be a multiple of ${size * 8}-bits`,
    );
  for (let at = 0; at < buffer.length; at += size) slice(buffer, at, at + size).reverse();
  return buffer;
}

Object.assign(Buffer.prototype, {
  toString(encoding, start = 0, end = this.length) {
    return encodingNamed(encoding).read(
      this,
      Math.max(Math.trunc(start) || 0, 0),
      Math.max(Math.trunc(end) || 0, 0),
    );
  },
  // Each of offset and length may be left out.
  write(text, ...rest) {
    const encoding = encodingNamed(rest.find((value) => typeof value === "string"));
    const [offset = 0, length = this.length] = rest.filter((value) => typeof value !== "string");
    checkInteger(offset, "offset", 0, this.length);
    const end = Math.min(offset + checkInteger(length, "length", 0, this.length), this.length);
    return encoding.write(checkType(text, "string", "string"), this, offset, end);
  },
  fill(filler, ...rest) {
    const encoding = rest.find((value) => typeof value === "string");
    const [start = 0, end = this.length] = rest.filter((value) => typeof value !== "string");
    const part = slice(
      this,
      checkInteger(start, "offset", 0, MAX_LENGTH),
      checkInteger(end, "end", 0, this.length),
    );
    const pattern = needleOf(
      (typeof filler === "string" && filler) || isUint8Array(filler) ? filler : Number(filler),
      encoding,
    );
    if (pattern.length === 0) throw invalidValue("value", filler);
    part.set(slice(pattern, 0, part.length));
    for (let done = pattern.length; done < part.length; done *= 2) part.copyWithin(done, 0, done);
    return this;
  },
  copy(target, targetStart = 0, start = 0, end = this.length) {
    if (targetStart < 0) throw outOfRange("targetStart", ">= 0", targetStart);
    if (start < 0 || start > this.length)
      throw outOfRange("sourceStart", `>= 0 && <= ${this.length}`, start);
    const count = Math.min(
      Math.min(end, this.length) - start,
      checkBytes(target, "target").length - targetStart,
    );
    if (!(count > 0)) return 0;
    target.set(count === this.length ? this : slice(this, start, start + count), targetStart);
    return count;
  },
  slice(start, end) {
    return slice(this, start, end);
  },
  equals(other) {
    return native.compareBytes(this, checkBytes(other, "otherBuffer")) === 0;
  },
  compare(target, targetStart, targetEnd, start, end) {
    return native.compareBytes(
      slice(this, start, end),
      slice(checkBytes(target, "target"), targetStart, targetEnd),
    );
  },
  indexOf(value, offset, encoding = offset) {
    return native.findBytes(
      this,
      needleOf(value, typeof encoding === "string" && encoding),
      startOf(this, offset, 0),
    );
  },
  lastIndexOf(value, offset, encoding = offset) {
    const start = startOf(this, offset, this.length);
    const needle = needleOf(value, typeof encoding === "string" && encoding);
    return start < 0
      ? -1
      : native.latin1Read(this, 0, start + needle.length).lastIndexOf(native.latin1Read(needle));
  },
  includes(value, offset, encoding) {
    return this.indexOf(value, offset, encoding) >= 0;
  },
  swap16() {
    return swapEvery(this, 2);
  },
  swap32() {
    return swapEvery(this, 4);
  },
  swap64() {
    return swapEvery(this, 8);
  },
  toJSON() {
    return { type: "Buffer", data: Array.from(this) };
  },
  [Symbol.for("nodejs.util.inspect.custom")]() {
    const rest = this.length - INSPECT_MAX_BYTES;
    const hex = this.toString("hex", 0, INSPECT_MAX_BYTES).replace(/..\B/g, "$& ");
    return `<Buffer ${hex}${rest > 0 ? ` ... ${rest} more byte${rest > 1 ? "s" : ""}` : ""}>`;
  },
});
Buffer.prototype.toLocaleString = Buffer.prototype.toString;

// Binary numbers

function checkOffset(buffer, offset, size) {
  if (
    buffer[offset] !== undefined &&
    buffer[offset + size - 1] !== undefined &&
    typeof offset === "number"
  )
    return;
  if (buffer.length < size)
    throw codedError(
      RangeError,
      "ERR_BUFFER_OUT_OF_BOUNDS",
      "Attempt to access memory outside buffer bounds",
    );
  checkInteger(offset, "offset", 0, buffer.length - size);
}

function readInteger(buffer, offset, size, signed, little) {
  checkOffset(buffer, offset, size);
  const step = little ? -1 : 1;
  let at = little ? offset + size - 1 : offset;
  let value = signed ? (buffer[at] << 24) >> 24 : buffer[at];
  for (let i = 1; i < size; i++) value = value * 256 + buffer[(at += step)];
  return value;
}

function writeInteger(buffer, value, offset, size, signed, little) {
  const limit = 2 ** (size * 8 - signed);
  const min = signed ? -limit : 0;
  if (value < min || value > limit - 1)
    throw outOfRange("value", `>= ${min} and <= ${limit - 1}`, value);
  checkOffset(buffer, offset, size);
  let rest = Math.trunc(value);
  for (let i = 0; i < size; i++, rest = Math.floor(rest / 256))
    buffer[little ? offset + i : offset + size - 1 - i] = rest;
  return offset + size;
}

function defineNumber(name, read, write) {
  for (const spelling of [name, name.replace("UInt", "Uint")]) {
    Buffer.prototype[`read${spelling}`] = read;
    Buffer.prototype[`write${spelling}`] = write;
  }
}

// Without a `size`, it is the methods' last argument.
function defineInteger(name, size, signed, little) {
  defineNumber(
    name,
    function (offset = 0, length = undefined) {
      return readInteger(
        this,
        offset,
        size ?? checkInteger(length, "byteLength", 1, 6),
        signed,
        little,
      );
    },
    function (value, offset = 0, length = undefined) {
      return writeInteger(
        this,
        +value,
        offset,
        size ?? checkInteger(length, "byteLength", 1, 6),
        signed,
        little,
      );
    },
  );
}

function defineThroughArray(name, Type, little) {
  const number = new Type(1);
  const bytes = new Uint8Array(number.buffer);
  const size = bytes.length;
  defineNumber(
    name,
    function (offset = 0) {
      checkOffset(this, offset, size);
      for (let i = 0; i < size; i++) bytes[little ? i : size - 1 - i] = this[offset + i];
      return number[0];
    },
    function (value, offset = 0) {
      checkOffset(this, offset, size);
      number[0] = value;
      if (typeof value === "bigint" && number[0] !== value)
        throw outOfRange("value", "an integer of 64 bits", value);
      for (let i = 0; i < size; i++) this[offset + i] = bytes[little ? i : size - 1 - i];
      return offset + size;
    },
  );
}

for (const order of ["LE", "BE"]) {
  const little = order === "LE";
  for (const type of ["Int", "UInt"]) {
    const signed = type === "Int";
    defineInteger(`${type}8`, 1, signed, little);
    defineInteger(`${type}16${order}`, 2, signed, little);
    defineInteger(`${type}32${order}`, 4, signed, little);
    defineInteger(`${type}${order}`, undefined, signed, little);
    defineThroughArray(`Big${type}64${order}`, signed ? BigInt64Array : BigUint64Array, little);
  }
  defineThroughArray(`Float${order}`, Float32Array, little);
  defineThroughArray(`Double${order}`, Float64Array, little);
}

function btoa(data) {
  if (/[^\0-\xff]/.test(data)) throw new DOMException("Invalid character", "InvalidCharacterError");
  return fromString(`${data}`, "latin1").toBase64();
}

function atob(data) {
  const text = `${data}`;
  try {
    return native.latin1Read(Uint8Array.fromBase64(text));
  } catch {
    throw new DOMException("Invalid character", "InvalidCharacterError");
  }
}

const viewOf = (source) => (isAnyArrayBuffer(source) ? new Uint8Array(source) : source);

module.exports = {
  Buffer,
  INSPECT_MAX_BYTES,
  atob,
  btoa,
  constants: { MAX_LENGTH, MAX_STRING_LENGTH },
  isAscii: (source) => !/[\x80-\xff]/.test(native.latin1Read(viewOf(source))),
  isUtf8: (source) => native.isUtf8(viewOf(source)),
  kStringMaxLength: MAX_STRING_LENGTH,
  kMaxLength: MAX_LENGTH,
};
