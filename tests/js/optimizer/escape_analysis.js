// Objects that were never allocated are rebuilt when the code deoptimizes. In each function, the
// string that is passed last fails a check for an integer.
class Pair {
  constructor(first, second) {
    this.first = first;
    this.second = second;
  }
}

function nested(a, b) {
  const inner = new Pair(a * 0.5, [a, a >>> 0]);
  const outer = new Pair(inner, inner);
  const sum = b + 1;
  outer.first.first += 1;
  return `${sum} ${outer.second.first} ${inner.second[1]} ${outer.first === outer.second}`;
}
assertEquals(optimized(nested, [-1, 2])(-3, "x"), "x1 -0.5 4294967293 true");

function countInLoop(step) {
  const counter = { count: 0, odd: 0 };
  for (let i = 0; i < 5; i++) {
    if (i & 1) counter.odd++;
    counter.count += i < 3 ? 1 : step;
  }
  return counter.count + counter.odd;
}
assertEquals(optimized(countInLoop, [1])("x"), "3xx2");

function closure(a, b) {
  let captured = a;
  const bump = () => ++captured;
  bump();
  const sum = b + 1;
  return bump() + sum;
}
assertEquals(optimized(closure, [1, 2])(5, "x"), "7x1");

// The shape depends on the path.
function grown(grows, b) {
  const object = new Pair(1, 2);
  if (grows) object.third = 3;
  const sum = b + 1;
  return typeof sum === "string" ? Object.keys(object).join() : object.first;
}
assertEquals(optimized(grown, [true, 1], [false, 1])(true, "x"), "first,second,third");
assertEquals(grown(false, "x"), "first,second");

// Half way through a constructor.
function Partial(a, b) {
  this.a = a;
  this.b = b + 1;
}
assertEquals(optimized((a, b) => { const p = new Partial(a, b); return p.a + p.b; }, [1, 2])(1, "x"), "1x1");

// Two returns of an inlined function become one object after they meet.
function step(i, limit) {
  if (i < limit) return { value: [i, 0.5], done: false };
  return { value: [limit, undefined], done: true };
}
function merged(i, b) {
  const result = step(i, 3);
  const sum = b + 1;
  return `${sum} ${result.done} ${result.value[0]} ${result.value[1]}`;
}
assertEquals(optimized(merged, [1, 1], [5, 1])(7, "x"), "x1 true 3 undefined");
assertEquals(optimized(merged, [1, 1], [5, 1])(2, 1), "2 false 2 0.5");

// An object that is rebuilt keeps its kind, though later code asks for it.
function describeBox(x) {
  const box = { x };
  return x > 1 ? JSON.stringify(box) : Array.isArray(box);
}
assertEquals(optimized(describeBox, [1])(2), '{"x":2}');
