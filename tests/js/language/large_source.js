// Modes: no-opt
// Source that is very deep or very long runs, or is refused with a RangeError.
const run = (body) => new Function("a", "o", body)(1, { b: 2 });

assertEquals(run("return a" + " + a".repeat(19000)), 19001);
assertEquals(run("if (!a); else ".repeat(19000) + "return 2"), 2);
assertEquals(run("with (o) ".repeat(2000) + "return a + b"), 3);
assertEquals(run("try {".repeat(2000) + "return a" + "} finally { a++ }".repeat(2000)), 1);
assertEquals(run("return " + "a += ".repeat(2000) + "1"), 2001);
assertEquals(run(`return Array.of(${"a,".repeat(60000)}).length`), 60000);
assertEquals(run(Array.from({ length: 70000 }, (_, i) => `var v${i} = a;`).join("") + "return v69999"), 1);
assertEquals(run(`while (a < 3) { ${"if (a > 9) o.b = 0.5;".repeat(70000)} a++ } return a`), 3);
assertThrows(() => run("[".repeat(100000) + "]".repeat(100000)), RangeError);
