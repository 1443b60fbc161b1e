// A deoptimization. `area` is optimized for {width, height} and then meets {height, width}: the
// same properties in another order are another shape.
function area(box) {
  return box.width * box.height;
}

const areas = (boxes) => Array.from(boxes, area);
const many = (make) => Array.from({ length: 5000 }, make);

console.log(areas(many((_, i) => ({ width: i % 9, height: 2 }))).length);
console.log(areas(many((_, i) => ({ height: 2, width: i % 9 }))).length);
