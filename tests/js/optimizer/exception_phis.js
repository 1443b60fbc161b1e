// Caught values meet a thrown one in a phi, beside a variable that changes on the way.
let total = 0;
function decrementAndThrow(a, b) {
  let d = 1;
  try {
    try {
      if (b ^ -1) throw a--;
    } finally {
      total++;
    }
  } catch {
    d = a;
  }
  return [a, d];
}
assertSameWhenOptimized(decrementAndThrow, [-1, 4], [0.5, "3"], [[], null], [2, -1], [undefined, 0.5]);
