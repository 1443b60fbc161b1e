import "../harness.js";

const first = [];
process.nextTick(() => first.push("tick"));
queueMicrotask(() => first.push("job"));
const rejected = Promise.reject("reason");
const reported = await new Promise((resolve) => process.once("unhandledRejection", (...told) => resolve(told)));
assertDeepEquals(first, ["job", "tick"]);
assertTrue(reported[0] === "reason" && reported[1] === rejected);

const events = [];
await new Promise((resolve) => {
  setTimeout(() => {
    events.push("timeout");
    setTimeout(resolve, 1);
    setImmediate((word) => events.push(word), "immediate");
    queueMicrotask(() => events.push("job"));
    process.nextTick(() => events.push("tick"));
    clearTimeout(+setTimeout(() => events.push("cleared")));
  });
});
assertDeepEquals(events, ["timeout", "tick", "job", "immediate"]);

let repeats = 0;
await new Promise((resolve) => {
  const interval = setInterval(() => ++repeats === 3 && resolve(clearInterval(interval)));
});
assertEquals(repeats, 3);
setTimeout(() => process.exit(1), 60000).unref();
