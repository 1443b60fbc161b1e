// Order of evaluation, and the operators whose bytecode is special.
function readsBeforeAssignment(x) {
  return x + (x = 10) + x++ + x;
}
assertEquals(readsBeforeAssignment(1), 32);

let conversions = 0;
let counted = { valueOf: () => (conversions++, 4) };
assertEquals(counted++, 4);
assertDeepEquals([counted, conversions], [5, 1]);

let big = 2n;
assertDeepEquals([big++, -big, ~big, big ** 2n], [2n, -3n, -4n, 9n]);
assertThrows(() => +big, TypeError);

function logicalAssignments(target) {
  target.a ||= 1;
  target.b &&= 2;
  target.c ??= 3;
  return target;
}
assertDeepEquals(logicalAssignments({ a: 0, b: 0, c: 0 }), { a: 1, b: 0, c: 0 });
assertDeepEquals(logicalAssignments({ a: 5, b: 5 }), { a: 5, b: 2, c: 3 });

const owner = { self() { return this; } };
assertEquals((owner?.self)(), owner);
assertEquals(owner.missing?.(assertTrue(false)).deeper, undefined);
assertEquals(delete owner.missing?.x, true);

assertEquals(typeof undeclared === "undefined", true);
assertEquals(typeof null == "object", true);
assertEquals(typeof 1 === "integer", false);
assertEquals(`${[1, 2]}${{ toString: () => "s", valueOf: () => "v" }}`, "1,2s");

const tag = (strings) => strings;
const site = () => tag`a${0}\u{`;
assertEquals(site(), site());
assertDeepEquals([site()[1], site().raw[1], Object.isFrozen(site())], [undefined, "\\u{", true]);

function classify(value) {
  switch (value) {
    case -1: return "minus";
    case 0: return "zero";
    default: value = "other";
    case 2: return value;
    case 0: return "unreachable";
    case 3: break;
  }
  return "after";
}
assertDeepEquals([-1, -0, 1, 0.5 * 4, 2.5, "2", 3, NaN].map(classify),
  ["minus", "zero", "other", 2, "other", "other", "after", "other"]);
