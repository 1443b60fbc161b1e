// Deoptimizing inside an inlined body rebuilds every frame around it.

let trip = () => {};
function maybeDeoptimize() {
  trip();
}
%NeverOptimizeFunction(maybeDeoptimize);

// `run` is called with small integers, then with a string (an eager deoptimization), and once more
// while a callee throws its code away (a lazy one).
function check(run, expected) {
  for (const lazily of [false, true]) {
    trip = () => {};
    for (let i = 0; i < 3; i++) run(1);
    %OptimizeFunctionOnNextCall(run);
    assertDeepEquals(run(1), expected(1));
    if (lazily) trip = () => %DeoptimizeFunction(run);
    const input = lazily ? 1 : "s";
    assertDeepEquals(run(input), expected(input));
  }
}

function next(x) {
  maybeDeoptimize();
  return x + 1;
}
check((x) => [next(next(x)), x], (x) => [x + 1 + 1, x]);

function Box(x) {
  this.value = next(x);
  return 7;
}
check((x) => new Box(x).value, (x) => x + 1);

function Substitute(x) {
  return { other: next(x) };
}
check((x) => new Substitute(x).other, (x) => x + 1);

class Base {
  constructor(x) {
    this.stored = next(x);
    this.made = new.target.name;
  }
  get more() {
    return next(this.stored);
  }
  set more(x) {
    this.stored = next(x);
  }
}
class Middle extends Base {}
class Derived extends Middle {
  #own = 5;
  constructor(x) {
    super(x);
    this.#own += x;
  }
  get more() {
    return super.more + ":" + this.#own;
  }
}
check((x) => new Derived(x).more + new Derived(x).made, (x) => `${x + 1 + 1}:${5 + x}Derived`);

const base = new Base(0);
check((x) => [(base.more = x), base.stored], (x) => [x, x + 1]);

function count() {
  return next(arguments[0]) + ":" + arguments.length;
}
function pass() {
  return count.apply(null, arguments);
}
check((x) => pass(x, 2, 3) + count.call(null, x), (x) => `${x + 1}:3${x + 1}:1`);

function rest(first, ...others) {
  return [next(first), others];
}
check((x) => rest(x, x, 3), (x) => [x + 1, [x, 3]]);

function aliased(a) {
  arguments[0] = next(a);
  return a;
}
check((x) => aliased(x), (x) => x + 1);

function thrower(x) {
  throw next(x);
}
check(
  (x) => {
    try {
      return new Box(thrower(x));
    } catch (error) {
      return error;
    }
  },
  (x) => x + 1,
);

check((x) => [x, x].map((item, i) => next(item) + i), (x) => [x + 1 + 0, x + 1 + 1]);
check((x) => [1, x, 1].reduce((sum, item) => sum + next(item), 0), (x) => 2 + (x + 1) + 2);
check((x) => [0, x, 2].filter((item) => next(item) !== 1), (x) => [x, 2]);
check((x) => [0, x, 2].find((item) => next(item) !== 1), (x) => x);
