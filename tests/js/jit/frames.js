// On-stack replacement, calls, register pressure and stack traces in optimized frames.
function nested(rows) {
  let total = 0.5, text = "";
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < 4; j++) {
      if (i === 1 && j === 2) %OptimizeOsr();
      total += i * j;
    }
    text += i;
  }
  return text + ":" + total + ":" + arguments.length;
}
assertEquals(nested(4, "extra"), "0123:36.5:2");

function hot(f, ...args) {
  const expected = f(...args);
  f(...args);
  %OptimizeFunctionOnNextCall(f);
  assertDeepEquals(f(...args), expected, f.name);
  return expected;
}

function optional(a, b, c) {
  return [a, b, c];
}
hot(optional, 1, 2, 3);
assertDeepEquals(optional(1), [1, undefined, undefined]);
assertDeepEquals(optional(1, 2, 3, 4), [1, 2, 3]);

// More live values than registers, rotated through phis and kept across a call.
function opaque(value) {
  return value;
}
%NeverOptimizeFunction(opaque);
for (const [start, step] of [["1", "| 0"], ["0.25", "* 0.5"]]) {
  const names = Array.from({ length: 24 }, (_, i) => "v" + i);
  const rotation = names.map((name, i) => `${name} = ${names[i + 1] ?? "first"};`).join("");
  const body = `let ${names.map((name, i) => `${name} = ${start} + ${i} * n`)};
    for (let i = 0; i < n; i++) {
      const first = (v0 + v7) ${step};
      ${rotation}
      if (i % 3 === 0) v5 = opaque(v5) + 1;
    }
    return [${names}];`;
  hot(new Function("n", "opaque", body), 10, opaque);
}

function dispatch(code) {
  switch (code) {
    case -2: return "a";
    case 0: return "b";
    case 1: return "c";
    case 2: return "d";
    case 4: return "e";
    case 1000: return "f";
    case 2147483647: return "g";
    default: return "-";
  }
}
%NeverOptimizeFunction(hot);
const codes = [-2147483648, -3, -2, -1, 0, 1, 2, 3, 4, 5, 1000, 2147483647];
assertEquals(hot(() => codes.map(dispatch).join("")), "--a-bcd-e-fg");
%OptimizeFunctionOnNextCall(dispatch);
assertEquals(codes.map(dispatch).join(""), "--a-bcd-e-fg");

// Enough cases for a jump table, which starts below zero and has gaps.
const cases = Array.from({ length: 20 }, (_, i) => `case ${3 * i - 9}: return ${i};`).join("");
const viaTable = new Function("code", `switch (code) { ${cases} } return -1;`);
const around = Array.from({ length: 70 }, (_, i) => i - 14).concat(codes);
const viaInterpreter = around.map(viaTable);
%OptimizeFunctionOnNextCall(viaTable);
assertDeepEquals(around.map(viaTable), viaInterpreter);

function capture() {
  return opaque(new Error("here")).stack;
}
function inlinedCaller() {
  return capture();
}
function optimizedCaller() {
  return inlinedCaller().match(/at \w+/g).slice(0, 3);
}
assertDeepEquals(hot(optimizedCaller), ["at capture", "at inlinedCaller", "at optimizedCaller"]);

function recurse(depth) {
  return depth ? recurse(depth - 1) + 1 : 0;
}
assertEquals(hot(recurse, 10), 10);
assertThrows(() => recurse(-1), RangeError);
assertEquals(recurse(100), 100);

function callIt(f) {
  return f(1);
}
for (const f of [Math.abs, (x) => x, (x) => +x, (x) => x * x, Number, (x) => x | 0]) hot(callIt, f);
assertEquals(callIt(new Proxy(Math.abs, {})), 1);
assertThrows(() => callIt(5), TypeError);
assertThrows(() => callIt({}), TypeError);

// Entering a loop's optimized code at the very end of the stack must not skip the handlers around it.
let entered = 0, left = 0;
function guarded() {
  entered++;
  try {
    for (let i = 0; i < 3; i++) if (i === 0) %OptimizeOsr(); else opaque(i);
  } finally {
    left++;
  }
}
guarded();
const paddings = Array.from({ length: 32 }, (_, count) => {
  const unused = Array.from({ length: 2 * count }, (_, i) => "p" + i);
  const padding = new Function("f", ...unused, "f()");
  %NeverOptimizeFunction(padding);
  return padding;
});
function probeTheLimit() {
  try {
    probeTheLimit();
  } catch {}
  for (let i = 0; i < paddings.length && entered < 120; i++) {
    %DeoptimizeFunction(guarded);
    try {
      paddings[i](guarded);
    } catch {}
  }
}
probeTheLimit();
assertEquals(left, 120);
