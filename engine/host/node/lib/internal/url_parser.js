// Parses URLs as the WHATWG standard does, into {scheme, username, password, host, port, path,
// query, fragment}. Absent parts are null; `path` is a list of steps, or a string if it is opaque.
"use strict";
const native = require("internal/native");

const defaultPorts = {
  __proto__: null,
  file: null,
  ftp: 21,
  http: 80,
  https: 443,
  ws: 80,
  wss: 443,
};
const isSpecial = (scheme) => scheme in defaultPorts;

// What each part must not hold unescaped.
const unsafe = {
  opaque: /[^ -~]/gu,
  fragment: /[^!-~]|["<>`]/gu,
  query: /[^!-~]|["#<>]/gu,
  specialQuery: /[^!-~]|["#<>']/gu,
  path: /[^!-~]|["#<>?`{}]/gu,
  user: /[^!-~]|["#<>?`{}/:;=@[\\\]^|]/gu,
  form: /[^\w*.-]/gu,
};

function percentEncode(text, characters) {
  return text
    .toWellFormed()
    .replace(characters, (c) =>
      c < "\x80" ? `%${c.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}` : encodeURI(c),
    );
}

const percentDecode = (text) =>
  text.replace(/(%[\da-f]{2})+/gi, (run) =>
    native.utf8Read(Uint8Array.fromHex(run.replaceAll("%", ""))),
  );

// Hosts. Each function gives null for an invalid one.

function parseIpv4(parts) {
  const numbers = parts.map((part) =>
    /^0\d/.test(part)
      ? Number(`0o${part}`)
      : /^(\d+|0x[\da-f]*)$/.test(part)
        ? Number(part === "0x" ? 0 : part)
        : NaN,
  );
  const last = numbers.pop();
  if (
    numbers.length > 3 ||
    !numbers.every((number) => number < 256) ||
    !(last < 256 ** (4 - numbers.length))
  )
    return null;
  while (numbers.length < 4) numbers.push((last >>> (8 * (3 - numbers.length))) & 255);
  return numbers.join(".");
}

function parseIpv6(text) {
  const asGroups = (_, ...bytes) =>
    bytes.slice(0, 4).some((byte) => byte > 255)
      ? "!"
      : [0, 2].map((i) => (bytes[i] * 256 + +bytes[i + 1]).toString(16)).join(":");
  const halves = text
    .replace(/(?<=:)(\d+)\.(\d+)\.(\d+)\.(\d+)$/, asGroups)
    .split("::")
    .map((half) => (half ? half.split(":") : []));
  const missing = 8 - halves.flat().length;
  if (
    halves.length > 2 ||
    (halves.length === 2 ? missing < 1 : missing !== 0) ||
    !halves.flat().every((group) => /^[\da-f]{1,4}$/i.test(group))
  )
    return null;
  const full = [...halves[0], ...Array(missing).fill("0"), ...(halves[1] ?? [])]
    .map((group) => Number.parseInt(group, 16).toString(16))
    .join(":");
  const longest = [...full.matchAll(/(^|:)0(:0)+(:|$)/g)].sort(
    (a, b) => b[0].split("0").length - a[0].split("0").length,
  )[0];
  return `[${longest ? `${full.slice(0, longest.index)}::${full.slice(longest.index + longest[0].length)}` : full}]`;
}

function parseHost(text, special) {
  if (text.startsWith("[")) return text.endsWith("]") ? parseIpv6(text.slice(1, -1)) : null;
  if (!special)
    return /[\0\t\n\r #/:<>?@[\\\]^|]/.test(text) ? null : percentEncode(text, unsafe.opaque);
  const decoded = percentDecode(text);
  const name = /[^ -~]|xn--/i.test(decoded) ? native.domainToAscii(decoded) : decoded.toLowerCase();
  if (!name || /[\0- #%/:<>?@[\\\]^|\x7f]/.test(name)) return null;
  const parts = name.replace(/\.$/, "").split(".");
  return /^(\d+|0x[\da-f]*)$/.test(parts.at(-1)) ? parseIpv4(parts) : name;
}

// These fill in `url`, and those that can fail tell whether they succeeded.

function setPort(url, digits) {
  if (!/^\d*$/.test(digits) || digits > 65535) return false;
  url.port = digits === "" || Number(digits) === defaultPorts[url.scheme] ? null : Number(digits);
  return true;
}

// `text` may end in a port.
function setHost(url, text) {
  const [, name, port] =
    url.scheme === "file" ? [text, text] : /^((?:\[[^\]]*]?|[^:[])*)(?::(.*))?$/s.exec(text);
  const mayBeEmpty = url.scheme === "file" || (!isSpecial(url.scheme) && port === undefined);
  const host =
    name === "" && mayBeEmpty ? "" : name === "" ? null : parseHost(name, isSpecial(url.scheme));
  if (host === null) return false;
  url.host = url.scheme === "file" && host === "localhost" ? "" : host;
  return port === undefined || setPort(url, port);
}

function setAuthority(url, text) {
  const at = url.scheme === "file" ? -1 : text.lastIndexOf("@");
  const [, username, password] = /^([^:]*):?(.*)$/s.exec(text.slice(0, Math.max(at, 0)));
  url.username = percentEncode(username, unsafe.user);
  url.password = percentEncode(password, unsafe.user);
  return (at < 0 || at + 1 < text.length) && setHost(url, text.slice(at + 1));
}

// Follows `text` from the folder `start`, or from the root if it begins with a slash.
function setPath(url, text, start = []) {
  const steps =
    text === "" && !isSpecial(url.scheme) ? [] : text.split(isSpecial(url.scheme) ? /[/\\]/ : "/");
  const fromRoot = steps.length > 1 && steps[0] === "";
  url.path = fromRoot ? [] : start;
  steps.slice(fromRoot).forEach((step, i, all) => {
    const dots = step.replace(/%2e/gi, ".");
    if (dots === "..") url.path.pop();
    if (dots !== "." && dots !== "..") url.path.push(percentEncode(step, unsafe.path));
    else if (i === all.length - 1) url.path.push("");
  });
}

function setQuery(url, text) {
  url.query =
    text === undefined
      ? null
      : percentEncode(text, isSpecial(url.scheme) ? unsafe.specialQuery : unsafe.query);
}

function setFragment(url, text) {
  url.fragment = text === undefined ? null : percentEncode(text, unsafe.fragment);
}

function authorityPattern(scheme, base) {
  if (!isSpecial(scheme)) return /^\/\/([^/]*)(.*)$/s;
  if (scheme === "file") return /^[/\\]{2}([^/\\]*)(.*)$/s;
  return base ? /^[/\\]{2,}([^/\\]*)(.*)$/s : /^[/\\]*([^/\\]*)(.*)$/s;
}

// `rest` lies between the scheme and the query.
function setLocation(url, rest, base) {
  const [, authority, path] = authorityPattern(url.scheme, base).exec(rest) ?? [];
  if (authority !== undefined) {
    setPath(url, path);
    return setAuthority(url, authority);
  }
  if (base)
    Object.assign(url, {
      username: base.username,
      password: base.password,
      host: base.host,
      port: base.port,
      path: base.path,
    });
  if (!base && !isSpecial(url.scheme) && !rest.startsWith("/"))
    url.path = percentEncode(rest, unsafe.opaque);
  else if (!base || rest) setPath(url, rest, base?.path.slice(0, -1));
  return true;
}

// Null if it is invalid.
function parseUrl(input, givenBase) {
  const text = input.replace(/^[\0- ]+|(?<![\0- ])[\0- ]+$|[\t\n\r]/g, "");
  const [, stated, rest, query, fragment] =
    /^(?:([a-z][a-z\d+.-]*):)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is.exec(text);
  const scheme = stated?.toLowerCase() ?? givenBase?.scheme;
  const base =
    !stated || (isSpecial(scheme) && scheme === givenBase?.scheme) ? givenBase : undefined;
  if (!scheme || (typeof base?.path === "string" && !text.startsWith("#"))) return null;
  const url = {
    scheme,
    username: "",
    password: "",
    host: scheme === "file" ? "" : null,
    port: null,
  };
  if (!setLocation(url, rest, base)) return null;
  setQuery(url, query ?? (rest ? undefined : (base?.query ?? undefined)));
  setFragment(url, fragment);
  return url;
}

module.exports = {
  isSpecial,
  parseUrl,
  percentDecode,
  percentEncode,
  setFragment,
  setHost,
  setPath,
  setPort,
  setQuery,
  unsafe,
};
