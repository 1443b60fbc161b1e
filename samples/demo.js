// A small simulation with something of everything: calls that are inlined and calls that are not,
// a polymorphic site, objects that are never allocated, and a deoptimization.
class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) {
    return new Vector(this.x + other.x, this.y + other.y);
  }
  times(factor) {
    return new Vector(this.x * factor, this.y * factor);
  }
  length() {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }
}

class Gravity {
  pull() {
    return new Vector(0.5, -9.8);
  }
}

class Drag {
  pull(particle) {
    return particle.velocity.times(-0.1 * particle.velocity.length());
  }
}

function bounce(particle) {
  particle.position = new Vector(particle.position.x, -particle.position.y);
  particle.velocity = new Vector(particle.velocity.x, -0.9 * particle.velocity.y);
}

function move(particle, forces, seconds) {
  let velocity = particle.velocity;
  for (let i = 0; i < forces.length; i++) {
    velocity = velocity.plus(forces[i].pull(particle).times(seconds));
  }
  particle.velocity = velocity;
  particle.position = particle.position.plus(velocity.times(seconds));
  if (particle.position.y < 0) bounce(particle);
}

function step(particles, forces) {
  let speeds = 0;
  for (let i = 0; i < particles.length; i++) {
    move(particles[i], forces, 0.01);
    speeds += particles[i].velocity.length();
  }
  return speeds / particles.length;
}

const forces = [new Gravity(), new Drag()];
const particles = [];
for (let i = 0; i < 40; i++) {
  particles.push({ position: new Vector(i + 0.5, 0.05 * i), velocity: new Vector(1.5, 0.5 - i / 8) });
}

let speed;
for (let frame = 0; frame < 600; frame++) {
  // The same properties in another order make another shape, which optimized code did not expect.
  if (frame === 300) particles.push({ velocity: new Vector(0.5, 0.5), position: new Vector(0.5, 2.5) });
  speed = step(particles, forces);
}
console.log(`mean speed: ${speed.toFixed(3)}`);
