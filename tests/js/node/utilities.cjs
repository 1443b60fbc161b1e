// util, assert, events and process. The expected texts are what Node 20 gives.
const assert = require("assert");
const EventEmitter = require("events");
const os = require("os");
const util = require("util");
const { check, codeOf, messageOf, using } = require("./support/checks.cjs");

check(
  [
    util.isDeepStrictEqual([1, { a: NaN }], [1, { a: NaN }]),
    util.isDeepStrictEqual(0, -0),
    util.isDeepStrictEqual([,], [undefined]),
  ],
  "[ true, false, false ]",
);
check(
  [
    util.isDeepStrictEqual(new Set([{}, [1]]), new Set([[1], {}])),
    util.isDeepStrictEqual(new Map([[1, 2]]), new Map([[1, 3]])),
  ],
  "[ true, false ]",
);
check(
  [
    util.isDeepStrictEqual({}, Object.create(null)),
    util.isDeepStrictEqual(new Date(0), new Date(1)),
    util.isDeepStrictEqual(Buffer.of(1), Buffer.of(2)),
  ],
  "[ false, false, false ]",
);
check(
  [
    util.types.isPromise(Promise.resolve()),
    util.types.isDate(Object.create(Date.prototype)),
    util.types.isUint8Array(Buffer.of()),
    util.types.isProxy(new Proxy({}, {})),
  ],
  "[ true, false, true, true ]",
);
check(
  [
    util.types.isGeneratorObject((function* () {})()),
    util.types.isSharedArrayBuffer(new SharedArrayBuffer(1)),
    util.types.isArgumentsObject(
      (function () {
        "use strict";
        return arguments;
      })(),
    ),
  ],
  "[ true, true, true ]",
);
check(
  messageOf(() => assert.strictEqual(1, 2)),
  "Expected values to be strictly equal:\n\n1 !== 2\n",
);
check(
  messageOf(() => assert.equal(1, 2)),
  "1 == 2",
);
check(
  messageOf(() => assert.deepStrictEqual({ a: 1, b: 2 }, { a: 1, b: 3 })),
  "Expected values to be strictly deep-equal:\n+ actual - expected\n\n  {\n    a: 1,\n+   b: 2\n-   b: 3\n  }",
);
check(
  messageOf(() => assert.notStrictEqual(1, 1)),
  'Expected "actual" to be strictly unequal to: 1',
);
check(
  messageOf(() => assert(false, "told")),
  "told",
);
check(
  messageOf(() => assert.throws(() => {}, TypeError)),
  "Missing expected exception (TypeError).",
);
check(
  messageOf(() => assert.match("a", /b/)),
  "The input did not match the regular expression /b/. Input:\n\n'a'\n",
);
check(
  codeOf(() => assert.deepEqual({ a: [1] }, { a: ["1"] })),
  "no error",
);
check(
  codeOf(() => assert.strict.deepEqual({ a: [1] }, { a: ["1"] })),
  "ERR_ASSERTION",
);
check(
  codeOf(() => assert.throws(() => null.x, { name: "TypeError", message: /null/ })),
  "no error",
);
check(
  codeOf(() => assert.throws(() => null.x, RangeError)),
  "ERR_ASSERTION",
);
check(
  using(new EventEmitter(), (e) =>
    using(
      [],
      (log) => (
        e
          .on("a", (x) => log.push(x))
          .once("a", (x) => log.push(-x))
          .prependListener("a", () => log.push(0)),
        e.emit("a", 1),
        e.emit("a", 2),
        [log, e.listenerCount("a"), e.emit("b")]
      ),
    ),
  ),
  "[ [ 0, 1, -1, 0, 2 ], 2, false ]",
);
check(
  using(
    new EventEmitter(),
    (e) => (e.once("a", Date).off("a", Date).on("b", Date), e.eventNames()),
  ),
  "[ 'b' ]",
);
check(
  codeOf(() => new EventEmitter().emit("error", 1)),
  "ERR_UNHANDLED_ERROR",
);
check(((process.env.TURBOSCOPE_TEST = 1), process.env.TURBOSCOPE_TEST), "1");
check(
  [
    process.argv[1] === __filename,
    process.platform,
    typeof process.hrtime.bigint(),
    performance.now() > 0,
    os.cpus().length > 0,
  ],
  "[ true, 'linux', 'bigint', true, true ]",
);
check(
  using(new AbortController(), (controller) => {
    const seen = [];
    const target = new EventTarget();
    target.addEventListener("a", (event) => seen.push(event.detail), { signal: controller.signal });
    target.addEventListener("a", (event) => event.preventDefault(), { once: true });
    const send = (detail) =>
      seen.push(target.dispatchEvent(new CustomEvent("a", { detail, cancelable: true })));
    send(1);
    controller.abort();
    send(2);
    return [seen, controller.signal.reason.name];
  }),
  "[ [ 1, false, true ], 'AbortError' ]",
);
