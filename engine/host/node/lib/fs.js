// Files, synchronously. The forms with callbacks and promises do the same work and report it later.
"use strict";
const native = require("internal/native");
const { Buffer } = require("buffer");
const {
  checkInteger,
  checkSystemCall: check,
  checkType,
  codedError,
  invalidType,
  invalidValue,
} = require("internal/errors");
const paths = require("path");

const constants = {
  F_OK: 0,
  X_OK: 1,
  W_OK: 2,
  R_OK: 4,
  O_RDONLY: 0,
  O_WRONLY: 1,
  O_RDWR: 2,
  O_CREAT: 0o100,
  O_EXCL: 0o200,
  O_TRUNC: 0o1000,
  O_APPEND: 0o2000,
  O_SYNC: 0o4010000,
  S_IFMT: 0o170000,
  S_IFIFO: 0o010000,
  S_IFCHR: 0o020000,
  S_IFDIR: 0o040000,
  S_IFBLK: 0o060000,
  S_IFREG: 0o100000,
  S_IFLNK: 0o120000,
  S_IFSOCK: 0o140000,
  COPYFILE_EXCL: 1,
};
const [ENOENT, EEXIST, ENOTDIR] = [-2, -17, -20];
const CURRENT_POSITION = -1;

// Arguments

function pathOf(path) {
  if (path instanceof Uint8Array) return pathOf(native.utf8Read(path));
  if (path?.href && path.protocol) return pathOf(require("url").fileURLToPath(path));
  if (typeof path !== "string")
    throw invalidType("path", "of type string or an instance of Buffer or URL", path);
  if (path.includes("\0"))
    throw invalidValue("path", path, "must be a string, Uint8Array, or URL without null bytes");
  return path;
}

const descriptorOf = (fd) => checkInteger(fd, "fd", 0, 2 ** 31 - 1);
const optionsOf = (options) =>
  typeof options === "string" ? { encoding: options } : (options ?? {});
const modeOf = (mode) =>
  checkInteger(typeof mode === "string" ? Number.parseInt(mode, 8) : mode, "mode", 0, 2 ** 32 - 1);
const positionOf = (position) => Number(position ?? CURRENT_POSITION);

function flagsOf(flags) {
  if (typeof flags === "number") return flags;
  if (!/^(rs?|wx?|a[sx]?)\+?$/.test(flags)) throw invalidValue("flags", flags);
  const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = constants;
  const access = flags.endsWith("+") ? O_RDWR : flags[0] === "r" ? O_RDONLY : O_WRONLY;
  return [...flags].reduce(
    (bits, letter) =>
      bits | { w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL, s: O_SYNC }[letter],
    access,
  );
}

