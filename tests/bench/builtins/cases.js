// Times the built-ins in any engine that has console.log, and prints a line of JSON for each case.
// A case takes a size and returns the work to time; the work returns something to compare.
"use strict";

const SIZES = [10000, 100000];
const ROUND_MILLISECONDS = 30;
const ROUNDS = 3;

function numbers(count) {
  let state = 1;
  return Array.from({ length: count }, () => (state = (state * 48271) % 2147483647));
}

const words = (count) => numbers(count).map((n) => (n % 36 ** (2 + (n % 5))).toString(36));
const prose = (count) =>
  words(count)
    .map((word, i) => word + (i % 12 === 11 ? ".\n" : " "))
    .join("");
const records = (count) =>
  words(count / 5).map((name, id) => ({
    id,
    name,
    score: id / 8,
    active: id % 3 === 0,
    tags: [name, "x"],
  }));

function total(items, measure) {
  let sum = 0;
  for (let i = 0; i < items.length; i++) sum += measure(items[i], i);
  return sum;
}

const given = (make, work) => (size) => {
  const input = make(size);
  return () => work(input);
};

const cases = {
  "string concat": given(words, (list) =>
    list.reduce((text, word) => text + word + ",", "").indexOf("?"),
  ),
  "string search": given(prose, (text) =>
    total(["zzzzz?", "a b c d", "\n\n"], (part) => text.indexOf(part)),
  ),
  "string slice": given(words, (list) =>
    total(list, (word) => word.slice(1).padStart(8).trim().length),
  ),
  "string case": given(words, (list) => total(list, (word) => word.toUpperCase().charCodeAt(0))),
  "string split": given(prose, (text) => text.split(" ").join("_").length),
  "string replace": given(prose, (text) => text.replaceAll(" ", ", ").length),
  "number text": given(numbers, (list) =>
    total(list, (n) => parseFloat(String(n / 7)) + (n / 9).toFixed(2).length),
  ),
  "array callbacks": given(numbers, (list) =>
    list
      .map((n) => n >> 8)
      .filter((n) => n & 1)
      .reduce((a, b) => a + b),
  ),
  "array copies": given(numbers, (list) => [...list.slice(1).concat(list).reverse()].indexOf(-1)),
  "array queue": given(numbers, (list) => {
    const queue = list.slice(0, 1000);
    return total(list, (n) => queue.push(n) + queue.shift());
  }),
  "sort numbers": given(numbers, (list) => list.slice().sort((a, b) => a - b)[0]),
  "sort strings": given(words, (list) => list.slice().sort()[0]),
  "Map of strings": given(words, (list) => {
    const counts = new Map();
    for (const word of list) counts.set(word, (counts.get(word) || 0) + 1);
    return total([...counts.values()], (count) => count * count);
  }),
  "Set of numbers": given(numbers, (list) => {
    const set = new Set(list);
    return total(list, (n) => set.has(n + 1) + set.delete(n));
  }),
  "object keys": given(records, (list) =>
    total(list, (item) => Object.entries({ ...item }).length + Object.keys(item).length),
  ),
  "JSON.parse": given(
    (size) => JSON.stringify(records(size)),
    (text) => JSON.parse(text).length,
  ),
  "JSON.stringify": given(records, (list) => JSON.stringify(list).length),
  "RegExp test": given(words, (list) => total(list, (word) => /^[a-m]\w*\d$/.test(word))),
  "RegExp exec": given(prose, (text) => {
    const pattern = /(\d+)([a-z]+)/g;
    let sum = 0;
    for (let match; (match = pattern.exec(text));) sum += match[2].length;
    return sum;
  }),
  "RegExp replace": given(
    prose,
    (text) => text.replace(/\b(\w)(\w*)/g, "$2$1").replace(/\d{3}/g, (digits) => digits[0]).length,
  ),
  "RegExp split": given(prose, (text) => text.split(/[\s.]+/).length),
  Date: given(numbers, (list) =>
    total(list, (n) => new Date(Date.parse(new Date(n * 1000).toISOString())).getUTCDay()),
  ),
  "promise chain": given(numbers, (list) =>
    list.reduce((chain, n) => chain.then((sum) => sum + n), Promise.resolve(0)),
  ),
  await: given(numbers, async (list) => {
    let sum = 0;
    for (const n of await Promise.all(list.map(async (n) => n))) sum += await n;
    return sum;
  }),
  "BigInt small": given(numbers, (list) =>
    Number(list.reduce((hash, n) => (hash * 1000003n + BigInt(n)) % 0x1fffffffffffffffn, 0n)),
  ),
  "BigInt large": given(
    (size) => BigInt(size),
    (size) => (7n ** size / 3n ** size).toString().length,
  ),
};

async function fastestRound(work) {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = Date.now();
    let runs = 0;
    for (; Date.now() - start < ROUND_MILLISECONDS; runs++) await work();
    best = Math.min(best, (Date.now() - start) / runs);
  }
  return best;
}

async function main(wanted) {
  for (const name of Object.keys(cases).filter((name) =>
    wanted.every((part) => name.includes(part)),
  )) {
    for (const size of SIZES) {
      const work = cases[name](size);
      console.log(
        JSON.stringify({
          name,
          size,
          result: await work(),
          milliseconds: await fastestRound(work),
        }),
      );
    }
  }
}

main(globalThis.scriptArgs ? scriptArgs.slice(1) : process.argv.slice(2));
