// Stand-ins for the parts of Node that this engine lacks. Packages often import or extend what they
// use only on some paths, so a stand-in throws when it is called, not when it is imported.
"use strict";

// The exports that programs name most.
const exportNames = {
  async_hooks: "AsyncLocalStorage AsyncResource createHook",
  buffer: "Blob File SlowBuffer transcode",
  child_process: "ChildProcess exec execFile execFileSync execSync fork spawn spawnSync",
  crypto:
    "createCipheriv createDecipheriv createHash createHmac getRandomValues randomBytes randomFillSync randomInt randomUUID timingSafeEqual",
  diagnostics_channel: "channel subscribe tracingChannel",
  events: "EventEmitterAsyncResource addAbortListener on",
  fs: "ReadStream WriteStream chown chownSync cp cpSync createReadStream createWriteStream opendir opendirSync unwatchFile watch watchFile",
  "fs/promises": "chown cp open opendir watch",
  http: "Agent IncomingMessage Server ServerResponse createServer get request",
  https: "Agent Server createServer get request",
  module: "Module findSourceMap register",
  net: "Server Socket connect createConnection createServer isIP",
  os: "networkInterfaces",
  path: "matchesGlob win32",
  perf_hooks: "PerformanceObserver monitorEventLoopDelay",
  process: "abort binding kill umask",
  querystring: "escape parse stringify unescape",
  readline: "clearLine createInterface cursorTo emitKeypressEvents moveCursor",
  "readline/promises": "createInterface",
  stream: "Duplex PassThrough Readable Stream Transform Writable finished pipeline",
  "stream/promises": "finished pipeline",
  "timers/promises": "setInterval",
  tty: "ReadStream WriteStream",
  url: "Url domainToASCII domainToUnicode format parse resolve urlToHttpOptions",
  util: "MIMEType getSystemErrorName parseArgs parseEnv",
  v8: "deserialize getHeapStatistics serialize setFlagsFromString",
  vm: "Script compileFunction createContext runInContext runInNewContext runInThisContext",
  worker_threads: "MessageChannel Worker receiveMessageOnPort",
  zlib: "createGunzip createGzip deflate deflateSync gunzip gunzipSync gzip gzipSync inflate inflateSync",
};

function standIn(name) {
  return function () {
    throw new Error(
      `This engine has no ${name}; to trace a program that needs it, use \`turboscope node\``,
    );
  };
}

function addStandIns(name, exports) {
  for (const member of exportNames[name]?.split(" ") ?? [])
    exports[member] ??= standIn(`${name}.${member}`);
  return exports;
}

const modules = new Map();

// The module `stream` is itself a class.
function missingModule(name) {
  if (!modules.has(name))
    modules.set(name, addStandIns(name, name === "stream" ? standIn(name) : {}));
  return modules.get(name);
}

module.exports = { addStandIns, missingModule };
