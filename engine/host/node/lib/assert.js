// Assertions. Modules for comparing and printing are loaded only when an assertion needs them.
"use strict";

const equality = () => require("internal/equality");

function show(value) {
  const options = {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    breakLength: Infinity,
    sorted: true,
    getters: true,
  };
  return require("internal/inspect").inspect(value, options);
}

// The lines that the two texts do not share at their start and end, in their context.
function difference(actual, expected) {
  const [ours, theirs] = [actual.split("\n"), expected.split("\n")];
  const most = Math.min(ours.length, theirs.length);
  let [start, end] = [0, 0];
  const same = (a, b) => a === b || a === `${b},` || b === `${a},`;
  while (start < most && same(ours[start], theirs[start])) start++;
  while (start + end < most && ours.at(-1 - end) === theirs.at(-1 - end)) end++;
  const marked = (mark, lines) => lines.map((line) => `${mark} ${line}`);
  return [
    "+ actual - expected\n",
    ...marked(" ", ours.slice(0, start)),
    ...marked("+", ours.slice(start, ours.length - end)),
    ...marked("-", theirs.slice(start, theirs.length - end)),
    ...marked(" ", ours.slice(ours.length - end)),
  ].join("\n");
}

const SHORT_VALUES = 12;

function describeInequality(title, actual, expected) {
  const [ours, theirs] = [show(actual), show(expected)];
  if (ours === theirs)
    return `Values have same structure but are not reference-equal:\n\n${ours}\n`;
  const areShort =
    ours.length + theirs.length <= SHORT_VALUES &&
    Object(actual) !== actual &&
    Object(expected) !== expected;
  return `${title}\n${areShort ? `\n${ours} !== ${theirs}\n` : difference(ours, theirs)}`;
}

function describeEquality(title, actual) {
  const shown = show(actual);
  return shown.length > 5
    ? `${title}\n\n${shown}${shown.includes("\n") ? "\n" : ""}`
    : `${title} ${shown}`;
}

function describeFailure({ operator, actual, expected }) {
  switch (operator) {
    case "strictEqual":
      return describeInequality("Expected values to be strictly equal:", actual, expected);
    case "deepStrictEqual":
      return describeInequality("Expected values to be strictly deep-equal:", actual, expected);
    case "deepEqual":
      return `Expected values to be loosely deep-equal:\n\n${show(actual)}\n\nshould loosely deep-equal\n\n${show(expected)}`;
    case "notStrictEqual":
      return describeEquality('Expected "actual" to be strictly unequal to:', actual);
    case "notDeepStrictEqual":
      return describeEquality('Expected "actual" not to be strictly deep-equal to:', actual);
    case "notDeepEqual":
      return describeEquality('Expected "actual" not to be loosely deep-equal to:', actual);
    case "match":
      return `The input did not match the regular expression ${expected}. Input:\n\n${show(actual)}\n`;
    case "doesNotMatch":
      return `The input was expected to not match the regular expression ${expected}. Input:\n\n${show(actual)}\n`;
    default:
      return `${show(actual)} ${operator} ${show(expected)}`;
  }
}

class AssertionError extends Error {
  constructor(details) {
    super(details.message ?? describeFailure(details));
    const { actual, expected, operator } = details;
    Object.assign(this, {
      generatedMessage: details.message == null,
      code: "ERR_ASSERTION",
      actual,
      expected,
      operator,
    });
    Error.captureStackTrace(this, details.stackStartFn ?? new.target);
    this.stack = this.stack.replace(this.name, `${this.name} [${this.code}]`);
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}
Object.defineProperty(AssertionError.prototype, "name", {
  value: "AssertionError",
  writable: true,
  configurable: true,
});

function raise(details) {
  throw details.message instanceof Error ? details.message : new AssertionError(details);
}

function comparing(operator, holds) {
  return function assertion(actual, expected, message) {
    if (!holds(actual, expected))
      raise({ actual, expected, message, operator, stackStartFn: assertion });
  };
}

function ok(value, message) {
  if (!value) raise({ actual: value, expected: true, message, operator: "==", stackStartFn: ok });
}

const looselyEqual = (a, b) => a == b || Object.is(a, b);

// Exceptions

function propertyMatches(actual, expected) {
  return expected instanceof RegExp && typeof actual === "string"
    ? expected.test(actual)
    : equality().isDeepStrictEqual(actual, expected);
}

// `expected` is a class, a predicate, a pattern, or an object whose properties must match.
function errorMatches(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === "function") {
    if (expected.prototype !== undefined && error instanceof expected) return true;
    return (
      expected !== Error &&
      !Object.prototype.isPrototypeOf.call(Error, expected) &&
      expected.call({}, error) === true
    );
  }
  const keys = [
    ...Object.keys(expected),
    ...(expected instanceof Error ? ["name", "message"] : []),
  ];
  return (
    Object(error) === error &&
    keys.every((key) => key in error && propertyMatches(error[key], expected[key]))
  );
}

