// On-stack replacement enters at each depth of a loop nest, and at each iteration of it.

const source = `
  let total = 0, step = 0;
  const closures = [];
  for (let i = 0; i < 3; i++) {
    if (step++ === entry) %OptimizeOsr();
    try {
      for (let j = 0; j < 3; j++) {
        closures.push(() => i + j);
        for (var k = 0; k < 2; k++) {
          if (step++ === entry) %OptimizeOsr();
          if (i === 1 && j === 1) throw k;
          total = total * 3 + i + j + k;
        }
        if (step++ === entry) %OptimizeOsr();
      }
    } catch (error) {
      total += error + 0.5;
    }
  }
  return closures.reduce((sum, read) => sum + read(), total);`;

const expected = new Function("entry", source)(-1);
for (let entry = 0; entry < 26; entry++)
  assertEquals(new Function("entry", `${source} // ${entry}`)(entry), expected);
