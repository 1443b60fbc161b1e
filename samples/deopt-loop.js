// A loop of deoptimizations. Each batch brings a new shape, so `price` is optimized and thrown away
// again and again, until the access is megamorphic.
function price(item) {
  return item.cents / 100;
}

for (const extra of ["colour", "size", "weight", "brand", "origin", "rating"]) {
  const batch = Array.from({ length: 20000 }, (_, i) => ({ [extra]: 1, cents: i + 0.5 }));
  console.log(extra, Array.from(batch, price).length);
}
