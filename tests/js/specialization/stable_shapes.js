// A shape check is not repeated after a call while no object has ever left that shape. Each way of
// leaving it must therefore invalidate the code.

const changes = [
  (o) => delete o.last,
  (o) => delete o.first,
  (o) => Object.defineProperty(o, "last", { get: () => "getter" }),
  (o) => Object.freeze(o),
  (o) => Object.setPrototypeOf(o, { absent: "inherited" }),
  (o) => (o.absent = "added"),
  (o) => Object.create(o) && delete o.last,
];

changes.forEach((change, i) => {
  const program = (optimizes) => `
    function Pair() { this.first = 1; this.last = 2; }
    const constant = new Pair();
    let effect = () => {};
    function run(o) { effect(o); }
    %NeverOptimizeFunction(run);
    function read(o) {
      const before = o.last;
      run(o);
      o.first = 5;
      return [before, o.first, o.last, o.absent, constant.last, constant.absent, ${i}];
    }
    read(new Pair());
    read(new Pair());
    ${optimizes ? "%OptimizeFunctionOnNextCall(read);" : "%NeverOptimizeFunction(read);"}
    read(new Pair());
    effect = change;
    return read(constant);`;
  assertDeepEquals(new Function("change", program(true))(change), new Function("change", program(false))(change), String(change));
});
