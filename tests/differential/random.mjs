// A small seeded generator of choices.
export class Random {
  constructor(seed) {
    this.state = Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1);
  }

  below(limit) {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) % limit;
  }

  oneIn(odds) {
    return this.below(odds) === 0;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  // From `least` to `most` results of make(index).
  several(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }
}
