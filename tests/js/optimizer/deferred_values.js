// Values that optimized code never made are made when it deoptimizes.
function describe(value, count) {
  const type = typeof value;
  const next = count + 1;
  return type === "object" || type === "nonsense" ? next : typeof next === "string" ? type : type === "function";
}
const kinds = [null, {}, describe, 1, undefined];
assertDeepEquals(kinds.map((value) => optimized(describe, [{}, 1], [1, 1])(value, 1)), [2, 2, true, false, false]);
assertEquals(describe(1n, "x"), "bigint");

function unitAt(text, count) {
  const unit = text[1];
  const next = count + 1;
  return typeof next === "string" ? unit : unit === "b";
}
assertEquals(optimized(unitAt, ["abc", 1])("aλc", "x"), "λ");

// A sloppy method that has only seen objects still gets one wrapper for a primitive.
function sloppy() {
  const self = this;
  return this.x === 1 ? 0 : [typeof self, self === this];
}
const holder = { x: 1, sloppy };
holder.sloppy();
holder.sloppy();
%OptimizeFunctionOnNextCall(sloppy);
assertEquals(holder.sloppy(), 0);
assertDeepEquals(sloppy.call(5), ["object", true]);