// An outcome is {error} if something was thrown, and otherwise undefined.
function outcomeOf(action) {
  require("internal/errors").checkType(action, "fn", "function");
  try {
    action();
  } catch (error) {
    return { error };
  }
  return undefined;
}

async function eventualOutcomeOf(action) {
  const promise = typeof action === "function" ? action() : action;
  if (typeof promise?.then !== "function")
    throw require("internal/errors").invalidType(
      "promiseFn",
      "of type function or an instance of Promise",
      action,
    );
  return promise.then(
    () => undefined,
    (error) => ({ error }),
  );
}

function expectError(operator, noun, outcome, expected, message) {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (!outcome) {
    raise({
      operator,
      expected,
      message: `Missing expected ${noun}${expected?.name ? ` (${expected.name})` : ""}${message ? `: ${message}` : "."}`,
    });
  }
  if (expected === undefined || errorMatches(outcome.error, expected)) return;
  const mismatch = `The error does not match ${show(expected)}. Received:\n\n${show(outcome.error)}\n`;
  raise({ operator, expected, actual: outcome.error, message: message ?? mismatch });
}

function expectNoError(operator, noun, outcome, expected, message) {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (!outcome) return;
  if (expected !== undefined && !errorMatches(outcome.error, expected)) throw outcome.error;
  raise({
    operator,
    expected,
    actual: outcome.error,
    message: `Got unwanted ${noun}${message ? `: ${message}` : "."}\nActual message: "${outcome.error?.message}"`,
  });
}

const shared = {
  AssertionError,
  ok,
  strictEqual: comparing("strictEqual", Object.is),
  notStrictEqual: comparing("notStrictEqual", (a, b) => !Object.is(a, b)),
  deepStrictEqual: comparing("deepStrictEqual", (a, b) => equality().isDeepStrictEqual(a, b)),
  notDeepStrictEqual: comparing(
    "notDeepStrictEqual",
    (a, b) => !equality().isDeepStrictEqual(a, b),
  ),
  match: comparing("match", (text, pattern) => typeof text === "string" && pattern.test(text)),
  doesNotMatch: comparing(
    "doesNotMatch",
    (text, pattern) => typeof text === "string" && !pattern.test(text),
  ),
  fail: (message = "Failed") => raise({ message, operator: "fail" }),
  ifError(actual) {
    if (actual == null) return;
    raise({
      actual,
      expected: null,
      operator: "ifError",
      message: `ifError got unwanted exception: ${actual.message || show(actual)}`,
    });
  },
  throws: (action, ...rest) => expectError("throws", "exception", outcomeOf(action), ...rest),
  doesNotThrow: (action, ...rest) =>
    expectNoError("doesNotThrow", "exception", outcomeOf(action), ...rest),
  rejects: async (action, ...rest) =>
    expectError("rejects", "rejection", await eventualOutcomeOf(action), ...rest),
  doesNotReject: async (action, ...rest) =>
    expectNoError("doesNotReject", "rejection", await eventualOutcomeOf(action), ...rest),
};

const strict = Object.assign(ok.bind(), shared, {
  equal: shared.strictEqual,
  notEqual: shared.notStrictEqual,
  deepEqual: shared.deepStrictEqual,
  notDeepEqual: shared.notDeepStrictEqual,
});
strict.strict = strict;

module.exports = Object.assign(ok, shared, {
  strict,
  equal: comparing("==", looselyEqual),
  notEqual: comparing("!=", (a, b) => !looselyEqual(a, b)),
  deepEqual: comparing("deepEqual", (a, b) => equality().isDeepEqual(a, b)),
  notDeepEqual: comparing("notDeepEqual", (a, b) => !equality().isDeepEqual(a, b)),
});
