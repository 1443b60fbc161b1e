// Loops, switches, exceptions and generators give the same results once optimized.

function loops(n) {
  let total = 0;
  outer: for (let i = 0; i < n; i++) {
    let j = 0;
    while (true) {
      if (++j > i) continue outer;
      if (i + j === 9) break outer;
      do total += j; while (total % 3);
    }
  }
  return total;
}
assertSameWhenOptimized(loops, [0], [3], [20]);

function choose(x) {
  switch (x) {
    case 0: return "zero";
    case 1: case 2: x += 10;
    case 3: return x;
    case 4: case 5: case 6: case 7: break;
    default: return "other";
  }
  return "broke";
}
const cases = [0, 1, 2, 3, 4, 7, 8, -1].map((x) => [x]);
assertSameWhenOptimized(choose, ...cases);
assertSameWhenOptimized(choose, ...cases, [-0], [1.5], ["1"], [undefined], [NaN], [2 ** 32]);

function fail(x) {
  if (x % 2) throw x;
  return x;
}
function unwinding(n) {
  const log = [];
  for (let i = 0; i < n; i++) {
    try {
      try {
        const captured = i;
        log.push(() => captured);
        if (fail(i) === 4) return log.length;
        if (i === 2) continue;
      } finally {
        log.push(i);
      }
    } catch (error) {
      log.push("caught " + error);
    }
  }
  return log.map((entry) => (typeof entry === "function" ? entry() : entry));
}
assertSameWhenOptimized(unwinding, [2], [4], [9]);

function* counter(limit) {
  for (let i = 0; i < limit; i++) {
    for (let j = 0; j < 2; j++) {
      try {
        const sent = yield () => i * 10 + j;
        if (sent) limit = sent;
      } catch (error) {
        yield () => error;
      }
    }
  }
}
function drive() {
  const generator = counter(2);
  const steps = [generator.next(), generator.next(3), generator.throw("oops"), generator.next()];
  return [...steps.map((step) => step.value()), ...[...generator].map((read) => read())];
}
const interpreted = drive();
%OptimizeFunctionOnNextCall(counter);
assertDeepEquals(drive(), interpreted);

function keys(object, doomed) {
  let seen = "";
  for (const key in object) {
    seen += key;
    if (doomed) delete object[doomed];
  }
  return seen;
}
assertSameWhenOptimized(() => keys({ a: 1, b: 2 }) + keys([7, 8]) + keys(null), []);
assertEquals(keys({ a: 1, b: 2, c: 3 }, "b"), "ac");

function tooEarly(read) {
  const peek = () => late;
  if (read) peek();
  const late = 1;
  return peek();
}
assertSameWhenOptimized(tooEarly, [false], [true], [true]);

// The loop has never run, but resuming could enter it, with no context saved yet.
function makeLister(finish) {
  return function* (object) {
    if (object.a) {
      object.b;
      for (const key in object) [yield key].length;
      finish();
    }
    return () => object;
  };
}
const listKeys = makeLister(() => {});
for (let i = 0; i < 3; i++) [...listKeys({})];
%OptimizeFunctionOnNextCall(listKeys);
assertDeepEquals([[...listKeys({})], [...listKeys({ a: 1 })]], [[], ["a"]]);
