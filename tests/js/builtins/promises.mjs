// The shortcuts for untouched promises take as many turns as the specification's steps do.
import "../harness.js";

async function turnsUntilSettled(promise) {
  let turns = 0;
  let isSettled = false;
  promise.then(() => (isSettled = true), () => (isSettled = true));
  for (; !isSettled; turns++) await null;
  return turns;
}

class Derived extends Promise {}
for (const Type of [Promise, Derived]) {
  assertEquals(await turnsUntilSettled(Type.resolve(1)), 1);
  assertEquals(await turnsUntilSettled(new Type((resolve) => resolve(Type.resolve(1)))), 3);
  assertEquals(await turnsUntilSettled(Type.all([1, Type.resolve(2)])), 2);
  assertEquals(await turnsUntilSettled(Type.reject(1).finally(() => {})), 4);
  assertDeepEquals(await Type.any([Type.reject(1), Type.reject(2)]).catch((error) => error.errors), [1, 2]);
}

assertDeepEquals(await Array.fromAsync([Promise.resolve(1), 2], async (x) => x * 2), [2, 4]);
