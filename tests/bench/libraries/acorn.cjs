// Parses three libraries, and prints their trees.
const { readFileSync } = require("fs");
const acorn = require("acorn");
const digest = require("./digest.cjs");

for (const name of ["lodash", "acorn", "marked"]) {
  const source = readFileSync(require.resolve(name), "utf8");
  let tree;
  for (let round = 0; round < 8; round++)
    tree = acorn.parse(source, { ecmaVersion: "latest", locations: round % 2 === 0 });
  console.log(name, digest(JSON.stringify(tree)));
}
