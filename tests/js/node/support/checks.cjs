// Helpers for tables of expressions and the text that each should give.
const { inspect } = require("util");

// Reports every difference, not just the first.
function check(value, expected) {
  const text = typeof value === "string" ? value : inspect(value, { depth: 5 });
  if (text === expected) return;
  console.error(`expected:\n${expected}\ngot:\n${text}\n`);
  process.exitCode = 1;
}

const ofError = (key) => (action) => {
  try {
    action();
  } catch (error) {
    return error[key];
  }
  return "no error";
};

// What a console prints.
function captured(action) {
  let text = "";
  const stream = { write: (piece) => (text += piece) };
  action(new console.Console({ stdout: stream, ignoreErrors: false }));
  return text;
}

const using = (value, action) => action(value);

module.exports = { captured, check, codeOf: ofError("code"), messageOf: ofError("message"), using };
