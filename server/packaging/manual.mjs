// Prints the manual page, made from the program's own --help: node manual.mjs PROGRAM VERSION
import { execFileSync } from "node:child_process";

const [program, version] = process.argv.slice(2);
const help = (...words) => execFileSync(program, [...words, "--help"], { encoding: "utf8" });
const escaped = (text) => text.replaceAll("\\", "\\e").replaceAll("-", "\\-").replace(/^[.']/gm, "\\&$&");

// An option's description stands beside it, or under it if the option is long.
const options = (lines) =>
  lines
    .replace(/\n {4,}/g, "  ")
    .split("\n")
    .map((line) => line.trim().split(/ {2,}/).map(escaped))
    .map(([option, description]) => `.TP\n.B ${option}\n${description}`)
    .join("\n");

function paragraph(text) {
  const [heading, ...lines] = text.split("\n");
  if (!heading.endsWith(":")) return `.PP\n${escaped(text)}`;
  if (heading.startsWith("Options")) return options(lines.join("\n"));
  return `.PP\n${heading}\n.EX\n${escaped(lines.join("\n"))}\n.EE`;
}

const paragraphs = (text) => text.trim().split("\n\n");
const isEngineOptions = (text) => text.startsWith("Options of the engine");
const overview = paragraphs(help());
const commands = overview.find((text) => text.startsWith("Commands:")).match(/(?<=^ {2})\w+/gm);

console.log(`.TH TURBOSCOPE 1 "" "Turboscope ${version}"
.SH NAME
turboscope \\- show what an optimizing JavaScript compiler did and why
.SH DESCRIPTION
${overview.map(paragraph).join("\n")}
.SH COMMANDS`);
for (const command of commands) {
  const own = paragraphs(help(command)).filter((text) => !isEngineOptions(text));
  console.log(`.SS ${command}\n${own.map(paragraph).join("\n")}`);
}
console.log(`.SH OPTIONS OF THE ENGINE
Every command that runs JavaScript takes these.
${paragraph(paragraphs(help("run")).find(isEngineOptions))}
.SH EXIT STATUS
0 for success, 1 if the program or the check failed, 2 for a wrong call or unreadable input.
.SH SEE ALSO
The manual in share/doc/turboscope.`);
