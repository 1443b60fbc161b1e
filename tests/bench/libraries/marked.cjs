// Turns the other libraries' manuals into HTML.
const { readFileSync } = require("fs");
const { marked } = require("marked");
const digest = require("./digest.cjs");

const files = ["acorn/CHANGELOG.md", "acorn/README.md", "pako/README.md", "marked/README.md"];
for (const file of files) {
  const text = readFileSync(`${__dirname}/../node_modules/${file}`, "utf8");
  let html;
  for (let round = 0; round < 60; round++) html = marked.parse(text);
  console.log(file, digest(html));
}
