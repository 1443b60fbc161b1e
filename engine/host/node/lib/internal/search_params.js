// URLSearchParams.
"use strict";
const { codedError } = require("internal/errors");
const { percentDecode, percentEncode, unsafe } = require("internal/url_parser");

const textOf = (value) => `${value}`.toWellFormed();
const encode = (text) => percentEncode(text, unsafe.form).replaceAll("%20", "+");
const matching = (name, value) => (pair) =>
  pair[0] === textOf(name) && (value === undefined || pair[1] === textOf(value));

function parseQuery(query) {
  const parts = query.replaceAll("+", " ").split("&").filter(Boolean);
  return parts.map((part) => /^([^=]*)=?(.*)$/s.exec(part).slice(1).map(percentDecode));
}

function pairsOf(source) {
  if (Object(source) !== source) return parseQuery(textOf(source ?? "").replace(/^\?/, ""));
  return Array.from(Symbol.iterator in source ? source : Object.entries(source), (pair) => {
    const texts = Array.from(pair, textOf);
    if (texts.length !== 2)
      throw codedError(
        TypeError,
        "ERR_INVALID_TUPLE",
        "Each query pair must be an iterable [name, value] tuple",
      );
    return texts;
  });
}

// Sets the pairs from a URL's query, and names the function to tell when they change.
let linkToQuery;

class URLSearchParams {
  #pairs;
  #onChange;

  static {
    linkToQuery = (params, query, onChange) => {
      params.#pairs = parseQuery(query ?? "");
      params.#onChange = onChange;
    };
  }

  constructor(source = "") {
    this.#pairs = pairsOf(source);
  }

  #update(pairs) {
    this.#pairs = pairs;
    this.#onChange?.(this.toString());
  }

  get size() {
    return this.#pairs.length;
  }

  append(name, value) {
    this.#pairs.push([textOf(name), textOf(value)]);
    this.#update(this.#pairs);
  }

  delete(name, value = undefined) {
    const matches = matching(name, value);
    this.#update(this.#pairs.filter((pair) => !matches(pair)));
  }

  get(name) {
    return this.#pairs.find(matching(name))?.[1] ?? null;
  }

  getAll(name) {
    return this.#pairs.filter(matching(name)).map((pair) => pair[1]);
  }

  has(name, value = undefined) {
    return this.#pairs.some(matching(name, value));
  }

  set(name, value) {
    const first = this.#pairs.find(matching(name));
    if (!first) return this.append(name, value);
    first[1] = textOf(value);
    return this.#update(this.#pairs.filter((pair) => pair === first || pair[0] !== first[0]));
  }

  sort() {
    this.#update(this.#pairs.sort(([a], [b]) => (a > b) - (a < b)));
  }

  *entries() {
    for (let i = 0; i < this.#pairs.length; i++) yield [...this.#pairs[i]];
  }

  *keys() {
    for (const [name] of this) yield name;
  }

  *values() {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  forEach(visit, receiver = undefined) {
    for (const [name, value] of this) visit.call(receiver, value, name, this);
  }

  toString() {
    return this.#pairs.map((pair) => pair.map(encode).join("=")).join("&");
  }

  [Symbol.for("nodejs.util.inspect.custom")](depth, options, inspect) {
    const shown = this.#pairs.map((pair) =>
      pair.map((text) => inspect(text, options)).join(" => "),
    );
    return shown.length > 0 ? `URLSearchParams { ${shown.join(", ")} }` : "URLSearchParams {}";
  }
}

module.exports = { URLSearchParams, linkToQuery };
