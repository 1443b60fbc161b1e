// util.inspect. Each object is first given a frame: `base` text, `open` and `close` brackets, and a
// function that lists its `items`. Its properties follow the items, and layout.js joins them.
"use strict";
const native = require("internal/native");
const { joinEntries } = require("internal/layout");

const custom = Symbol.for("nodejs.util.inspect.custom");

const defaultOptions = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
};

const colors = {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  inverse: [7, 27],
  strikethrough: [9, 29],
  gray: [90, 39],
  grey: [90, 39],
};
["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"].forEach((name, i) => {
  colors[name] = [30 + i, 39];
  colors[`${name}Bright`] = [90 + i, 39];
  colors[`bg${name[0].toUpperCase()}${name.slice(1)}`] = [40 + i, 49];
});

const styles = {
  special: "cyan",
  number: "yellow",
  bigint: "yellow",
  boolean: "yellow",
  undefined: "grey",
  null: "bold",
  string: "green",
  symbol: "green",
  date: "magenta",
  regexp: "red",
  module: "underline",
};

function withColor(text, style) {
  const codes = colors[styles[style]];
  return codes ? `\u001b[${codes[0]}m${text}\u001b[${codes[1]}m` : text;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const moreItems = (count) => `... ${counted(count, "more item")}`;

// Primitives

const shortEscapes = {
  "\b": "\\b",
  "\t": "\\t",
  "\n": "\\n",
  "\f": "\\f",
  "\r": "\\r",
  "\\": "\\\\",
};

function escapeText(text) {
  return text.replace(/[\0-\x1f\\\x7f-\x9f\ud800-\udfff]/gu, (unit) => {
    const hex = unit.charCodeAt(0).toString(16);
    if (hex.length > 2) return `\\u${hex}`;
    return shortEscapes[unit] ?? `\\x${hex.toUpperCase().padStart(2, "0")}`;
  });
}

function quote(text) {
  const escaped = escapeText(text);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  if (!text.includes("`") && !text.includes("${")) return `\`${escaped}\``;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

function formatString(state, whole) {
  const text = whole.slice(0, state.maxStringLength);
  const rest = whole.length - text.length;
  const isLong =
    state.compact !== true &&
    text.length > 16 &&
    text.length > state.breakLength - state.indentation - 4;
  const lines = (isLong ? text.split(/(?<=\n)/) : [text]).map((line) =>
    state.stylize(quote(line), "string"),
  );
  return (
    lines.join(` +\n${" ".repeat(state.indentation + 2)}`) +
    (rest ? `... ${counted(rest, "more character")}` : "")
  );
}

function formatNumber(state, number) {
  const text = Object.is(number, -0) ? "-0" : String(number);
  if (!state.numericSeparator || /[a-z]/.test(text)) return text;
  const [whole, fraction] = text.split(".");
  return (
    whole.replace(/\B(?=(\d{3})+$)/g, "_") +
    (fraction ? `.${fraction.replace(/\d{3}\B/g, "$&_")}` : "")
  );
}

function formatPrimitive(state, value) {
  const type = value === null ? "null" : typeof value;
  if (type === "string") return formatString(state, value);
  if (type === "number") return state.stylize(formatNumber(state, value), type);
  return state.stylize(type === "bigint" ? `${formatNumber(state, value)}n` : String(value), type);
}

// Names

function inheritsFrom(value, constructor) {
  try {
    return value instanceof constructor;
  } catch {
    return false;
  }
}

// Null for an object without a prototype.
function constructorName(state, value) {
  for (let link = value; link !== null; link = Object.getPrototypeOf(link)) {
    const constructor = Object.getOwnPropertyDescriptor(link, "constructor")?.value;
    if (
      typeof constructor === "function" &&
      constructor.name !== "" &&
      inheritsFrom(value, constructor)
    ) {
      return String(constructor.name);
    }
  }
  const prototype = Object.getPrototypeOf(value);
  if (prototype === null) return null;
  return `${native.classOf(value)} <${inspect(prototype, { ...state, customInspect: false, depth: -1 })}>`;
}

function visibleTag(state, value, name) {
  const tag = value[Symbol.toStringTag];
  const isListed = state.showHidden
    ? Object.hasOwn(value, Symbol.toStringTag)
    : isEnumerable(value, Symbol.toStringTag);
  return typeof tag === "string" && tag !== name && !isListed ? tag : "";
}

// As in "Map(2) ", "Point [tag] " or "[Object: null prototype] ".
function heading({ name, tag }, kind, size = "") {
  const start = name === null ? `[${kind}${size}: null prototype] ` : `${name}${size} `;
  return tag && tag !== (name ?? kind) ? `${start}[${tag}] ` : start;
}

// Properties and items

const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

function nested(state, value, level, indent = 2) {
  state.indentation += indent;
  const text = formatValue(state, value, level);
  state.indentation -= indent;
  return text;
}

function formatAccessor(state, object, { get, set }, level) {
  const label = get && set ? "Getter/Setter" : get ? "Getter" : "Setter";
  const wanted = state.getters === true || state.getters === (set ? "set" : "get");
  if (!get || !wanted) return state.stylize(`[${label}]`, "special");
  try {
    const value = get.call(object);
    const text = nested(state, value, level);
    return Object(value) === value ? `[${label}] ${text}` : `[${label}: ${text}]`;
  } catch (error) {
    return `[${label}: <Inspection threw (${error.message})>]`;
  }
}

function formatContent(state, object, descriptor, level, indent) {
  if (descriptor.get || descriptor.set) return formatAccessor(state, object, descriptor, level);
  return nested(state, descriptor.value, level, indent);
}

function formatKey(state, key, enumerable) {
  if (typeof key === "symbol") return `[${state.stylize(escapeText(key.toString()), "symbol")}]`;
  if (key === "__proto__") return "['__proto__']";
  if (!enumerable) return `[${escapeText(key)}]`;
  return /^[a-zA-Z_]\w*$/.test(key) ? key : state.stylize(quote(key), "string");
}

function formatProperty(state, object, key, level) {
  const descriptor = Object.getOwnPropertyDescriptor(object, key) ?? {
    value: object[key],
    enumerable: true,
  };
  const content = formatContent(state, object, descriptor, level, state.compact === true ? 3 : 2);
  const breaks = state.compact === true && content.length > state.breakLength;
  return `${formatKey(state, key, descriptor.enumerable)}:${breaks ? `\n${" ".repeat(state.indentation + 3)}` : " "}${content}`;
}

function arrayItems(state, array, level) {
  const items = [];
  let index = 0;
  let present; // the indices in use, listed when the first hole is met
  while (index < array.length && items.length < state.maxArrayLength) {
    const descriptor = Object.getOwnPropertyDescriptor(array, index);
    if (descriptor) {
      items.push(formatContent(state, array, descriptor, level));
      index++;
      continue;
    }
    present ??= Object.keys(array).map(Number);
    const next = present.find((key) => key > index && Number.isInteger(key)) ?? array.length;
    items.push(state.stylize(`<${counted(next - index, "empty item")}>`, "undefined"));
    index = next;
  }
  if (index < array.length) items.push(moreItems(array.length - index));
  return items;
}

function limitedItems(state, iterable, size, format) {
  const items = [];
  for (const item of iterable) {
    if (items.length >= state.maxArrayLength) break;
    items.push(format(item));
  }
  if (size > items.length) items.push(moreItems(size - items.length));
  return items;
}

function bufferItems(state, buffer) {
  if (buffer.detached) return [state.stylize("(detached)", "special")];
  const shown = new Uint8Array(buffer).subarray(0, state.maxArrayLength);
  const rest = buffer.byteLength - shown.length;
  const hex =
    shown.toHex().replace(/..\B/g, "$& ") + (rest ? ` ... ${counted(rest, "more byte")}` : "");
  return [`${state.stylize("[Uint8Contents]", "special")}: <${hex}>`];
}

function promiseItems(state, promise, level) {
  const [outcome, result] = native.promiseState(promise);
  if (outcome === "pending") return [state.stylize("<pending>", "special")];
  const text = nested(state, result, level);
  return [outcome === "rejected" ? `${state.stylize("<rejected>", "special")} ${text}` : text];
}

// Frames

function functionBase(value, { name, tag }) {
  const kind = native.functionKind(value);
  const suffix = tag && tag !== kind ? ` [${tag}]` : "";
  if (kind === "class") {
    const parent = name === null ? "[null prototype]" : Object.getPrototypeOf(value).name;
    const own = (Object.hasOwn(value, "name") && value.name) || "(anonymous)";
    return `[class ${String(own)}${suffix}${parent ? ` extends ${parent}` : ""}]`;
  }
  const own = value.name === "" ? " (anonymous)" : `: ${String(value.name)}`;
  return `[${kind}${name === null ? " (null prototype)" : ""}${own}]${name && name !== kind ? ` ${name}` : ""}${suffix}`;
}

// Puts the class's name in a stack that names only the class it extends.
function renameStack(stack, error, name) {
  const stated = String(error.name ?? name);
  if (!name || !stated.endsWith("Error") || !stack.startsWith(stated)) return stack;
  if (!/^(:|\n|$)/.test(stack.slice(stated.length))) return stack;
  if (stated === name) return stack;
  return (name.includes(stated) ? name : `${name} [${stated}]`) + stack.slice(stated.length);
}

function errorFrame(state, error, names, keys) {
  let stack = error.stack ? String(error.stack) : Error.prototype.toString.call(error);
  const repeatsStack = (key) =>
    ["name", "message", "stack"].includes(key) && stack.includes(error[key]);
  const shown = state.showHidden ? keys : keys.filter((key) => !repeatsStack(key));
  if ("cause" in error && !shown.includes("cause")) shown.push("cause");
  if (Array.isArray(error.errors) && !shown.includes("errors")) shown.push("errors");
  stack = renameStack(stack, error, names.name);
  if (error !== state.uncaught && !stack.includes("\n    at")) stack = `[${stack}]`;
  return { base: stack.replaceAll("\n", `\n${" ".repeat(state.indentation)}`), keys: shown };
}

function boxedFrame(state, value, { name }, keys) {
  const primitive = native.unwrap(value);
  const type = typeof primitive;
  const kind = type === "bigint" ? "BigInt" : type[0].toUpperCase() + type.slice(1);
  const text = formatPrimitive({ ...state, stylize: String }, primitive);
  const base = `[${kind}${name === kind ? "" : ` (${name ?? "null prototype"})`}: ${text}]`;
  return { base, style: type, keys: type === "string" ? keys.slice(primitive.length) : keys };
}

function textFrame(text, names, kind, style) {
  const start = heading(names, kind);
  return { base: start === `${kind} ` ? text : start + text, style };
}

function listFrame(value, open, items) {
  const holdsNumbers = (count) => {
    for (let i = 0; i < count; i++)
      if (typeof value[i] !== "number" && typeof value[i] !== "bigint") return false;
    return true;
  };
  return { open, close: "]", items, isList: true, holdsNumbers };
}

function indexedFrame(state, value, names, kind) {
  const start = heading(names, kind, `(${value.length})`);
  if (kind !== "Array") {
    const items = () =>
      limitedItems(state, value, value.length, (item) => formatPrimitive(state, item));
    return listFrame(value, `${start}[`, items);
  }
  return listFrame(value, names.name === "Array" && !names.tag ? "[" : `${start}[`, (level) =>
    arrayItems(state, value, level),
  );
}

function collectionFrame(state, value, names, Type) {
  const size = Reflect.get(Type.prototype, "size", value);
  const format =
    (level) =>
    ([key, item]) =>
      Type === Set
        ? nested(state, key, level)
        : `${nested(state, key, level)} => ${nested(state, item, level)}`;
  return {
    open: `${heading(names, Type.name, `(${size})`)}{`,
    items: (level) => limitedItems(state, Type.prototype.entries.call(value), size, format(level)),
  };
}

function iteratorFrame(state, value, kind) {
  const [copy, ofEntries] = native.copyIterator(value);
  const rest = [...copy];
  return {
    open: `[${ofEntries ? kind.replace("Iterator", "Entries") : kind}] {`,
    items: (level) => limitedItems(state, rest, rest.length, (item) => nested(state, item, level)),
  };
}

function chooseFrame(state, value, names, kind, keys) {
  const open = `${heading(names, kind)}{`;
  if (typeof value === "function") return { base: functionBase(value, names), style: "special" };
  if (native.unwrap(value) !== value) return boxedFrame(state, value, names, keys);
  if (kind === "Error" || value instanceof Error) return errorFrame(state, value, names, keys);
  switch (kind) {
    case "Map":
    case "Set":
      return collectionFrame(state, value, names, kind === "Map" ? Map : Set);
    case "Map Iterator":
    case "Set Iterator":
      return iteratorFrame(state, value, kind);
    case "RegExp":
      return textFrame(RegExp.prototype.toString.call(new RegExp(value)), names, kind, "regexp");
    case "Date": {
      const date = new Date(value);
      return textFrame(
        Number.isNaN(+date) ? "Invalid Date" : date.toISOString(),
        names,
        kind,
        "date",
      );
    }
    case "ArrayBuffer":
    case "SharedArrayBuffer":
      return { open, items: () => bufferItems(state, value), keys: ["byteLength", ...keys] };
    case "DataView":
      return { open, keys: ["byteLength", "byteOffset", "buffer", ...keys] };
    case "Promise":
      return { open, items: (level) => promiseItems(state, value, level) };
    case "WeakMap":
    case "WeakSet":
      return { open, items: () => [state.stylize("<items unknown>", "special")] };
    case "WeakRef":
      return { open, items: (level) => [nested(state, value.deref(), level)] };
    case "Arguments":
      return { open: "[Arguments] {" };
    default:
      return { open: open === "Object {" ? "{" : open };
  }
}

function frameOf(state, value, names) {
  const kind = native.classOf(value);
  const indexed = kind === "Array" || (ArrayBuffer.isView(value) && kind !== "DataView");
  const allKeys = indexed ? native.namedKeys(value) : Reflect.ownKeys(value);
  const keys =
    state.showHidden || kind === "Module"
      ? allKeys
      : allKeys.filter((key) => isEnumerable(value, key));
  const frame = indexed
    ? indexedFrame(state, value, names, kind)
    : chooseFrame(state, value, names, kind, keys);
  if (kind === "Module") frame.keys = keys.filter((key) => typeof key === "string");
  return { base: "", open: "{", close: "}", keys, kind, ...frame };
}

// Objects

function listEntries(state, value, frame, level) {
  const items = frame.items?.(level) ?? [];
  const properties = frame.keys.map((key) => formatProperty(state, value, key, level));
  if (!state.sorted) return items.concat(properties);
  const order = state.sorted === true ? undefined : state.sorted;
  return frame.isList ? items.concat(properties.sort(order)) : items.concat(properties).sort(order);
}

function isEmpty(value, frame) {
  if (frame.keys.length > 0) return false;
  if (frame.isList) return value.length === 0;
  return frame.kind === "Map" || frame.kind === "Set" ? value.size === 0 : !frame.items;
}

function formatObject(state, value, level) {
  const name = constructorName(state, value);
  const names = { name, tag: visibleTag(state, value, name) };
  const frame = frameOf(state, value, names);
  if (isEmpty(value, frame))
    return frame.base ? state.stylize(frame.base, frame.style) : frame.open + frame.close;
  if (level > state.depth) {
    const title = heading(names, frame.kind).slice(0, -1);
    return state.stylize(name === null ? title : `[${title}]`, "special");
  }
  state.open.push(value);
  state.lastLevel = level;
  const entries = listEntries(state, value, frame, level + 1);
  state.open.pop();
  if (state.circular.has(value)) {
    const mark = state.stylize(`<ref *${state.circular.get(value)}>`, "special");
    if (state.compact === true) frame.open = `${mark} ${frame.open}`;
    else frame.base = frame.base ? `${mark} ${frame.base}` : mark;
  }
  return joinEntries(state, frame, entries, state.lastLevel - level);
}

// Undefined if the object leaves its formatting to us.
function formatCustom(state, value, receiver, level) {
  const method = value[custom];
  if (typeof method !== "function" || method === inspect || value.constructor?.prototype === value)
    return undefined;
  const depth = state.depth - level;
  const options = { stylize: state.stylize };
  for (const option of Object.keys(defaultOptions)) options[option] = state[option];
  const result = method.call(receiver, depth, { ...options, depth }, inspect);
  if (result === receiver) return undefined;
  if (Object(result) === result) return formatValue(state, result, level);
  return String(result).replaceAll("\n", `\n${" ".repeat(state.indentation)}`);
}

function formatValue(state, shown, level) {
  if (Object(shown) !== shown) return formatPrimitive(state, shown);
  let value = shown;
  for (let parts; (parts = native.proxyParts(value)); value = parts[0]) {
    if (parts[0] === null) return state.stylize("<Revoked Proxy>", "special");
    if (state.showProxy) return `Proxy ${formatValue(state, parts, level)}`;
  }
  const customized = state.customInspect ? formatCustom(state, value, shown, level) : undefined;
  if (customized !== undefined) return customized;
  if (!state.open.includes(value)) return formatObject(state, value, level);
  if (!state.circular.has(value)) state.circular.set(value, state.circular.size + 1);
  return state.stylize(`[Circular *${state.circular.get(value)}]`, "special");
}

// Also inspect(value, showHidden, depth, colors).
function inspect(value, options, depth = defaultOptions.depth, colored = defaultOptions.colors) {
  const given =
    typeof options === "object"
      ? options
      : { showHidden: Boolean(options), depth, colors: colored };
  const state = {
    ...defaultOptions,
    ...given,
    open: [],
    circular: new Map(),
    indentation: 0,
    lastLevel: 0,
  };
  for (const limit of ["depth", "maxArrayLength", "maxStringLength"])
    if (state[limit] === null) state[limit] = Infinity;
  state.stylize = state.colors ? withColor : (text) => text;
  return formatValue(state, value, 0);
}

Object.assign(inspect, { colors, custom, styles });
Object.defineProperty(inspect, "defaultOptions", {
  get: () => defaultOptions,
  set(options) {
    Object.assign(defaultOptions, options);
  },
});

// An error without frames goes without its brackets when it is the report of a failure.
const inspectUncaught = (thrown) => inspect(thrown, { uncaught: thrown });

module.exports = { inspect, inspectUncaught };
