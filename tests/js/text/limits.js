// Modes: plain
// What is too deep or too large throws, and what is merely large takes linear time.
assertThrows(() => new RegExp("(".repeat(1e5) + ")".repeat(1e5)), SyntaxError);
assertThrows(() => new RegExp("[".repeat(1e5) + "]".repeat(1e5), "v"), SyntaxError);
assertThrows(() => /(?:){2000000000}/.test(""), RangeError);
assertThrows(() => JSON.parse("[".repeat(1e6) + "]".repeat(1e6)), RangeError);
assertThrows(
  () =>
    JSON.stringify({
      toJSON: function deeper() {
        return [{ toJSON: deeper }];
      },
    }),
  RangeError,
);
assertThrows(() => JSON.stringify(new Array(2 ** 31)), RangeError);
assertThrows(() => "ab".repeat(2 ** 28), RangeError);
assertThrows(() => "".padEnd(2 ** 40), RangeError);
assertThrows(() => 1n << (1n << 40n), RangeError);
assertThrows(() => 3n ** (1n << 40n), RangeError);
assertThrows(() => BigInt.asUintN(2 ** 40, -1n), RangeError);
assertEquals((-1n) ** ((1n << 70n) + 1n), -1n);

const long = "a".repeat(2e6);
assertEquals(/^(?:a|ab)*$/.test(long), true);
assertEquals(/\w+@/.test(long), false);
assertEquals(long.indexOf(`${"a".repeat(1e5)}ba`), -1);
assertEquals(long.replaceAll("a", "").length, 0);
