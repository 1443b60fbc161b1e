// Classes: construction, fields, private members and `super`.
class Shape {
  static #count = 0;
  static { this.ready = Shape.#count === 0; }
  #id = ++Shape.#count;
  ["la" + "bel"] = () => this.#describe();
  #describe() { return "shape " + this.#number; }
  get #number() { return this.#id; }
  set #number(id) { this.#id = id; }
  renumber(id) { this.#number = id; }
  overwrite() { this.#describe = null; }
  get sides() { return this.corners; }
  static has(object) { return #id in object; }
  static idOf(object) { return object.#id; }
}

class Square extends Shape {
  corners = 4;
  constructor(early) {
    if (early) this.corners;
    (() => super())();
  }
  get sides() { return super.sides + super["si" + "des"]; }
  mark() { super.marked = true; }
}

const square = new Square();
assertDeepEquals([Shape.ready, square.label(), square.label.name, square.sides], [true, "shape 1", "label", 8]);
square.renumber(9);
square.mark();
assertDeepEquals([Shape.idOf(square), Object.keys(square)], [9, ["label", "corners", "marked"]]);
assertDeepEquals([Shape.has(square), Shape.has(new Proxy(square, {}))], [true, false]);
assertThrows(() => Shape.idOf({}), TypeError);
assertThrows(() => square.overwrite(), TypeError);
assertThrows(() => new Square(true), ReferenceError);
assertEquals(assertThrows(() => Square(), TypeError).message,
  "Class constructor Square cannot be invoked without 'new'");

class Returns extends Object {
  constructor(result, calls) {
    while (calls--) super();
    try { return result; } catch { return {}; }
  }
}
assertEquals(new Returns(square, 0), square);
assertTrue(new Returns(undefined, 1) instanceof Returns);
assertThrows(() => new Returns(undefined, 0), ReferenceError);
assertThrows(() => new Returns(undefined, 2), ReferenceError);
assertThrows(() => new Returns(1, 1), TypeError);

class Stack extends Array {}
assertDeepEquals([new Stack(1, 2).length, new Stack(...[3]) instanceof Stack], [2, true]);

class Stamp extends function (object) { return object; } { #stamp; get #seen() {} }
const frozen = Object.freeze({});
new Stamp(frozen);
assertThrows(() => new Stamp(frozen), TypeError);
assertThrows(() => class extends (() => {}) {}, TypeError);
