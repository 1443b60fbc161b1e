// What generated programs rely on. The runner adds the hooks that differ between engines.
/* exported attempt, runCase */
var logged = "";
var originalAbs = Math.abs;

function show(value, depth) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  if (value instanceof Error) return value.name;
  if (depth > 1) return "object";
  var text = "{";
  for (var key of Object.keys(value))
    text += key + ":" + show(Object.getOwnPropertyDescriptor(value, key).value, depth + 1) + ",";
  return text + "}";
}

function log(value) {
  logged += show(value, 0) + " ";
}

function attempt(action, a, b, c) {
  try {
    log(action(a, b, c));
  } catch (error) {
    logged += "threw ";
    log(error);
  }
  logged += "| ";
}

// Gives all that the program logged, and undoes what it did to the built-ins.
function runCase(program) {
  logged = "";
  program();
  Array.prototype.length = 0;
  delete Object.prototype[5];
  Math.abs = originalAbs;
  return logged;
}
