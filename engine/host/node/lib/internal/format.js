// util.format, which is also how the console turns its arguments into a line.
"use strict";

const inspect = (value, options) => require("internal/inspect").inspect(value, options);
const plain = (value, options) => inspect(value, { ...options, colors: false });

function hasOwnWayToString(object) {
  if (typeof object[Symbol.toPrimitive] === "function" && !(object instanceof Date)) return true;
  return (
    typeof object.toString === "function" &&
    !/\[native code]/.test(Function.prototype.toString.call(object.toString))
  );
}

function asString(value, options) {
  if (typeof value === "number" || typeof value === "bigint") return plain(value, options);
  if (typeof value !== "object" || value === null || hasOwnWayToString(value)) return String(value);
  return plain(value, { ...options, depth: 0 });
}

function asJson(value) {
  try {
    return JSON.stringify(value);
  } catch (error) {
    if (error instanceof TypeError && error.message.includes("circular")) return "[Circular]";
    throw error;
  }
}

const asNumber = (convert, keepsBigInt) => (value, options) => {
  if (typeof value === "symbol") return "NaN";
  return plain(keepsBigInt && typeof value === "bigint" ? value : convert(value), options);
};

const conversions = {
  s: asString,
  d: asNumber(Number, true),
  i: asNumber(Number.parseInt, true),
  f: asNumber(Number.parseFloat, false),
  j: asJson,
  o: (value, options) =>
    inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: inspect,
  c: () => "",
};

function formatWithOptions(options, ...values) {
  let used = 0;
  const parts = [];
  if (typeof values[0] === "string" && values.length > 1) {
    used = 1;
    const substitute = (directive, letter) => {
      if (letter === "%") return "%";
      return used < values.length ? conversions[letter](values[used++], options) : directive;
    };
    parts.push(values[0].replace(/%([sdifjoOc%])/g, substitute));
  }
  for (; used < values.length; used++) {
    parts.push(typeof values[used] === "string" ? values[used] : inspect(values[used], options));
  }
  return parts.join(" ");
}

module.exports = {
  format: (...values) => formatWithOptions(undefined, ...values),
  formatWithOptions,
};
