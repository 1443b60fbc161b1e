// Decodes bytes that arrive in pieces, holding back a character that a piece cuts short.
"use strict";
const { Buffer } = require("buffer");
const { codedError } = require("internal/errors");

function unfinishedUtf8(bytes) {
  for (let held = 1; held <= Math.min(3, bytes.length); held++) {
    const byte = bytes[bytes.length - held];
    if (byte >> 6 === 0b10) continue;
    const needed = byte >= 0xc2 && byte <= 0xf4 ? Math.clz32(~byte << 24) : 1;
    return needed > held ? held : 0;
  }
  return 0;
}

// `highByte` is its place in a unit.
function unfinishedUtf16(bytes, highByte) {
  const odd = bytes.length % 2;
  return odd + ((bytes[bytes.length - odd - 2 + highByte] & 0xfc) === 0xd8 ? 2 : 0);
}

function unfinished(encoding, bytes) {
  if (encoding === "utf8") return unfinishedUtf8(bytes);
  if (encoding === "utf16le" || encoding === "ucs2") return unfinishedUtf16(bytes, 1);
  if (encoding === "utf16be") return unfinishedUtf16(bytes, 0);
  return encoding.startsWith("base64") ? bytes.length % 3 : 0;
}

function StringDecoder(encoding) {
  if (encoding && !Buffer.isEncoding(encoding))
    throw codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${encoding}`);
  this.encoding = (encoding || "utf8").toLowerCase().replace("-", "");
  this.held = Buffer.alloc(0);
}

Object.assign(StringDecoder.prototype, {
  write(piece) {
    if (typeof piece === "string") return piece;
    const bytes = Buffer.concat([
      this.held,
      new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength),
    ]);
    const end = bytes.length - unfinished(this.encoding, bytes);
    this.held = bytes.subarray(end);
    return bytes.toString(this.encoding, 0, end);
  },
  end(piece = "") {
    const text = this.write(piece) + this.held.toString(this.encoding);
    this.held = Buffer.alloc(0);
    return text;
  },
});

module.exports = { StringDecoder, unfinished };