function bytesOf(data, name) {
  if (!ArrayBuffer.isView(data))
    throw invalidType(
      name,
      "of type string or an instance of Buffer, TypedArray, or DataView",
      data,
    );
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

// Calls the native function of that name on a path, or on two.
function onPath(call, path, ...rest) {
  return check(native[call](pathOf(path), ...rest), call, pathOf(path));
}

function onPaths(call, from, to) {
  check(native[call](pathOf(from), pathOf(to)), call, pathOf(from), pathOf(to));
}

// What is known of a file

const statFields =
  "dev mode nlink uid gid rdev blksize ino size blocks atimeMs mtimeMs ctimeMs birthtimeMs".split(
    " ",
  );
const modeOfEntry = Symbol("mode");

class Stats {
  constructor(values) {
    statFields.forEach((field, i) => (this[field] = values[i]));
    for (const time of ["atime", "mtime", "ctime", "birthtime"])
      this[time] = new Date(Math.round(this[`${time}Ms`]));
  }
}

class Dirent {
  constructor(name, folder) {
    Object.assign(this, { name, parentPath: folder, path: folder });
    Object.defineProperty(this, modeOfEntry, {
      value: lstatSync(paths.join(folder, name), { throwIfNoEntry: false })?.mode,
    });
  }
}

const fileTypes = {
  File: "REG",
  Directory: "DIR",
  SymbolicLink: "LNK",
  FIFO: "IFO",
  Socket: "SOCK",
  BlockDevice: "BLK",
  CharacterDevice: "CHR",
};
for (const [name, type] of Object.entries(fileTypes)) {
  Stats.prototype[`is${name}`] = Dirent.prototype[`is${name}`] = function () {
    return ((this[modeOfEntry] ?? this.mode) & constants.S_IFMT) === constants[`S_IF${type}`];
  };
}

function statOf(call, path, options) {
  const result = native.stat(pathOf(path), call === "stat");
  if (options?.throwIfNoEntry === false && (result === ENOENT || result === ENOTDIR))
    return undefined;
  return new Stats(check(result, call, pathOf(path)));
}

const statSync = (path, options) => statOf("stat", path, options);
const lstatSync = (path, options) => statOf("lstat", path, options);
const fstatSync = (fd) => new Stats(check(native.stat(descriptorOf(fd)), "fstat"));

function existsSync(path) {
  try {
    return native.access(pathOf(path), constants.F_OK) === 0;
  } catch {
    return false;
  }
}

// Reading and writing

const openSync = (path, flags, mode) =>
  onPath("open", path, flagsOf(flags ?? "r"), modeOf(mode ?? 0o666));
const closeSync = (fd) => void check(native.close(descriptorOf(fd)), "close");
const ftruncateSync = (fd, length = 0) =>
  void check(native.ftruncate(descriptorOf(fd), length), "ftruncate");

// `range` is (offset, length, position), or an object with those.
function transfer(call, fd, data, range) {
  const bytes = bytesOf(data, "buffer");
  const { offset, length, position } =
    typeof range[0] === "object" && range[0]
      ? range[0]
      : { offset: range[0], length: range[1], position: range[2] };
  const start = checkInteger(offset ?? 0, "offset", 0, bytes.length);
  const end =
    start + checkInteger(length ?? bytes.length - start, "length", 0, bytes.length - start);
  return check(
    native[call](descriptorOf(fd), bytes.subarray(start, end), positionOf(position)),
    call,
  );
}

const readSync = (fd, buffer, ...range) => transfer("read", fd, buffer, range);

// For a string the rest is (position, encoding).
function writeSync(fd, data, ...rest) {
  return typeof data === "string"
    ? transfer("write", fd, Buffer.from(data, rest[1]), [0, undefined, rest[0]])
    : transfer("write", fd, data, rest);
}

function withFile(file, flags, mode, action) {
  if (typeof file === "number") return action(file);
  const fd = openSync(file, flags, mode);
  try {
    return action(fd);
  } finally {
    closeSync(fd);
  }
}

// The size is only a hint: pipes and files in /proc report none.
function readAll(fd) {
  let buffer = Buffer.alloc(fstatSync(fd).size + 1);
  for (let length = 0; ;) {
    const count = readSync(fd, buffer, length);
    if (count === 0) return buffer.subarray(0, length);
    length += count;
    if (length === buffer.length) buffer = Buffer.concat([buffer], 2 * length + 4096);
  }
}

function readFileSync(file, options) {
  const { encoding, flag } = optionsOf(options);
  const bytes = withFile(file, flag, undefined, readAll);
  return encoding && encoding !== "buffer" ? bytes.toString(encoding) : bytes;
}

function writeFileSync(file, data, options) {
  const { encoding, flag = "w", mode } = optionsOf(options);
  const bytes = typeof data === "string" ? Buffer.from(data, encoding) : bytesOf(data, "data");
  withFile(file, flag, mode, (fd) => writeSync(fd, bytes));
}

function copyFileSync(from, to, flags = 0) {
  const bytes = readFileSync(pathOf(from));
  writeFileSync(pathOf(to), bytes, {
    flag: flags & constants.COPYFILE_EXCL ? "wx" : "w",
    mode: statSync(from).mode & 0o777,
  });
}

// Folders

function readdirSync(path, options) {
  const { recursive, withFileTypes } = optionsOf(options);
  const top = pathOf(path);
  const entries = [];
  const pending = [""];
  for (const below of pending) {
    const folder = below ? paths.join(top, below) : top;
    for (const name of check(native.list(folder), "scandir", folder).sort()) {
      const entry = (recursive || withFileTypes) && new Dirent(name, folder);
      const relative = below ? `${below}/${name}` : name;
      entries.push(withFileTypes ? entry : relative);
      if (recursive && entry.isDirectory()) pending.push(relative);
    }
  }
  return entries;
}

// Gives the first folder that it made.
function makeFolders(path, mode) {
  const result = native.mkdir(path, mode);
  if (result === EEXIST && statSync(path).isDirectory()) return undefined;
  const parent = paths.dirname(path);
  if (result !== ENOENT || existsSync(parent)) return check(result, "mkdir", path) || path;
  const first = makeFolders(parent, mode);
  makeFolders(path, mode);
  return first;
}

function mkdirSync(path, options) {
  const { recursive, mode = 0o777 } =
    typeof options === "object" ? (options ?? {}) : { mode: options };
  return recursive
    ? makeFolders(pathOf(path), modeOf(mode))
    : void onPath("mkdir", path, modeOf(mode));
}

function rmSync(path, { force = false, recursive = false } = {}) {
  const stats = lstatSync(path, { throwIfNoEntry: !force });
  if (!stats) return;
  if (!stats.isDirectory()) return void onPath("unlink", path);
  if (!recursive)
    throw codedError(
      Error,
      "ERR_FS_EISDIR",
      `Path is a directory: rm returned EISDIR (is a directory) ${pathOf(path)}`,
    );
  for (const name of readdirSync(path)) rmSync(`${pathOf(path)}/${name}`, { force, recursive });
  onPath("rmdir", path);
}

const realpathSync = (path) => onPath("realpath", path);
realpathSync.native = realpathSync;

const secondsOf = (time) => (time instanceof Date ? time / 1000 : Number(time));

const byPath = {
  access: (path, mode = constants.F_OK) => void onPath("access", path, mode),
  appendFile: (file, data, options) =>
    writeFileSync(file, data, { flag: "a", ...optionsOf(options) }),
  chmod: (path, mode) => void onPath("chmod", path, modeOf(mode)),
  copyFile: copyFileSync,
  link: (from, to) => onPaths("link", from, to),
  lstat: lstatSync,
  mkdir: mkdirSync,
  mkdtemp: (prefix) => onPath("mkdtemp", `${pathOf(prefix)}XXXXXX`),
  readFile: readFileSync,
  readdir: readdirSync,
  readlink: (path) => onPath("readlink", path),
  realpath: realpathSync,
  rename: (from, to) => onPaths("rename", from, to),
  rm: rmSync,
  rmdir: (path, options) =>
    options?.recursive ? rmSync(path, options) : void onPath("rmdir", path),
  stat: statSync,
  symlink: (target, path) => onPaths("symlink", target, path),
  truncate: (path, length) => withFile(path, "r+", undefined, (fd) => ftruncateSync(fd, length)),
  unlink: (path) => void onPath("unlink", path),
  utimes: (path, accessed, modified) =>
    void onPath("utimes", path, secondsOf(accessed), secondsOf(modified)),
  writeFile: writeFileSync,
};

const byDescriptor = {
  close: closeSync,
  fstat: fstatSync,
  fsync: (fd) => void check(native.fsync(descriptorOf(fd)), "fsync"),
  ftruncate: ftruncateSync,
  open: openSync,
  read: readSync,
  write: writeSync,
};

const withCallback =
  (operation) =>
  (...values) => {
    const callback = checkType(values.pop(), "cb", "function");
    try {
      setImmediate(callback, null, operation(...values));
    } catch (error) {
      setImmediate(callback, error);
    }
  };

const exists = (path, callback) => void setImmediate(callback, existsSync(path));
const { F_OK, R_OK, W_OK, X_OK } = constants;

module.exports = {
  Dirent,
  F_OK,
  R_OK,
  Stats,
  W_OK,
  X_OK,
  constants,
  exists,
  existsSync,
  promises: { constants },
};
for (const [name, operation] of Object.entries({ ...byPath, ...byDescriptor })) {
  module.exports[`${name}Sync`] = operation;
  module.exports[name] = withCallback(operation);
  if (name in byPath) module.exports.promises[name] = async (...values) => operation(...values);
}
