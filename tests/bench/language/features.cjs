// A hot loop for each feature of the language. `features.cjs NAME SIZE` prints the processor time
// that it took, in milliseconds, and its result; without arguments it prints the names.
const numbers = Array.from({ length: 100 }, (_, i) => i);

function* count(limit) {
  for (let i = 0; i < limit; i++) yield i;
}

class Point {
  #weight = 1;
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  #scaled() {
    return this.x * this.#weight;
  }
  size() {
    return this.#scaled() + this.y;
  }
}

class Pixel extends Point {
  colour = 0;
  size() {
    return super.size() + this.colour;
  }
}

const add = (a, b, c) => a + b + c;

// Calls `step` with 0 to size - 1, and adds up the results.
function repeat(step) {
  return (size) => {
    let sum = 0;
    for (let i = 0; i < size; i++) sum = (sum + step(i)) | 0;
    return sum;
  };
}

function sumOf(iterable) {
  let sum = 0;
  for (const item of iterable) sum = (sum + item) | 0;
  return sum;
}

function forward(first) {
  return add.apply(this, arguments) + first;
}

const features = {
  "for-of array": (size) => repeat(() => sumOf(numbers))(size / 10),
  "for-of Set": (size) => repeat(((set) => () => sumOf(set))(new Set(numbers)))(size / 100),
  "for-in": (size) =>
    repeat((i) => {
      const object = { a: i, b: 2, c: 3, d: 4 };
      let sum = 0;
      for (const key in object) sum += object[key];
      return sum;
    })(size),
  "array patterns": repeat((i) => {
    let [a, b = 0] = [i, 1];
    [a, b] = [b, a];
    return a - b;
  }),
  "object patterns": repeat((i) => (({ x, y = 2 }) => x + y)({ x: i })),
  "object spread": repeat((i) => ({ ...{ a: i, b: 2, c: 3 }, d: 4 }).a),
  "object rest": repeat((i) => {
    const { a, ...others } = { a: i, b: 2, c: 3 };
    return a + others.c;
  }),
  "array spread": repeat((i) => [i, ...[1, 2, 3], i].length),
  "spread calls": repeat((i) => ((...rest) => add(...rest))(i, 1, 2)),
  arguments: repeat((i) => forward(i, 1, 2)),
  "computed keys": repeat((i) => ({ [i & 1 ? "odd" : "even"]: i, get size() { return 1; } }).size),
  closures: repeat((i) => {
    const readers = [];
    for (let j = 0; j < 2; j++) readers.push(() => i + j);
    return readers[1]();
  }),
  classes: repeat((i) => new Pixel(i, 1).size()),
  "class definitions": (size) => repeat((i) => new (class extends Point { value() { return i; } })(1, 1).value())(size / 100),
  templates: repeat((i) => `item ${i} of ${numbers.length}`.length),
  switch: repeat((i) => {
    switch (i % 8) {
      case 0: return 3;
      case 1: return 1;
      case 2: return 4;
      case 5: return 9;
      case 7: return 6;
      default: return 0;
    }
  }),
  exceptions: (size) =>
    repeat((i) => {
      try {
        throw i;
      } catch (thrown) {
        return thrown;
      } finally {
        numbers[0] = 0;
      }
    })(size / 10),
  generators: (size) => sumOf(count(size)),
  "yield*": (size) => sumOf((function* () { yield* count(size); })()),
  "short generators": (size) => repeat(() => sumOf(count(2)))(size / 4),
  async await(size) {
    const step = async (i) => i & 1;
    let sum = 0;
    for (let i = 0; i < size; i++) sum += await step(i);
    return sum;
  },
  async "for await"(size) {
    let sum = 0;
    for await (const i of (async function* () { for (let i = 0; i < size / 4; i++) yield i & 1; })()) sum += i;
    return sum;
  },
  "eval, one text": (size) => repeat((i) => eval("i + 1"))(size / 20),
  "eval, new texts": (size) => repeat((i) => eval(`i + ${i}`))(size / 100),
  "new Function": (size) => repeat((i) => new Function("a", `return a + ${i}`)(1))(size / 100),
  with: (size) => repeat((i) => { with ({ j: 1 }) return i + j; })(size / 4),
};

async function main([name, size]) {
  if (!name) return console.log(Object.keys(features).join("\n"));
  const start = process.cpuUsage();
  const result = await features[name](Number(size));
  const { user, system } = process.cpuUsage(start);
  console.log((user + system) / 1000, result);
}

main(process.argv.slice(2));
