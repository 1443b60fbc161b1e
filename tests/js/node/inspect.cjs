// util.inspect, util.format and the console. The expected texts are what Node 20 gives.
const { format, inspect } = require("util");
const { captured, check } = require("./support/checks.cjs");

check(
  inspect([1, -0, 2n, "a'b", Symbol("s"), null, undefined, true]),
  '[ 1, -0, 2n, "a\'b", Symbol(s), null, undefined, true ]',
);
check(
  inspect({ a: { b: { c: { d: 1 } } }, "x-y": [[[[]]], [[[1]]]], [Symbol("k")]: 1 }),
  "{\n  a: { b: { c: [Object] } },\n  'x-y': [ [ [Array] ], [ [Array] ] ],\n  [Symbol(k)]: 1\n}",
);
check(inspect([, 1, , , 2, ,]), "[ <1 empty item>, 1, <2 empty items>, 2, <1 empty item> ]");
check(inspect(Object.assign([1, 2], { extra: true })), "[ 1, 2, extra: true ]");
check(
  inspect(Array.from({ length: 30 }, (_, i) => i * 37)),
  "[\n    0,  37,  74, 111,  148,  185,\n  222, 259, 296, 333,  370,  407,\n  444, 481, 518, 555,  592,  629,\n  666, 703, 740, 777,  814,  851,\n  888, 925, 962, 999, 1036, 1073\n]",
);
check(
  inspect(Array.from({ length: 120 }, (_, i) => i % 10)),
  "[\n  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1,\n  2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3,\n  4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5,\n  6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7,\n  8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9,\n  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1,\n  2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3,\n  4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5,\n  6, 7, 8, 9,\n  ... 20 more items\n]",
);
check(
  inspect("abcdefghij".split("").map((c, i) => c.repeat(i + 1))),
  "[\n  'a',         'bb',\n  'ccc',       'dddd',\n  'eeeee',     'ffffff',\n  'ggggggg',   'hhhhhhhh',\n  'iiiiiiiii', 'jjjjjjjjjj'\n]",
);
check(
  inspect(
    new Map([
      ["a", { b: 1 }],
      [{}, new Set([1, 2])],
    ]),
  ),
  "Map(2) { 'a' => { b: 1 }, {} => Set(2) { 1, 2 } }",
);
check(
  inspect([new Map(), new Set(), new WeakMap(), new WeakSet()]),
  "[\n  Map(0) {},\n  Set(0) {},\n  WeakMap { <items unknown> },\n  WeakSet { <items unknown> }\n]",
);
check(
  inspect([new Map([[1, 2]]).keys(), new Map([[1, 2]]).entries(), new Set([1]).values()]),
  "[\n  [Map Iterator] { 1 },\n  [Map Entries] { [ 1, 2 ] },\n  [Set Iterator] { 1 }\n]",
);
check(
  inspect([class A {}, class B extends Map {}, function f() {}, () => {}, async function* g() {}]),
  "[\n  [class A],\n  [class B extends Map],\n  [Function: f],\n  [Function (anonymous)],\n  [AsyncGeneratorFunction: g]\n]",
);
check(inspect(Object.assign(function f() {}, { a: 1 })), "[Function: f] { a: 1 }");
check(
  inspect([
    new (class Point {
      x = 1;
      #hidden = 2;
    })(),
    Object.create(null),
    Object.create(Object.create(null)),
  ]),
  "[\n  Point { x: 1 },\n  [Object: null prototype] {},\n  Object <[Object: null prototype] {}> {}\n]",
);
check(
  inspect([new Number(-0), new String("ab"), new Boolean(true), Object(1n), Object(Symbol("s"))]),
  "[\n  [Number: -0],\n  [String: 'ab'],\n  [Boolean: true],\n  [BigInt: 1n],\n  [Symbol: Symbol(s)]\n]",
);
check(
  inspect([new Date(0), new Date(NaN), /a\/b/gi, Object.assign(/x/, { y: 1 })]),
  "[ 1970-01-01T00:00:00.000Z, Invalid Date, /a\\/b/gi, /x/ { y: 1 } ]",
);
check(
  inspect([new Uint8Array(3), new Float64Array([0.5]), new ArrayBuffer(2), Buffer.from("hi")]),
  "[\n  Uint8Array(3) [ 0, 0, 0 ],\n  Float64Array(1) [ 0.5 ],\n  ArrayBuffer { [Uint8Contents]: <00 00>, byteLength: 2 },\n  <Buffer 68 69>\n]",
);
check(
  inspect(new DataView(new ArrayBuffer(2))),
  "DataView {\n  byteLength: 2,\n  byteOffset: 0,\n  buffer: ArrayBuffer { [Uint8Contents]: <00 00>, byteLength: 2 }\n}",
);
check(
  inspect([Promise.resolve({ a: 1 }), new Promise(() => {})]),
  "[ Promise { { a: 1 } }, Promise { <pending> } ]",
);
check(
  inspect({
    get a() {
      return 1;
    },
    set b(x) {},
    get c() {
      return 1;
    },
    set c(x) {},
  }),
  "{ a: [Getter], b: [Setter], c: [Getter/Setter] }",
);
check(
  inspect(((o) => (o.self = { o, list: [o] }))({})),
  "<ref *1> {\n  o: { self: [Circular *1] },\n  list: [ { self: [Circular *1] } ]\n}",
);
check(
  inspect([
    (function () {
      return arguments;
    })(1, 2),
    (function* () {})(),
    Math,
    JSON,
  ]),
  "[\n  [Arguments] { '0': 1, '1': 2 },\n  Object [Generator] {},\n  Object [Math] {},\n  Object [JSON] {}\n]",
);
check(inspect({ [Symbol.toStringTag]: "T", a: 1 }), "{ a: 1, [Symbol(Symbol.toStringTag)]: 'T' }");
check(inspect(new (class List extends Array {})(2).fill(0)), "List(2) [ 0, 0 ]");
check(
  inspect({ text: "line one is long enough to matter here\n".repeat(3) }),
  "{\n  text: 'line one is long enough to matter here\\n' +\n    'line one is long enough to matter here\\n' +\n    'line one is long enough to matter here\\n'\n}",
);
check(inspect("\0\x1b\n\ud800'\"`"), "'\\x00\\x1B\\n\\ud800\\'\"`'");
check(
  inspect({ first: "a".repeat(30), second: "b".repeat(30), third: "c".repeat(30) }),
  "{\n  first: 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa',\n  second: 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb',\n  third: 'cccccccccccccccccccccccccccccc'\n}",
);
check(
  inspect({ a: { b: { c: { d: [1] } } } }, { depth: null }),
  "{\n  a: {\n    b: { c: { d: [ 1 ] } }\n  }\n}",
);
check(
  inspect({ b: [1], a: {} }, { compact: false, sorted: true }),
  "{\n  a: {},\n  b: [\n    1\n  ]\n}",
);
check(
  inspect({ a: [1, "x", null] }, { colors: true }),
  "{ a: [ \u001b[33m1\u001b[39m, \u001b[32m'x'\u001b[39m, \u001b[1mnull\u001b[22m ] }",
);
check(inspect([1], { showHidden: true }), "[ 1, [length]: 1 ]");
check(inspect({ a: { [inspect.custom]: (depth) => `depth ${depth}` } }), "{ a: depth 1 }");
check(
  inspect(
    new Proxy(
      { a: 1 },
      {
        ownKeys() {
          throw new Error("trapped");
        },
      },
    ),
  ),
  "{ a: 1 }",
);
check(
  inspect(
    Object.assign(new RangeError("far", { cause: 1 }), { stack: "RangeError: far", code: 7 }),
  ),
  "[RangeError: far] { code: 7, [cause]: 1 }",
);
check(
  inspect({
    inner: Object.assign(new (class Mine extends Error {})("m"), {
      stack: "Error: m\n    at f (a.js:1:1)",
    }),
  }),
  "{\n  inner: Mine [Error]: m\n      at f (a.js:1:1)\n}",
);
check(
  format("%s|%d|%i|%f|%j|%O|%c|%%|%x", "a", "4.5", 4.5, "1.5x", { a: 1 }, [1], "red", "rest", {
    b: 2,
  }),
  'a|4.5|4|1.5|{"a":1}|[ 1 ]||%|%x rest { b: 2 }',
);
check(
  format(
    "%s %s %s %s",
    -0,
    1n,
    { a: { b: 1 } },
    new (class {
      toString() {
        return "own";
      }
    })(),
  ),
  "-0 1n { a: [Object] } own",
);
check(format("%s and %s", "one"), "one and %s");
check(format(1, "a", [2]), "1 a [ 2 ]");
check(
  captured(
    (out) => (out.group("g"), out.log("a\nb", { c: 1 }), out.groupEnd(), out.count(), out.count()),
  ),
  "g\n  a\n  b { c: 1 }\ndefault: 1\ndefault: 2\n",
);
check(
  captured((out) => out.table([{ a: 1, b: "x" }, { b: [1], c: null }, 5])),
  "┌─────────┬───┬───────┬──────┬────────┐\n│ (index) │ a │ b     │ c    │ Values │\n├─────────┼───┼───────┼──────┼────────┤\n│ 0       │ 1 │ 'x'   │      │        │\n│ 1       │   │ [ 1 ] │ null │        │\n│ 2       │   │       │      │ 5      │\n└─────────┴───┴───────┴──────┴────────┘\n",
);
check(
  captured((out) => out.table(new Map([["k", 1]]))),
  "┌───────────────────┬─────┬────────┐\n│ (iteration index) │ Key │ Values │\n├───────────────────┼─────┼────────┤\n│ 0                 │ 'k' │ 1      │\n└───────────────────┴─────┴────────┘\n",
);
check(Object.assign(new Error("made"), { name: "Renamed" }).stack.split("\n")[0], "Renamed: made");
