// A function's body is parsed again on its first call. It must see the scopes that it saw at first.
function outer(a, b = () => a) {
  var a = "body";
  let late;
  function early() {
    return constant;
  }
  assertThrows(early, ReferenceError);
  const constant = 1;
  const write = () => () => (late = "written");
  write()();
  return [a, b(), early(), late];
}
assertDeepEquals(outer("parameter"), ["body", "parameter", 1, "written"]);

function withEval(x) {
  var hidden = 2;
  return function middle() {
    return () => eval("[x, hidden, typeof middle, arguments.length, this.tag]");
  };
}
assertDeepEquals(withEval(1).call({ tag: "t" }, 0)(), [1, 2, "function", 1, "t"]);

function makeClass() {
  return class extends Array {
    #secret = () => super.at(0);
    static read = (instance) => instance.#secret();
    constructor(first) {
      (() => super(first, 0))();
    }
  };
}
const Class = makeClass();
assertEquals(Class.read(new Class("first")), "first");

// Parameters are first read as an expression.
const nested = (f = (g = (h = 3) => h) => g()) => f();
assertEquals(nested(), 3);

function aliasing(a) {
  (() => a++)();
  return arguments[0];
}
assertEquals(aliasing(1), 2);

function hoisting() {
  const before = inBlock;
  {
    function inBlock() {}
  }
  return [before, typeof inBlock];
}
assertDeepEquals(hoisting(), [undefined, "function"]);

assertEquals(eval("\uFEFF'ωide'\r\n  .length <!-- a comment"), 4);
assertThrows(() => eval("function neverCalled() { let a; var a; }"), SyntaxError);
assertThrows(() => eval("(".repeat(100000)), RangeError);
assertEquals(eval("var one = 1; one" + " + one".repeat(5000)), 5001);
