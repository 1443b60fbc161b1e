// Leaving statements through `finally`, iterators and `using`.
let log = [];
function takeLog() {
  const taken = log.join(" ");
  log = [];
  return taken;
}

function leaves(way) {
  outer: for (let i = 0; i < 2; i++) {
    try {
      const captured = () => i;
      try {
        if (way === "break") break outer;
        if (way === "continue") continue outer;
        if (way === "return") return captured();
        throw way;
      } finally {
        log.push("inner" + i);
      }
    } catch (thrown) {
      log.push(thrown);
    } finally {
      log.push("outer" + i);
    }
  }
  return "end";
}
assertDeepEquals([leaves("break"), takeLog()], ["end", "inner0 outer0"]);
assertDeepEquals([leaves("continue"), takeLog()], ["end", "inner0 outer0 inner1 outer1"]);
assertDeepEquals([leaves("return"), takeLog()], [0, "inner0 outer0"]);
assertDeepEquals([leaves("x"), takeLog()], ["end", "inner0 x outer0 inner1 x outer1"]);

function watched(length, onClose = () => ({})) {
  return {
    [Symbol.iterator]() { return this; },
    next: () => (log.push("next"), { done: length-- <= 0, value: length }),
    return: () => (log.push("close"), onClose()),
  };
}
const failToClose = () => { throw new RangeError(); };

for (const _ of watched(1));
assertEquals(takeLog(), "next next");
for (const _ of watched(5)) break;
assertEquals(takeLog(), "next close");
assertThrows(() => { for (const _ of watched(5, failToClose)) return; }, RangeError);
assertThrows(() => { for (const _ of watched(5, failToClose)) null.x; }, TypeError);
assertEquals(takeLog(), "next close next close");

{ const [a, , b] = watched(5); assertDeepEquals([a, b, takeLog()], [4, 2, "next next next close"]); }
{ const [a, b = 7, ...c] = watched(1); assertDeepEquals([a, b, c, takeLog()], [0, 7, [], "next next"]); }
assertThrows(() => { [null.x] = watched(5, failToClose); }, TypeError);
assertEquals(takeLog(), "next close");

const growing = [1];
for (const item of growing) if (item < 4) growing.push(item + 1);
assertDeepEquals(growing, [1, 2, 3, 4]);

const { a, ["b"]: { c } = { c: 2 }, ...others } = { a: 1, d: 3 };
assertDeepEquals([a, c, others], [1, 2, { d: 3 }]);

const resource = (name, fails) => ({ [Symbol.dispose]() { log.push(name); if (fails) throw name; } });
const suppressed = assertThrows(() => {
  using first = resource("first"), nothing = null, second = resource("second", true);
  throw "body";
}, SuppressedError);
assertDeepEquals([suppressed.error, suppressed.suppressed, takeLog()], ["second", "body", "second first"]);

const messageOf = (action) => assertThrows(action, TypeError).message;
assertEquals(messageOf(() => { const { x } = others.absent; }),
  "Cannot destructure property 'x' of 'others.absent' as it is undefined.");
assertEquals(messageOf(() => { for (const [x] of new Set([7])); }), "7 is not iterable");
assertEquals(messageOf(() => { for (const x of others); }), "others is not iterable");

// From here on, arrays must be iterated through the protocol.
const sum = (list) => { let total = 0; for (const item of list) total += item; return total; };
assertEquals(sum([1, 2]), 3);
Array.prototype[Symbol.iterator] = function* () { yield 10; };
assertEquals(sum([1, 2]), 10);
assertEquals(Math.max(...[1, 2]), 10);
