// A removed object meets a polymorphic access, whose other branches name fields that it lacks or
// holds as another kind of data. Rebuilding it on deoptimization must ignore those.
function Narrow(length) {
  this.length = length;
}
const wide = { a: 1, b: 2, c: 3, d: 4, length: 5 };
const lengthOf = (thing) => thing.length;
for (let i = 0; i < 20; i++) [new Narrow("n"), wide, [1, 2]].forEach(lengthOf);

function subject(rounds, addend) {
  const narrow = new Narrow("text");
  let seen;
  for (let i = 0; i < rounds; i++) seen = lengthOf(narrow);
  const sum = rounds + addend;
  return [seen, sum, lengthOf(narrow)];
}
for (let i = 0; i < 5; i++) subject(2, 1);
%OptimizeFunctionOnNextCall(subject);
assertDeepEquals(subject(2, 1), ["text", 3, "text"]);
assertDeepEquals(subject(2, "!"), ["text", "2!", "text"]);
