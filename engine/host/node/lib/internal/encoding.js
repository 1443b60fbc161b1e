// TextEncoder, and TextDecoder for UTF-8, UTF-16 and Latin-1.
"use strict";
const native = require("internal/native");

const errors = () => require("internal/errors");

class TextEncoder {
  get encoding() {
    return "utf-8";
  }

  encode(input = "") {
    const text = `${input}`;
    const bytes = new Uint8Array(native.utf8Length(text));
    native.utf8Write(text, bytes);
    return bytes;
  }

  encodeInto(text, destination) {
    const written = native.utf8Write(text, destination);
    return { read: native.utf8Read(destination, 0, written).length, written };
  }
}

// What Windows-1252, which the web takes Latin-1 to mean, has from 0x80 to 0x9f.
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

const labels = {
  "utf-8": ["utf-8", "utf8", "unicode-1-1-utf-8"],
  "utf-16le": ["utf-16le", "utf-16", "ucs-2", "unicode"],
  "utf-16be": ["utf-16be"],
  "windows-1252": ["windows-1252", "latin1", "iso-8859-1", "ascii", "us-ascii", "cp1252", "l1"],
};

// Undefined if `fatal` and the bytes are not valid.
function decodeWhole(encoding, bytes, fatal) {
  if (encoding === "utf-8")
    return fatal && !native.isUtf8(bytes) ? undefined : native.utf8Read(bytes);
  if (encoding === "windows-1252")
    return native
      .latin1Read(bytes)
      .replace(/[\x80-\x9f]/g, (c) => WINDOWS_1252[c.charCodeAt(0) - 0x80]);
  const units = encoding === "utf-16be" ? bytes.map((_, i) => bytes[i ^ 1]) : bytes;
  const text = native.utf16Read(units) + (bytes.length % 2 ? "\ud800" : "");
  return fatal && !text.isWellFormed() ? undefined : text.toWellFormed();
}

function bytesOf(input) {
  if (ArrayBuffer.isView(input))
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input === undefined || require("internal/types").isAnyArrayBuffer(input))
    return new Uint8Array(input);
  throw errors().invalidType("input", "an instance of ArrayBuffer or ArrayBufferView", input);
}

class TextDecoder {
  #held; // the start of a character that the last piece cut short
  #atStart = true;

  constructor(label = "utf-8", options = undefined) {
    const name = `${label}`.trim().toLowerCase();
    this.encoding = Object.keys(labels).find((encoding) => labels[encoding].includes(name));
    if (!this.encoding)
      throw errors().codedError(
        RangeError,
        "ERR_ENCODING_NOT_SUPPORTED",
        `The "${label}" encoding is not supported`,
      );
    this.fatal = Boolean(options?.fatal);
    this.ignoreBOM = Boolean(options?.ignoreBOM);
  }

  #takeWholeCharacters(input, stream) {
    const bytes = this.#held
      ? require("buffer").Buffer.concat([this.#held, bytesOf(input)])
      : bytesOf(input);
    const count = stream
      ? require("string_decoder").unfinished(this.encoding.replace("-", ""), bytes)
      : 0;
    this.#held = count ? Uint8Array.from(bytes.subarray(-count)) : undefined;
    return count ? bytes.subarray(0, -count) : bytes;
  }

  decode(input, options) {
    const text = decodeWhole(
      this.encoding,
      this.#takeWholeCharacters(input, options?.stream),
      this.fatal,
    );
    if (text === undefined) {
      throw errors().codedError(
        TypeError,
        "ERR_ENCODING_INVALID_ENCODED_DATA",
        `The encoded data was not valid for encoding ${this.encoding}`,
      );
    }
    const dropsMark = this.#atStart && !this.ignoreBOM && text.startsWith("\ufeff");
    this.#atStart = !options?.stream || (this.#atStart && text === "");
    return dropsMark ? text.slice(1) : text;
  }
}

module.exports = { TextDecoder, TextEncoder };
