// POSIX paths.
"use strict";

function checked(path, name = "path") {
  if (typeof path !== "string")
    throw require("internal/errors").invalidType(name, "of type string", path);
  return path;
}

const isAbsolute = (path) => checked(path).startsWith("/");

// The steps of a path, without "." and with ".." only where it leaves a relative path's start.
function stepsOf(path) {
  const steps = [];
  for (const step of path.split("/")) {
    if (step === "" || step === ".") continue;
    if (step !== "..") steps.push(step);
    else if (steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (path[0] !== "/") steps.push(step);
  }
  return steps;
}

function normalize(path) {
  const root = isAbsolute(path) ? "/" : "";
  const middle = stepsOf(path).join("/") || (root ? "" : ".");
  return root + middle + (middle && path.endsWith("/") ? "/" : "");
}

const join = (...paths) => normalize(paths.filter((path) => checked(path)).join("/"));

function resolve(...paths) {
  const start = paths.findLastIndex((path, i) => isAbsolute(checked(path, `paths[${i}]`)));
  const whole = start < 0 ? [require("process").cwd(), ...paths] : paths.slice(start);
  return `/${stepsOf(whole.join("/")).join("/")}`;
}

function relative(from, to) {
  const here = stepsOf(resolve(checked(from, "from")));
  const there = stepsOf(resolve(checked(to, "to")));
  let shared = 0;
  while (shared < here.length && here[shared] === there[shared]) shared++;
  return [...here.slice(shared).fill(".."), ...there.slice(shared)].join("/");
}

// Where the last step starts and ends.
function lastStep(path) {
  let end = checked(path).length;
  while (end > 0 && path[end - 1] === "/") end--;
  return { start: end && path.lastIndexOf("/", end - 1) + 1, end };
}

function dirname(path) {
  const { start } = lastStep(path);
  if (start <= 1) return isAbsolute(path) ? "/" : ".";
  return start === 2 && isAbsolute(path) ? "//" : path.slice(0, start - 1);
}

function basename(path, suffix) {
  const { start, end } = lastStep(path);
  const base = path.slice(start, end);
  if (suffix === undefined || !checked(suffix, "suffix")) return base;
  return base.endsWith(suffix) && (base !== suffix || path === suffix)
    ? base.slice(0, -suffix.length)
    : base;
}

function extname(path) {
  const base = basename(path);
  const dot = base.lastIndexOf(".");
  return dot > 0 && base !== ".." ? base.slice(dot) : "";
}

function parse(path) {
  const root = isAbsolute(path) ? "/" : "";
  const { start, end } = lastStep(path);
  const base = path.slice(start, end);
  const ext = extname(path);
  return {
    root,
    dir: start > 1 ? path.slice(0, start - 1) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

function format({ root, dir, base, name, ext }) {
  const file = base || `${name || ""}${ext && ext[0] !== "." ? "." : ""}${ext || ""}`;
  const folder = dir || root || "";
  return folder && folder !== root ? `${folder}/${file}` : folder + file;
}

module.exports = {
  sep: "/",
  delimiter: ":",
  basename,
  dirname,
  extname,
  format,
  isAbsolute,
  join,
  normalize,
  parse,
  relative,
  resolve,
  toNamespacedPath: (path) => path,
};
module.exports.posix = module.exports;
