// The performance object: its clock, marks and measures.
"use strict";
const { nanoseconds } = require("internal/native");

const now = () => nanoseconds() / 1e6;
let entries = [];

function record(entryType, name, startTime, duration, detail = null) {
  const entry = { name: `${name}`, entryType, startTime, duration, detail };
  entries.push(entry);
  return entry;
}

function timeOf(mark) {
  if (typeof mark !== "string") return mark;
  const entry = entries.findLast(({ name, entryType }) => entryType === "mark" && name === mark);
  if (!entry)
    throw new DOMException(`The "${mark}" performance mark has not been set`, "SyntaxError");
  return entry.startTime;
}

function measure(name, startOrOptions, endMark) {
  const options =
    typeof startOrOptions === "object" ? startOrOptions : { start: startOrOptions, end: endMark };
  let start = timeOf(options?.start);
  const duration = options?.duration;
  const end = timeOf(options?.end) ?? (duration === undefined ? now() : (start ?? 0) + duration);
  start ??= duration === undefined ? 0 : end - duration;
  return record("measure", name, start, end - start, options?.detail);
}

const matching = (type, name) => (entry) =>
  (type === undefined || entry.entryType === type) && (name === undefined || entry.name === name);
const select = (type, name) =>
  entries.filter(matching(type, name)).sort((a, b) => a.startTime - b.startTime);

function clear(type, name) {
  const matches = matching(type, name);
  entries = entries.filter((entry) => !matches(entry));
}

exports.performance = {
  timeOrigin: Date.now() - now(),
  now,
  mark: (name, options) => record("mark", name, options?.startTime ?? now(), 0, options?.detail),
  measure,
  getEntries: () => select(),
  getEntriesByName: (name, type) => select(type, name),
  getEntriesByType: (type) => select(type),
  clearMarks: (name) => clear("mark", name),
  clearMeasures: (name) => clear("measure", name),
};
