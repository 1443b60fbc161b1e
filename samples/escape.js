// Escape analysis. The point in `distance` never leaves the function, so it is never allocated.
// The one in `remember` is stored, and is.
const point = (x, y) => ({ x, y });
let last;

function distance(_, i) {
  const offset = point(i, i + 1);
  return Math.abs(offset.x) + Math.abs(offset.y);
}

function remember(_, i) {
  last = point(i, i + 1);
}

const distances = Array.from({ length: 5000 }, distance);
Array.from({ length: 5000 }, remember);
console.log(distances.at(-1), last);
