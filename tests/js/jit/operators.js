// Each operator gives the same result optimized as interpreted, on values at every edge, whichever
// of them it was trained on.
const integers = [0, 1, -1, 2, 7, -7, 31, 32, 33, 255, 65536, 46341, 2147483647, -2147483648];
const doubles = [-0, 0.5, -1.5, 2147483648, -2147483649, 4294967295, 2 ** 53, 2 ** 63, 1e30, NaN];
const others = [Infinity, -Infinity, true, false, null, undefined, "", "3", "a", 5n, {}];
const everything = [...integers, ...doubles, ...others];

const expressions = [
  ..."+ - * / % & | ^ << >> >>> < <= > >= == === !==".split(" ").map((sign) => `a ${sign} b`),
  ..."+ - * / %".split(" ").map((sign) => `(a ${sign} b) | 0`),
  ..."min max imul pow".split(" ").map((name) => `Math.${name}(a, b)`),
  ..."abs floor ceil round trunc sqrt fround clz32".split(" ").map((name) => `Math.${name}(a)`),
  "((a >>> 0) / (b >>> 0)) >>> 0",
  "((a >>> 0) % (b >>> 0)) >>> 0",
  "(a >>> b) | (a << (32 - b))",
  "(a + (b << 2)) | 0",
  "(a & 4) === 0 ? a : b",
  "a < b ? a : b",
  "a / 7 | 0",
  "a % 8",
  "a * -3",
  "5 - a",
  "-a",
  "!a",
  "a ? 1.5 : b",
];

function attempt(action, a, b) {
  try {
    return action(a, b);
  } catch (error) {
    return error.name;
  }
}

function train(expression, samples) {
  const optimized = new Function("a", "b", `return ${expression}`);
  for (const [a, b] of samples) attempt(optimized, a, b);
  return optimized;
}

const trainings = [
  [[6, 3]],
  [[6.5, 3.25], [6, 3]],
  [[true, undefined], [1.5, null], [6, 3]],
];

for (const expression of expressions) {
  const reference = new Function("a", "b", `return ${expression}`);
  %NeverOptimizeFunction(reference);
  for (const samples of trainings) {
    const optimized = train(expression, samples);
    everything.forEach((a, row) => {
      if (row % 4 === 0) %OptimizeFunctionOnNextCall(optimized);
      for (const b of row < integers.length ? integers : everything)
        if (!Object.is(attempt(optimized, a, b), attempt(reference, a, b)))
          assertEquals(attempt(optimized, a, b), attempt(reference, a, b), `${expression}: ${a}, ${b}`);
    });
  }
}
