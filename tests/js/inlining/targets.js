// Calls with several targets, with closures of one function, and with targets that change.

class Square {
  area() { return 4; }
}
class Circle {
  area() { return 3; }
}
class Broken {
  area() { throw new RangeError("no area"); }
}
function total(shapes) {
  let sum = 0;
  for (const shape of shapes) {
    try {
      sum += shape.area();
    } catch {
      sum += 100;
    }
  }
  return sum;
}
assertSameWhenOptimized(total, [[new Square(), new Circle(), new Broken()]]);
assertEquals(total([{ area: () => 1 }, { area: 2 }, new Circle()]), 104);
Circle.prototype.area = () => 30;
assertEquals(total([new Circle()]), 30);

const adder = (n) => (x) => x + n;
const callWith = (f, x) => f(x);
assertSameWhenOptimized(callWith, [adder(1), 1], [adder(2), 1]);
assertEquals(callWith(adder(10), 1), 11);
assertEquals(callWith(new Proxy(adder(1), { apply: () => "trapped" }), 1), "trapped");
assertThrows(() => callWith(5, 1), TypeError);

function sloppyThis() {
  return typeof this;
}
function strictThis() {
  "use strict";
  return typeof this;
}
assertSameWhenOptimized((x) => sloppyThis.call(x) + strictThis.call(x), [1], [undefined], [{}]);

function Point() {}
const make = () => new Point();
assertSameWhenOptimized(() => make() instanceof Point, []);
%OptimizeFunctionOnNextCall(make);
make();
Point.prototype = { replaced: true };
assertTrue(make().replaced);

assertSameWhenOptimized(() => Square(), []);
assertSameWhenOptimized(() => new adder(1), []);

function scaled(factor, x) {
  return this.offset + factor * x;
}
const bound = scaled.bind({ offset: 1 }, 10);
assertSameWhenOptimized((x) => bound(x) + scaled.bind({ offset: 2 })(x, x), [3], [0.5]);
