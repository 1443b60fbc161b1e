// Makes the program for a seed: a few functions that call each other, a world for them to work on,
// and a driver that warms them up, has them optimized, and then breaks what they have come to expect.
import * as grammar from "./grammar.mjs";
import { Random } from "./random.mjs";

const WORLD = `
class Point {
  constructor(x, y) { this.x = x; this.y = y; }
  scale(by) { return this.x * by; }
  get size() { return this.x - this.y; }
  set size(value) { this.y = value; }
}
class Child extends Point {
  #hidden = 3; z = 4;
  constructor(x) { super(x, 2); }
  scale(by) { return super.scale(by) - this.#hidden++; }
}
function Legacy(y) { this.y = y; this.x = 5; if (y === 7) return other; }
var scale = Legacy.prototype.scale = function (by) { return this.y & by; };
function* count(from) { try { for (let i = 0; i < 3; i++) yield from - i; } finally { shared ^= 1; } }
function* relay(from) { yield* count(from); return from; }
function total(first, ...rest) { for (const item of rest) first -= item; return first; }
function aliased(first) { if (first & 1) first--; return arguments[0] - arguments[first & 1] | arguments.length; }
function passing(callee) { return function () { return callee.apply(this, arguments); }; }
function Family() { return function () { this.setUp.apply(this, arguments); }; }
const Member = Family(), passedTotal = passing(total), passedAliased = passing(aliased);
Member.prototype = { setUp(x, y) { this.x = x; this.y = y; }, scale };
const boundTotal = total.bind(null, 100), view = new DataView(new ArrayBuffer(8)), members = new Set([1, 2.5]);
class Heir extends Child {}
function countdown(left) { return { [Symbol.iterator]() { return this; }, return() { log("closed"); return {}; }, next: () => left-- > 0 ? { value: left, done: false } : { value: 0, done: true } }; }
var shared = 3, point = new Point(1, 2), other = new Point(4, 5), child = new Child(6);
const guarded = { get x() { log("x"); return shared; }, set x(value) { log(value); }, y: 8, scale };
const shapes = [point, new Legacy(3), { x: 9, y: 1, scale }, child], table = new Map([[1, 2], [3, 4]]);
const ints = [3, 1, 4, 1], doubles = [0.5, -2.5, 8, 1e9], holey = [1, , 3, , 5], mixed = [1, "s", point, 2.5];
const bytes = new Int8Array(8), words = Int32Array.of(1, -2, 3, 4), unsigned = Uint32Array.of(1, 4e9, 3, 4);
const floats = new Float64Array(8), singles = new Float32Array(4), clamped = new Uint8ClampedArray(4);`;

const VARIABLES = {
  int: ["a", "b", "i0", "i1", "shared"],
  num: ["c", "n0"],
  str: ["s0"],
  any: ["v0"],
  obj: ["o0"],
  arr: ["l0"],
};

class Writer {
  // With `screening`, the program throws SKIP instead of growing long strings or running for long.
  constructor(seed, screening) {
    this.random = new Random(seed);
    this.screening = screening;
    this.functions = 0; // how many may be called
    this.counters = [];
    this.nextCounter = 0;
    this.loops = 0;
    this.nesting = 0;
  }

  fill(template, depth) {
    const counters = this.counters.length;
    const text = template.replace(/<(\w+|\+)>/g, (_, kind) => this.make(kind, depth));
    this.counters.length = counters;
    return this.screening && template.includes("<+>") ? `screen${text}` : text;
  }

  make(kind, depth) {
    const { random } = this;
    if (kind === "+") return "+";
    if (kind === "odd") return random.pick(grammar.ODD_VALUES);
    if (kind.endsWith("Variable")) return random.pick(VARIABLES[kind.slice(0, -8)]);
    if (this[kind]) return this[kind](depth);
    if (grammar.EXPRESSIONS[kind] && (!grammar.LEAVES[kind] || (depth > 0 && !random.oneIn(4))))
      return this.fill(random.pick(grammar.EXPRESSIONS[kind]), depth - 1);
    if (kind === "int" && this.counters.length && random.oneIn(3)) return this.counter();
    return random.pick(VARIABLES[kind] && !random.oneIn(3) ? VARIABLES[kind] : grammar.LEAVES[kind]);
  }

