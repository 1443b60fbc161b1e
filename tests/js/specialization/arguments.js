// Arguments objects that optimized code does without, until it deoptimizes.

function list() {
  return Array.prototype.slice.call(arguments);
}

const readers = [
  function () { let sum = 0; for (let i = 0; i < arguments.length; i++) sum += arguments[i]; return sum; },
  function (a) { return [a + 1, arguments[1], arguments[a], arguments.length]; },
  function (a) { a += 1; return [arguments[0], arguments.length, list.apply(null, arguments)]; },
  function (a) { "use strict"; a += 1; return list.apply(null, arguments); },
  function (a) { a = 5; return [arguments[0], list.apply(null, arguments)]; },
  function (a) { const sum = a + 1; return [sum, list.apply(this, arguments), arguments[0]]; },
  function (a) { const alias = arguments; alias[0] = a + 1; return [a, alias === arguments]; },
  (a, ...rest) => { for (const x of rest) a += x; return [a, rest.length, rest[0]]; },
  (...all) => [all[0] + 1, list(...all), new Array(...all).length, list(0, ...all)],
  (a, b, ...rest) => [a + 1, list(...rest)],
];
const unusual = [[], [1], [-1, 2], ["length", 2, 3], [0.5, 2, 3, 4, 5]];

for (const reader of readers) {
  const expected = unusual.map((inputs) => outcomeOf(() => reader(...inputs)));
  // Fresh copies, without the feedback from above: one on its own, and one inlined.
  const alone = eval(`(${reader})`);
  assertSameWhenOptimized(alone, [1, 2, 3]);
  unusual.forEach((inputs, i) => {
    %OptimizeFunctionOnNextCall(alone);
    assertDeepEquals(outcomeOf(() => alone(...inputs)), expected[i], String(reader));
  });
  const caller = eval(`const inlined = ${reader}; (a) => inlined(a, 2, 3)`);
  assertSameWhenOptimized(caller, [1]);
  assertDeepEquals(outcomeOf(() => caller("length")), expected[3], String(reader));
}
