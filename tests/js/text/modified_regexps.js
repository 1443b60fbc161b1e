// The direct paths of RegExp must give way as soon as a program can tell the difference.
const { prototype } = RegExp;

function whileReplaced(object, key, descriptor, action) {
  const original = Object.getOwnPropertyDescriptor(object, key);
  Object.defineProperty(object, key, descriptor);
  action();
  Object.defineProperty(object, key, original);
}

// More rounds than it takes for a property to stop counting as constant.
for (let round = 0; round < 5; round++) {
  assertEquals("aa".replace(/a/g, "b"), "bb");
  whileReplaced(prototype, "exec", { value: () => null }, () => {
    assertEquals("aa".replace(/a/g, "b"), "aa");
    assertEquals(/a/.test("a"), false);
    assertDeepEquals("bab".split(/a/), ["bab"]);
  });
  whileReplaced(prototype, "global", { get: () => false }, () =>
    assertEquals("aa".replace(/a/g, "b"), "ba"),
  );
  const species = function () {
    return /b/y;
  };
  whileReplaced(RegExp, Symbol.species, { get: () => species }, () =>
    assertDeepEquals("abc".split(/a/), ["a", "c"]),
  );
}

assertEquals(Object.assign(/a/, { exec: () => ({}) }).test("b"), true);
assertThrows(() => Object.freeze(/a/g).test("a"), TypeError);

// A replacer may use the same pattern.
const digits = /(\d)(\d)?/g;
assertEquals(
  "12 3".replace(digits, (_, a, b) => "4".replace(digits, "$1") + a + b),
  "412 43undefined",
);
