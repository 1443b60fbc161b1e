// Dead zones, closures in loops, `arguments`, `with` and eval.
assertThrows(() => { early; let early; }, ReferenceError);
assertThrows(() => { const fixed = 1; fixed = 2; }, TypeError);
assertThrows(() => { for (const item of [item]); }, ReferenceError);
assertThrows(() => { for (let i = 0; i < 2; i++) { if (i) inner; let inner = i; } }, ReferenceError);

const readers = [];
for (let i = 0; i < 6; i++) {
  if (i % 2) continue;
  readers.push(() => i);
}
assertDeepEquals(readers.map((read) => read()), [0, 2, 4]);

function separateVars(a, read = () => a) {
  var a, b;
  const before = [a, b];
  a = 2;
  return [...before, read()];
}
assertDeepEquals(separateVars(1), [1, undefined, 1]);

function aliases(a, b) {
  arguments[0] = "through";
  b = "back";
  const seen = [a, arguments[1]];
  delete arguments[0];
  arguments[0] = "apart";
  return [...seen, a, arguments.length];
}
assertDeepEquals(aliases(1, 2), ["through", "back", "through", 2]);
assertDeepEquals(aliases(1), ["through", undefined, "through", 1]);
assertEquals((function (a) { "use strict"; a = 2; return arguments[0]; })(1), 1);

function insideWith(object) {
  var shadowed = "variable";
  with (object) return [shadowed, self()];
  function self() { "use strict"; return this; }
}
const holder = { shadowed: "property", self() { return this; } };
assertEquals(insideWith(holder)[0], "property");
assertEquals(insideWith(holder)[1], holder);
assertDeepEquals(insideWith({ shadowed: 1, [Symbol.unscopables]: { shadowed: true } }), ["variable", undefined]);

function addsVariable(code) {
  const local = 1;
  eval(code);
  return typeof added === "undefined" ? "none" : added;
}
assertEquals(addsVariable("var added = local + 1"), 2);
assertEquals(addsVariable("'use strict'; var added = 1"), "none");
assertEquals(addsVariable("var added = 1; delete added"), "none");
assertThrows(() => addsVariable("var local"), SyntaxError);

assertEquals(eval("1; try { 2; } finally { 3; }"), 2);
assertEquals(eval("1; for (0; false; );"), undefined);
assertEquals(eval("do { 4; break; } while (true)"), 4);
assertEquals((function () { { function hoisted() { return 5; } } return hoisted(); })(), 5);

// The same text at the same place is compiled once, but declares and evaluates anew.
const evaluate = (value) => eval("var own = [value]; () => own");
assertDeepEquals([evaluate(1), evaluate(2)].map((read) => read()), [[1], [2]]);
const template = () => eval("(strings => strings)`text`");
assertTrue(template() !== template());
