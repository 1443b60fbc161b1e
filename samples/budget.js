// The inlining budget runs out. `filter` calls four stages of one size, and the coldest is left
// as a call. Raise --max-inlined-bytecode-size-cumulative to see it inlined too.
function blur(x) {
  x = (((x * 3 + 1) ^ (x >> 1)) + (x & 7) * 2 - (x >> 9)) & 0xffff;
  x = (((x * 3 + 2) ^ (x >> 2)) + (x & 15) * 2 - (x >> 9)) & 0xffff;
  x = (((x * 3 + 3) ^ (x >> 3)) + (x & 23) * 2 - (x >> 9)) & 0xffff;
  x = (((x * 3 + 4) ^ (x >> 4)) + (x & 31) * 2 - (x >> 9)) & 0xffff;
  x = (((x * 3 + 5) ^ (x >> 5)) + (x & 39) * 2 - (x >> 9)) & 0xffff;
  x = (((x * 3 + 6) ^ (x >> 6)) + (x & 47) * 2 - (x >> 9)) & 0xffff;
  return x;
}

function sharpen(x) {
  x = (((x * 5 + 1) ^ (x >> 1)) + (x & 7) * 3 - (x >> 9)) & 0xffff;
  x = (((x * 5 + 2) ^ (x >> 2)) + (x & 15) * 3 - (x >> 9)) & 0xffff;
  x = (((x * 5 + 3) ^ (x >> 3)) + (x & 23) * 3 - (x >> 9)) & 0xffff;
  x = (((x * 5 + 4) ^ (x >> 4)) + (x & 31) * 3 - (x >> 9)) & 0xffff;
  x = (((x * 5 + 5) ^ (x >> 5)) + (x & 39) * 3 - (x >> 9)) & 0xffff;
  x = (((x * 5 + 6) ^ (x >> 6)) + (x & 47) * 3 - (x >> 9)) & 0xffff;
  return x;
}

function tint(x) {
  x = (((x * 7 + 1) ^ (x >> 1)) + (x & 7) * 4 - (x >> 9)) & 0xffff;
  x = (((x * 7 + 2) ^ (x >> 2)) + (x & 15) * 4 - (x >> 9)) & 0xffff;
  x = (((x * 7 + 3) ^ (x >> 3)) + (x & 23) * 4 - (x >> 9)) & 0xffff;
  x = (((x * 7 + 4) ^ (x >> 4)) + (x & 31) * 4 - (x >> 9)) & 0xffff;
  x = (((x * 7 + 5) ^ (x >> 5)) + (x & 39) * 4 - (x >> 9)) & 0xffff;
  x = (((x * 7 + 6) ^ (x >> 6)) + (x & 47) * 4 - (x >> 9)) & 0xffff;
  return x;
}

function vignette(x) {
  x = (((x * 11 + 1) ^ (x >> 1)) + (x & 7) * 6 - (x >> 9)) & 0xffff;
  x = (((x * 11 + 2) ^ (x >> 2)) + (x & 15) * 6 - (x >> 9)) & 0xffff;
  x = (((x * 11 + 3) ^ (x >> 3)) + (x & 23) * 6 - (x >> 9)) & 0xffff;
  x = (((x * 11 + 4) ^ (x >> 4)) + (x & 31) * 6 - (x >> 9)) & 0xffff;
  x = (((x * 11 + 5) ^ (x >> 5)) + (x & 39) * 6 - (x >> 9)) & 0xffff;
  x = (((x * 11 + 6) ^ (x >> 6)) + (x & 47) * 6 - (x >> 9)) & 0xffff;
  return x;
}

function filter(x) {
  for (let i = 0; i < 5; i++) x = blur(x);
  for (let i = 0; i < 4; i++) x = sharpen(x);
  x = vignette(x);
  for (let i = 0; i < 3; i++) x = tint(x);
  return x;
}

let pixel = 1;
for (let i = 0; i < 2000; i++) pixel = filter(pixel + i);
console.log(pixel);
