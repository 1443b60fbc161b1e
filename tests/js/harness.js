// The assertions that every program in tests/js can use.
(function (global) {
  "use strict";

  function show(value) {
    if (Object.is(value, -0)) return "-0";
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "bigint") return value + "n";
    if (Array.isArray(value)) return "[" + value.map(show).join(", ") + "]";
    if (typeof value !== "object" || value === null) return String(value);
    return "{" + Object.keys(value).map((key) => key + ": " + show(value[key])).join(", ") + "}";
  }

  function fail(problem, note) {
    throw new Error(note === undefined ? problem : note + ": " + problem);
  }

  function isDeepEqual(a, b) {
    if (Object.is(a, b)) return true;
    if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
    if (Array.isArray(a) !== Array.isArray(b)) return false;
    if (Array.isArray(a) && a.length !== b.length) return false;
    const keys = Object.keys(a);
    return (
      keys.length === Object.keys(b).length &&
      keys.every((key) => Object.hasOwn(b, key) && isDeepEqual(a[key], b[key]))
    );
  }

  global.assertEquals = function (actual, expected, note) {
    if (!Object.is(actual, expected)) fail(`expected ${show(expected)}, got ${show(actual)}`, note);
  };

  // Compares own enumerable properties, at every depth.
  global.assertDeepEquals = function (actual, expected, note) {
    if (!isDeepEqual(actual, expected)) fail(`expected ${show(expected)}, got ${show(actual)}`, note);
  };

  global.assertTrue = function (condition, note) {
    if (!condition) fail(`expected a true value, got ${show(condition)}`, note);
  };

  // Returns what was thrown.
  global.assertThrows = function (action, type) {
    try {
      action();
    } catch (error) {
      if (type !== undefined && !(error instanceof type)) fail(`expected ${type.name}, got ${error}`);
      return error;
    }
    fail("expected an exception");
  };

  // What `action` returns, or the name of the error that it throws.
  global.outcomeOf = function (action) {
    try {
      return action();
    } catch (error) {
      return "threw " + (error instanceof Error ? error.name : show(error));
    }
  };

  // Calls `f` with each list of arguments, has it optimized, and expects the same outcomes again.
  global.assertSameWhenOptimized = function (f, ...argumentLists) {
    const runAll = () => argumentLists.map((list) => outcomeOf(() => f(...list)));
    %PrepareFunctionForOptimization(f);
    const expected = runAll();
    runAll();
    %OptimizeFunctionOnNextCall(f);
    assertDeepEquals(runAll(), expected);
  };

  // Returns `f`, to be optimized on its next call for these lists of arguments and no others.
  global.optimized = function (f, ...argumentLists) {
    %PrepareFunctionForOptimization(f);
    for (const list of [...argumentLists, ...argumentLists]) f(...list);
    %OptimizeFunctionOnNextCall(f);
    return f;
  };
})(globalThis);
