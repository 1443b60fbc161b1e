let seed = 3;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const rank = (a, b) => (a !== a) - (b !== b) || (a < b ? -1 : a > b ? 1 : Object.is(b, -0) - Object.is(a, -0));

const types = [Int8Array, Uint8Array, Int16Array, Uint32Array, Int32Array, Float16Array, Float32Array, Float64Array];
for (const Type of types) {
  for (const length of [20, 300]) {
    const special = [NaN, -NaN, 0, -0, Infinity, -Infinity];
    const array = Type.from({ length }, (_, i) => special[i] ?? (random() - 0.5) * 2 ** (random() * 33));
    const plain = [...array];
    assertDeepEquals([...array.toSorted()], plain.toSorted(rank), Type.name);
    for (const wanted of [0, NaN, 0.1, 256, plain[9]]) {
      assertEquals(array.indexOf(wanted), plain.indexOf(wanted));
      assertEquals(array.lastIndexOf(wanted), plain.lastIndexOf(wanted));
      assertEquals(array.includes(wanted), plain.includes(wanted));
    }
  }
}

const filled = new Float64Array(5000).fill(1.5, 1, -1);
assertEquals(filled.reduce((sum, x) => sum + x), 4998 * 1.5);

const bytes = Uint8Array.of(1, 2, 3, 4, 0, 0, 0, 0);
new Uint16Array(bytes.buffer).set(bytes.subarray(0, 4));
assertDeepEquals([...bytes], [1, 0, 2, 0, 3, 0, 4, 0]);

for (const size of [16, 100000]) {
  const view = new Uint8Array(size).fill(9);
  const moved = new Uint8Array(view.buffer.transfer());
  assertDeepEquals([view.length, view[0], moved.length, moved[size - 1]], [0, undefined, size, 9]);
}

const resizable = new ArrayBuffer(4, { maxByteLength: 20000 });
const tracking = new Uint8Array(resizable).fill(1);
resizable.resize(1);
resizable.resize(3);
assertDeepEquals([...tracking], [1, 0, 0]);

assertThrows(() => new Uint8Array(2 ** 40), RangeError);
assertEquals(Uint8Array.fromBase64(Uint8Array.fromHex("00ff10ab").toBase64()).toHex(), "00ff10ab");
