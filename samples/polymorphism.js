// One call site with two targets, which are both inlined, and one with six, which is megamorphic.
const few = [function double(x) { return x * 2; }, function halve(x) { return x >> 1; }];
const many = [
  function a(x) { return x + 1; },
  function b(x) { return x + 2; },
  function c(x) { return x + 3; },
  function d(x) { return x + 4; },
  function e(x) { return x + 5; },
  function f(x) { return x + 6; },
];

function dispatch(_, i) {
  const scale = few[i % 4 === 0 ? 1 : 0];
  const shift = many[i % many.length];
  return shift(scale(i));
}

console.log(Array.from({ length: 5000 }, dispatch).at(-1));
