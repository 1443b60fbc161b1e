// An estimate that misleads. Counts belong to a function, not to the path that reached it, so both
// copies of `repeat` in `frame` get its average. Run with --measure to see the real numbers.
function draw(total, i) {
  return (total + i) | 0;
}

function repeat(times) {
  let total = 0;
  for (let i = 0; i < times; i++) total = draw(total, i);
  return total;
}

function frame() {
  const background = repeat(1);
  const sprites = repeat(19);
  return background + sprites;
}

// A built-in makes these calls, so that `frame` is compiled by itself.
const totals = Array.from({ length: 5000 }, frame);
console.log(totals.at(-1));
