// Buffer, text encodings and structuredClone. The expected texts are what Node 20 gives.
const { check, codeOf, using } = require("./support/checks.cjs");

check(Buffer.from("aé€😀\ud800").toString("hex"), "61c3a9e282acf09f9880efbfbd");
check(
  ["utf16le", "latin1", "ascii", "base64", "base64url"].map((name) =>
    Buffer.from("é?>>>").toString(name),
  ),
  "[ '꧃㸿㸾', 'Ã©?>>>', 'C)?>>>', 'w6k/Pj4+', 'w6k_Pj4-' ]",
);
check(
  [
    Buffer.from("YW Jj\nZA", "base64"),
    Buffer.from("-_8=", "base64"),
    Buffer.from("41g2", "hex"),
    Buffer.from("ab", "ucs2"),
  ],
  "[\n  <Buffer 61 62 63 64>,\n  <Buffer fb ff>,\n  <Buffer 41>,\n  <Buffer 61 00 62 00>\n]",
);
check(Buffer.from([0xe2, 0x82, 0x41, 0xff, 0xf0, 0x9f, 0x98]).toString(), "\ufffdA\ufffd\ufffd");
check(
  [
    Buffer.byteLength("é😀"),
    Buffer.byteLength("YQ==", "base64"),
    Buffer.isEncoding("UTF-8"),
    Buffer.isEncoding("x"),
  ],
  "[ 6, 1, true, false ]",
);
check(
  [
    Buffer.alloc(5, "ab"),
    Buffer.alloc(2, 257),
    Buffer.alloc(4).fill("ff", 1, 3, "hex"),
    Buffer.alloc(51).toString("hex", 49),
  ],
  "[\n  <Buffer 61 62 61 62 61>,\n  <Buffer 01 01>,\n  <Buffer 00 ff ff 00>,\n  '0000'\n]",
);
check(
  using(Buffer.alloc(4), (b) => [b.write("a€é", 1), b]),
  "[ 1, <Buffer 00 61 00 00> ]",
);
check(
  using(
    Buffer.from("abc"),
    (b) => ((b.slice(1)[0] = 65), [b, b.subarray(1) instanceof Buffer, b.map((x) => x + 1)]),
  ),
  "[ <Buffer 61 41 63>, true, <Buffer 62 42 64> ]",
);
check(
  [
    Buffer.concat([Buffer.of(1), Uint8Array.of(2, 3)]),
    Buffer.concat([Buffer.of(1, 2)], 1),
    Buffer.concat([], 2),
  ],
  "[ <Buffer 01 02 03>, <Buffer 01>, <Buffer > ]",
);
check(
  using(Buffer.from("abcabc"), (b) => [
    b.indexOf("bc"),
    b.indexOf("bc", 2),
    b.indexOf(99, -2),
    b.lastIndexOf("a"),
    b.includes("x"),
  ]),
  "[ 1, 4, 5, 3, false ]",
);
check(
  [
    Buffer.compare(Buffer.of(1), Buffer.of(1, 0)),
    Buffer.of(2).compare(Buffer.of(1)),
    Buffer.of(1).equals(Buffer.of(1)),
  ],
  "[ -1, 1, true ]",
);
check(
  using(Buffer.alloc(8), (b) => [
    b.writeInt16BE(-2),
    b.writeUIntLE(0x010203, 2, 3),
    b.readInt8(1),
    b.readUInt32LE(),
    b.readIntBE(0, 6),
    b,
  ]),
  "[ 2, 5, -2, 33816319, -8539471616, <Buffer ff fe 03 02 01 00 00 00> ]",
);
check(
  using(Buffer.alloc(8), (b) => [
    b.writeDoubleBE(1.5),
    b.readBigUInt64BE(),
    b.readFloatBE(),
    b.swap32(),
  ]),
  "[ 8, 4609434218613702656n, 1.9375, <Buffer 00 00 f8 3f 00 00 00 00> ]",
);
check(JSON.stringify(Buffer.from(Buffer.of(1, 2).toJSON())), '{"type":"Buffer","data":[1,2]}');
check(
  codeOf(() => Buffer.alloc(1).readUInt16LE()),
  "ERR_BUFFER_OUT_OF_BOUNDS",
);
check(
  codeOf(() => Buffer.alloc(1).writeUInt8(256)),
  "ERR_OUT_OF_RANGE",
);
check(
  codeOf(() => Buffer.from(1)),
  "ERR_INVALID_ARG_TYPE",
);
check(
  codeOf(() => Buffer.from("a", "nope")),
  "ERR_UNKNOWN_ENCODING",
);
check([btoa("é"), atob("6Q"), codeOf(() => btoa("€"))], "[ '6Q==', 'é', 5 ]");
check(
  [new TextEncoder().encode("é😀"), new TextEncoder().encodeInto("a😀", new Uint8Array(4))],
  "[\n  Uint8Array(6) [ 195, 169, 240, 159, 152, 128 ],\n  { read: 1, written: 1 }\n]",
);
check(new TextDecoder().decode(Uint8Array.of(0xef, 0xbb, 0xbf, 0x61, 0x80)), "a\ufffd");
check(
  using(new TextDecoder(), (d) => [
    d.decode(Uint8Array.of(0xe2, 0x82), { stream: true }),
    d.decode(Uint8Array.of(0xac)),
  ]),
  "[ '', '€' ]",
);
check(
  [
    new TextDecoder("utf-16le").decode(Uint8Array.of(0x61, 0, 0, 0xd8)),
    new TextDecoder("latin1").decode(Uint8Array.of(0xe9)),
  ],
  "[ 'a\ufffd', 'é' ]",
);
check(
  codeOf(() => new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(0xff))),
  "ERR_ENCODING_INVALID_ENCODED_DATA",
);
check(
  using(new (require("string_decoder").StringDecoder)(), (d) => [
    d.write(Buffer.of(0x61, 0xc3)),
    d.end(Buffer.of(0xa9)),
  ]),
  "[ 'a', 'é' ]",
);
check(
  structuredClone({
    a: [1, , 2],
    m: new Map([[1, new Set([2])]]),
    d: new Date(0),
    r: /x/g,
    t: Int16Array.of(1),
    n: Object(1),
  }),
  "{\n  a: [ 1, <1 empty item>, 2 ],\n  m: Map(1) { 1 => Set(1) { 2 } },\n  d: 1970-01-01T00:00:00.000Z,\n  r: /x/g,\n  t: Int16Array(1) [ 1 ],\n  n: [Number: 1]\n}",
);
check(
  using(
    {},
    (o) => ((o.o = o), using(structuredClone([o, o]), ([a, b]) => [a === b, a.o === a, a === o])),
  ),
  "[ true, true, false ]",
);
check(
  using(structuredClone(new TypeError("t")), (e) => [e instanceof TypeError, e.message]),
  "[ true, 't' ]",
);
check(
  codeOf(() => structuredClone({ f() {} })),
  "25",
);
check(new TextDecoder("utf-16be").decode(Uint8Array.of(0x20, 0xac)), "€");
