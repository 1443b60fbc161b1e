// Integer arithmetic at its edges, in code that has only seen small integers.
const MAX = 2147483647, MIN = -2147483648;

assertEquals(optimized((a, b) => a + b, [1, 2])(MAX, 1), 2147483648);
assertEquals(optimized((a, b) => a - b, [1, 2])(MIN, 1), -2147483649);
assertEquals(optimized((a, b) => (a + b) | 0, [1, 2])(MAX, 1), MIN);
assertEquals(optimized((a, b) => (a + b + b) >>> 0, [1, 2])(MAX, MAX), 2147483645);
assertEquals(optimized((a, b) => (a * b) | 0, [3, 2])(MAX, MAX), 0);
assertEquals(optimized((a, b) => a * b, [3, 2])(0, -1), -0);
assertEquals(optimized((a) => Object.is(a * 0, -0), [3])(-1), true);
assertEquals(optimized((a) => 1 / (a * 0), [3])(-1), -Infinity);
assertEquals(optimized((a) => -a, [3])(0), -0);
assertEquals(optimized((a) => -a, [3])(MIN), 2147483648);
assertEquals(optimized((a, b) => a / b, [6, 2])(7, 2), 3.5);
assertEquals(optimized((a, b) => a / b, [6, 2])(0, -2), -0);
assertEquals(optimized((a, b) => a / b, [6, 2])(MIN, -1), 2147483648);
assertEquals(optimized((a, b) => a % b, [7, 2])(-4, 2), -0);
assertEquals(optimized((a, b) => a % b, [7, 2])(7, 0), NaN);
assertEquals(optimized((a, b) => a % b, [7, 2])(MIN, -1), -0);
assertEquals(optimized((a, b) => (a / b) | 0, [7, 2])(7, 0), 0);
assertEquals(optimized((a, b) => (a / b) | 0, [7, 2])(MIN, -1), MIN);
assertEquals(optimized((a) => Math.abs(a | 0), [-3])(MIN), 2147483648);
assertEquals(optimized((a) => a >>> 0, [3])(-1), 4294967295);
assertEquals(optimized((a, b) => a >>> 0 < (b | 0), [3, 4])(-1, 5), false);
assertEquals(optimized((a, b) => a >>> 0 === (b | 0), [3, 4])(-1, -1), false);
assertEquals(optimized((a, n) => (a << n) | (a >>> (32 - n)), [3, 4])(-2, 0), -2);

// An unsigned value and a wide sum are rebuilt exactly when a later check fails.
assertEquals(optimized((a, b) => (a >>> 0) + b, [-1, 4])(-1, "!"), "4294967295!");
assertEquals(optimized((a, b) => a + a + b, [MAX, 4])(MAX, "!"), "4294967294!");

// Division by a constant is done by multiplying.
for (const divisor of [2, 3, 7, 10, 641, 1024, 65537, 1000000007, MAX]) {
  const both = optimized(Function("a", `return [(a / ${divisor}) | 0, (a % ${divisor}) | 0]`), [-1]);
  for (const a of [0, 1, -1, divisor - 1, divisor, -divisor, 1 - divisor, MAX, MAX - 1, MIN, MIN + 1]) {
    const exact = [BigInt(a) / BigInt(divisor), BigInt(a) % BigInt(divisor)];
    assertDeepEquals(both(a), exact.map(Number));
  }
}

// A counter may run up to the largest int32 and past it.
function lastCount(from, to) {
  let i = from;
  while (i <= to) i++;
  return i;
}
assertEquals(optimized(lastCount, [0, 3])(MAX - 2, MAX), 2147483648);

// A constant divisor keeps the checks for a fraction and for -0.
for (const divisor of [2, 3]) {
  assertEquals(optimized(Function("a", `return a / ${divisor}`), [6])(-6), -6 / divisor);
  assertEquals(optimized(Function("a", `return a / ${divisor}`), [6])(7), 7 / divisor);
  assertEquals(optimized(Function("a", `return a % ${divisor}`), [7])(-7), -1);
  assertEquals(optimized(Function("a", `return a % ${divisor}`), [7])(-6), -0);
}

// Remainders of products beyond 32 bits.
const wide = optimized((a) => (a * 1048575) % 1000003, [MAX]);
for (const a of [MAX, MIN, 1000002, -1000004]) assertEquals(wide(a), Number((BigInt(a) * 1048575n) % 1000003n));
assertDeepEquals([wide(1000003), wide(-1000003), wide(0)], [0, -0, 0]);

// A loop variable that is an integer from the second iteration on may start as anything.
function scramble(hash, rounds) {
  for (let i = 0; i < rounds; i++) hash = Math.imul(hash ^ i, 16777619) >>> 0;
  return hash;
}
for (const first of [-0, 0.5, -1, 2 ** 32, NaN, undefined]) {
  const fresh = Function(`return ${scramble}`)();
  assertEquals(optimized(fresh, [2 ** 32 - 1, 3])(first, 0), first);
}