  newCounter() {
    this.counters.push(`k${this.nextCounter++}`);
    return this.lastCounter();
  }

  lastCounter() {
    return this.counters.at(-1);
  }

  counter() {
    return this.counters.length ? this.random.pick(this.counters) : "a";
  }

  call(depth) {
    if (!this.functions) return this.make("int", depth);
    const callee = () => `f${this.random.below(this.functions)}`;
    const forms = [
      ...Array(4).fill(`${callee()}(<int>, <int>, <num>)`),
      `${callee()}(<int>)`,
      `${callee()}.call(<obj>, <int>, <int>, <num>, <any>)`,
      `${callee()}.apply(null, arguments)`,
      `${callee()}(...<arr>.slice(0, 3))`,
      `passing(${callee()})(<int>, <int>, <num>)`,
      `((...all) => ${callee()}(...all))(<int>, <int>)`,
      `(<bool> ? ${callee()} : ${callee()})(<int>, <int>, <num>)`,
    ];
    return this.fill(this.random.pick(forms), depth - 1);
  }

  leave() {
    return this.loops ? this.random.pick(["break", "continue"]) : "i0--";
  }

  statement() {
    const isCompound = this.nesting < 3 && this.random.oneIn(2 + this.nesting);
    const templates = isCompound ? grammar.COMPOUND_STATEMENTS : grammar.STATEMENTS;
    return this.fill(this.random.pick(templates), 1 + this.random.below(3));
  }

  block() {
    this.nesting++;
    const statements = this.random.several(1, this.nesting > 1 ? 2 : 5, () => this.statement());
    this.nesting--;
    return statements.join("\n");
  }

  loop() {
    this.loops++;
    const body = (this.random.oneIn(12) ? "enterLoop();\n" : "") + this.block();
    this.loops--;
    return (this.screening ? "screen();" : "") + body;
  }

  declaration(index) {
    const strict = this.random.oneIn(2) ? '"use strict";' : "";
    const locals = "let i0 = a & 63, i1 = <small>, n0 = c, s0 = 'q', v0, o0 = point, l0 = ints;";
    const result = this.random.pick(["<int>", "<int>", "(i0 ^ i1)", "<num>", "[i0, i1, n0, s0, v0, o0]"]);
    this.functions = index;
    const body = this.fill(`${locals}\n<block>\ni1 = <call>;\n<statement>\nreturn ${result};`, 2);
    return `function f${index}(a, b, c) { ${strict} ${this.screening ? "screen();" : ""} ${body} }`;
  }

  round(main, isFirst) {
    const { random } = this;
    const calm = () => `attempt(${main}, ${random.below(9)}, ${random.below(40)}, ${random.below(9)}.25);`;
    const odd = (usual) => (random.oneIn(2) ? "<odd>" : usual);
    const surprises = [
      () => this.fill(`attempt(${main}, ${odd("3")}, ${odd("5")}, ${odd("1.5")});`, 0),
      () => `armed = ${random.below(3)}; ${calm()}`,
      () => `armed = 0; disturb(); ${calm()}`,
    ];
    const warmUp = random.several(isFirst ? 3 : 1, 5, calm);
    const after = random.several(1, 2, () => random.pick(surprises)());
    return [...warmUp, `optimize(${main});`, calm(), calm(), ...after].join("\n");
  }

  program() {
    const { random } = this;
    const declarations = random.several(1, 4, (index) => this.declaration(index));
    const changes = random.several(4, 4, () => `() => { ${this.fill(random.pick(grammar.DISTURBANCES), 0)} }`);
    const rounds = random.several(2, 4, (index) => this.round(`f${declarations.length - 1}`, index === 0));
    return `${WORLD}
let armed = -1;
const changes = [${changes.join(",\n")}];
function disturb() { if (armed >= 0 && armed-- === 0 && changes.length) attempt(changes.pop()); }
${declarations.join("\n")}
${rounds.join("\n")}
log([shared, point, other, child, ints, doubles, holey, bytes, words, unsigned, floats, singles, clamped]);`;
  }
}

// The body of a function. It needs what prelude.js defines.
export function generate(seed, screening = false) {
  return new Writer(seed, screening).program();
}
