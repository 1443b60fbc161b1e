// Numbers, strings, patterns, JSON and dates at their edges. The expected texts are what Node 20 gives.
const { check, messageOf } = require("../node/support/checks.cjs");

check(
  [
    (0.1).toString(2),
    (255.5).toString(16),
    (-1 / 3).toString(3),
    (2 ** 70).toString(32),
    (0.5).toString(36),
  ],
  "[\n  '0.0001100110011001100110011001100110011001100110011001101',\n  'ff.8',\n  '-0.1',\n  '100000000000000',\n  '0.i'\n]",
);
check(
  [
    (2.5).toFixed(),
    (-1e-7).toFixed(2),
    (1e21).toFixed(2),
    (1.45).toPrecision(2),
    (123456).toPrecision(2),
    (0).toExponential(2),
    (-0).toFixed(1),
  ],
  "[\n  '3',      '-0.00',\n  '1e+21',  '1.4',\n  '1.2e+5', '0.00e+0',\n  '0.0'\n]",
);
check(
  [
    Number(" 0x1f\n"),
    Number("1e1000"),
    Number("1_0"),
    Number("-.5e-1"),
    Number("0b"),
    Number(`${2 ** 53}.${"0".repeat(900)}1`),
  ],
  "[ 31, Infinity, NaN, -0.05, NaN, 9007199254740992 ]",
);
check(
  [
    parseInt("  -0x1g"),
    parseInt(1e21),
    parseInt(0.0000005),
    parseInt("z", 36),
    parseFloat("1e+"),
    parseFloat("-Infinityx"),
    parseInt("20000000000001" + "1", 16),
  ],
  "[ -1, 1, 5, 35, 1, -Infinity, 144115188075855900 ]",
);
check(
  [
    Math.round(-0.5),
    Math.round(0.49999999999999994),
    Math.cbrt(27),
    Math.hypot(3e300, 4e300),
    5e-324 % 1,
    -6 % 3,
    (2 ** 63) | 0,
  ],
  "[\n      -0,      0,\n       3, 5e+300,\n  5e-324,     -0,\n       0\n]",
);
check(
  [
    2n ** 64n * -(2n ** 64n),
    -7n / 2n,
    -7n % 2n,
    -5n >> 200n,
    1n << -1n,
    ~(2n ** 127n),
    BigInt.asIntN(65, 2n ** 64n),
    BigInt.asUintN(70, -1n),
  ],
  "[\n  -340282366920938463463374607431768211456n,\n  -3n,\n  -1n,\n  -1n,\n  0n,\n  -170141183460469231731687303715884105729n,\n  -18446744073709551616n,\n  1180591620717411303423n\n]",
);
check(
  [
    Number(2n ** 200n + 2n ** 147n + 1n),
    BigInt(1e25),
    BigInt(" 0o17 "),
    (-255n).toString(16),
    2n ** 53n + 1n > 2 ** 53,
  ],
  "[\n  1.6069380442589906e+60,\n  10000000000000000905969664n,\n  15n,\n  '-ff',\n  true\n]",
);
check(
  [
    (1234567.8915).toLocaleString(),
    (0.5).toLocaleString("de", { minimumFractionDigits: 2 }),
    (10n ** 21n).toLocaleString(),
  ],
  "[ '1,234,567.892', '0,50', '1,000,000,000,000,000,000,000' ]",
);
check(
  ["b", "a10", "A", "ä", "a2", "a"].sort((a, b) => a.localeCompare(b, "en", { numeric: true })),
  "[ 'a', 'A', 'ä', 'a2', 'a10', 'b' ]",
);
check(
  [
    "ß".toUpperCase(),
    "ΑΣ Σ".toLowerCase(),
    "ÿµ".toUpperCase(),
    "I".toLocaleLowerCase("tr"),
    "e\u0301".normalize().length,
  ],
  "[ 'SS', 'ας σ', 'ŸΜ', 'ı', 1 ]",
);
check(
  [
    "a€b€".indexOf("€", 2),
    "€ab".indexOf("ab"),
    ("a".repeat(500) + "b").indexOf("aab"),
    ("\u0161\u6100".repeat(300) + "aa").indexOf("aa"),
    "abab".lastIndexOf("ab", 1),
  ],
  "[ 3, 1, 498, 600, 0 ]",
);
check(
  [
    "abc".replace("b", "[$`|$&|$'|$$|$1]"),
    "aaa".replaceAll("", "-"),
    "a,b,,".split(",", 3),
    "ab".split(""),
    "".split(""),
  ],
  "[ 'a[a|b|c|$|$1]c', '-a-a-a-', [ 'a', 'b', '' ], [ 'a', 'b' ], [] ]",
);
check(
  [
    "ab".replace(/(?<x>a)(c)?/, "$<x>$<y>$2$01$10$3"),
    "😀😀".replace(/(?:)/gu, "-"),
    "aXb".replace(/x/i, (...all) => all.join()),
  ],
  "[ 'aaa0$3b', '-😀-😀-', 'aX,1,aXbb' ]",
);
check(
  [
    "a1b22".split(/(\d)+/),
    "ab".split(/(?:)/),
    "".split(/x/),
    "a😀".split(/(?:)/u),
    [..."a1b2".matchAll(/\d/g)].map((m) => m.index),
  ],
  "[\n  [ 'a', '1', 'b', '2', '' ],\n  [ 'a', 'b' ],\n  [ '' ],\n  [ 'a', '😀' ],\n  [ 1, 3 ]\n]",
);
check(
  /(?<y>\d{4})-(x)?/d.exec("on 2020-"),
  "[\n  '2020-',\n  '2020',\n  undefined,\n  index: 3,\n  input: 'on 2020-',\n  groups: [Object: null prototype] { y: '2020' },\n  indices: [\n    [ 3, 8 ],\n    [ 3, 7 ],\n    undefined,\n    groups: [Object: null prototype] { y: [ 3, 7 ] }\n  ]\n]",
);
check(
  (/(b)(c)/.test("abcd"),
  [RegExp.$1, RegExp.lastParen, RegExp.leftContext, RegExp["$'"], RegExp.$3]),
  "[ 'b', 'c', 'a', 'd', '' ]",
);
check(
  [
    new RegExp("/\n[/]").source,
    String(new RegExp("", "ysg")),
    messageOf(() => new RegExp("(", "g")),
  ],
  "[\n  '\\\\/\\\\n[/]',\n  '/(?:)/gsy',\n  'Invalid regular expression: /(/g: Unterminated group'\n]",
);
check(
  [
    encodeURIComponent("é😀&"),
    encodeURI("a b#"),
    decodeURI("%23%41%C3%A9"),
    escape("é€"),
    unescape("%u20AC%e9%"),
    messageOf(() => decodeURI("%C0%80")),
  ],
  "[\n  '%C3%A9%F0%9F%98%80%26',\n  'a%20b#',\n  '%23Aé',\n  '%E9%u20AC',\n  '€é%',\n  'URI malformed'\n]",
);
check(
  JSON.stringify({
    2: 0,
    a: [undefined, () => {}, NaN],
    b: undefined,
    c: '\ud800"\x1f😀',
    d: new Date(0),
    e: Object(1),
  }),
  '{"2":0,"a":[null,null,null],"c":"\\ud800\\"\\u001f😀","d":"1970-01-01T00:00:00.000Z","e":1}',
);
check(
  JSON.stringify([{ a: 1, b: { c: [] } }], ["b", "c"], "--"),
  '[\n--{\n----"b": {\n------"c": []\n----}\n--}\n]',
);
check(
  JSON.stringify({
    get a() {
      delete this.b;
      return 1;
    },
    b: 2,
    c: 3,
  }),
  '{"a":1,"c":3}',
);
check(
  JSON.parse(
    '[{"a":1,"b":2},{"a":1},{"a":1,"a":3},{"b":-0,"1":1e2},{"__proto__":0.1,"\\u0061":"\\n"}]',
  ),
  "[\n  { a: 1, b: 2 },\n  { a: 1 },\n  { a: 3 },\n  { '1': 100, b: -0 },\n  { ['__proto__']: 0.1, a: '\\n' }\n]",
);
check(
  ["", "{", "[1,]", '{"a" 1}', "01", '"\n', "1 2", "[1 2]"].map((text) =>
    messageOf(() => JSON.parse(text)),
  ),
  "[\n  'Unexpected end of JSON input',\n  \"Expected property name or '}' in JSON at position 1\",\n  `Unexpected token ']', \"[1,]\" is not valid JSON`,\n  \"Expected ':' after property name in JSON at position 5\",\n  'Unexpected number in JSON at position 1',\n  'Bad control character in string literal in JSON at position 1',\n  'Unexpected non-whitespace character after JSON at position 2',\n  \"Expected ',' or ']' after array element in JSON at position 3\"\n]",
);
check(
  [
    "2020",
    "2020-02-30",
    "2020-03-04T05:06:07.8999+01:30",
    "-000001-01-01T24:00Z",
    "2020-13-01",
    "2020-01-01T25:00Z",
  ].map(Date.parse),
  "[\n  1577836800000,\n  1583020800000,\n  1583292967899,\n  -62198668800000,\n  NaN,\n  NaN\n]",
);
check(
  [
    "Tue, 3 Mar 2020 10:00:00 GMT+0100",
    "March 3, 99 10:00 PM EST",
    "2020/3/4 UTC",
    "3/4/2020 1:2:3.4 Z (note)",
    "2020-03-04 05:06 +02:00",
    "3 of March",
  ].map(Date.parse),
  "[\n  1583226000000,\n  920516400000,\n  1583280000000,\n  1583283723400,\n  1583291160000,\n  NaN\n]",
);
check(
  [
    new Date(-1e14).toISOString(),
    new Date(8.64e15).toUTCString(),
    Date.UTC(99, 14, -3),
    new Date(NaN).setUTCFullYear(2000),
  ],
  "[\n  '-001199-02-15T14:13:20.000Z',\n  'Sat, 13 Sep 275760 00:00:00 GMT',\n  951523200000,\n  946684800000\n]",
);
check(new Date(0).toLocaleString("en-US", { timeZone: "Asia/Tokyo" }), "1/1/1970, 9:00:00 AM");
check(new Date(-5e13).toLocaleDateString("en-US", { timeZone: "UTC" }), "7/25/385");
