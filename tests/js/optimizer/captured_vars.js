// A var with one write is a constant to optimized code once it is set, unless that write can repeat.
(function () {
  const read = () => late;
  assertEquals(optimized(read, [])(), undefined);
  var late = 1;
  assertEquals(read(), 1);
})();

(function () {
  const read = () => repeated;
  for (let i = 1; i < 4; i++) {
    var repeated = i;
    assertEquals(i === 1 ? optimized(read, [])() : read(), i);
  }
})();

(function () {
  var inner;
  const read = () => inner, write = (value) => (inner = value);
  write(1);
  assertEquals(optimized(read, [])(), 1);
  write(2);
  assertEquals(read(), 2);
})();

(function () {
  var twice = 1;
  const read = () => twice;
  assertEquals(optimized(read, [])(), 1);
  var twice = 2;
  assertEquals(read(), 2);
})();

(function () {
  var evaluated = 1;
  const read = () => evaluated;
  assertEquals(optimized(read, [])(), 1);
  eval("evaluated = 2");
  assertEquals(read(), 2);
})();
