// Generators, resumed inside loops, handlers and contexts; and async functions.
function* grid(size) {
  for (let row = 0; row < size; row++) {
    const label = () => row;
    for (const column of [0, 1]) if (row !== 1) yield label() * 10 + column;
    do yield "end"; while (false);
  }
}
assertDeepEquals([...grid(3)], [0, 1, "end", "end", 20, 21, "end"]);

function* sums(first) {
  return Math.max(first, yield, (yield) + (yield));
}
const summing = sums(1);
summing.next(), summing.next(2), summing.next(3);
assertDeepEquals(summing.next(4), { value: 7, done: true });

function* guarded() {
  try {
    yield "body";
  } catch (error) {
    yield "caught " + error;
  } finally {
    yield "cleaning";
  }
}
function* delegates() { return yield* guarded(); }
const delegating = delegates();
assertDeepEquals([delegating.next(), delegating.throw("x"), delegating.return(5), delegating.next()], [
  { value: "body", done: false }, { value: "caught x", done: false },
  { value: "cleaning", done: false }, { value: 5, done: true },
]);

const reentered = (function* () { reentered.next(); })();
assertThrows(() => reentered.next(), TypeError);
assertDeepEquals(reentered.next(), { value: undefined, done: true });

async function* countdown(from, log) {
  try {
    while (from) yield Promise.resolve(from--);
  } finally {
    log.push(await "closed");
  }
}

async function main() {
  const log = [];
  for await (const number of countdown(5, log)) if (log.push(number) === 2) break;
  for await (const item of [Promise.resolve("sync")]) log.push(item);
  {
    await using _ = { async [Symbol.asyncDispose]() { log.push(await "disposed"); } };
    log.push(await (async (thrown = null.x) => {})().catch((error) => error.name));
  }
  assertDeepEquals(log, [5, 4, "closed", "sync", "TypeError", "disposed"]);

  const queued = countdown(1, log);
  assertDeepEquals(await Promise.all([queued.next(), queued.return("early"), queued.next()]), [
    { value: 1, done: false }, { value: "early", done: true }, { value: undefined, done: true },
  ]);
}

let finished = false;
main().then(() => (finished = true));
setTimeout(() => assertTrue(finished));
