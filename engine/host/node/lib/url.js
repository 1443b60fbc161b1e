// The URL class, and conversions between file URLs and paths.
"use strict";
const { checkType, codedError, invalidType } = require("internal/errors");
const { URLSearchParams, linkToQuery } = require("internal/search_params");
const parser = require("internal/url_parser");

function tryParse(input, base) {
  const parsedBase = base === undefined ? undefined : parser.parseUrl(`${base}`);
  return parsedBase === null ? null : parser.parseUrl(`${input}`, parsedBase);
}

const clean = (value) => `${value}`.replace(/[\t\n\r]/g, "");
const shownParts =
  "href origin protocol username password host hostname port pathname search searchParams hash".split(
    " ",
  );

class URL {
  #url;
  #params = new URLSearchParams();

  constructor(input, base = undefined) {
    this.#adopt(input, base);
  }

  static canParse(input, base = undefined) {
    return tryParse(input, base) !== null;
  }

  static parse(input, base = undefined) {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }

  #adopt(input, base) {
    const url = tryParse(input, base);
    if (!url)
      throw Object.assign(codedError(TypeError, "ERR_INVALID_URL", "Invalid URL"), {
        input: `${input}`,
      });
    this.#url = url;
    this.#linkParams();
  }

  #linkParams() {
    linkToQuery(this.#params, this.#url.query, (query) => (this.#url.query = query || null));
  }

  get #isHierarchical() {
    return typeof this.#url.path !== "string";
  }

  get #takesCredentials() {
    return this.#url.host && this.#url.scheme !== "file";
  }

  get href() {
    const { username, password, host, query, fragment } = this.#url;
    const credentials = username || password ? `${username}${password && `:${password}`}@` : "";
    const authority =
      host !== null ? `//${credentials}${this.host}` : this.pathname.startsWith("//") ? "/." : "";
    return (
      this.protocol +
      authority +
      this.pathname +
      (query === null ? "" : `?${query}`) +
      (fragment === null ? "" : `#${fragment}`)
    );
  }

  set href(value) {
    this.#adopt(value);
  }

  get origin() {
    return parser.isSpecial(this.#url.scheme) && this.#url.scheme !== "file"
      ? `${this.protocol}//${this.host}`
      : "null";
  }

  get protocol() {
    return `${this.#url.scheme}:`;
  }

  set protocol(value) {
    const scheme = /^[a-z][a-z\d+.-]*(?=:|$)/.exec(clean(value).toLowerCase())?.[0];
    if (!scheme || parser.isSpecial(scheme) !== parser.isSpecial(this.#url.scheme)) return;
    this.#url.scheme = scheme;
    parser.setPort(this.#url, this.port);
  }

  get username() {
    return this.#url.username;
  }

  set username(value) {
    if (this.#takesCredentials)
      this.#url.username = parser.percentEncode(`${value}`, parser.unsafe.user);
  }

  get password() {
    return this.#url.password;
  }

  set password(value) {
    if (this.#takesCredentials)
      this.#url.password = parser.percentEncode(`${value}`, parser.unsafe.user);
  }

  get host() {
    return this.#url.port === null ? this.hostname : `${this.hostname}:${this.port}`;
  }

  set host(value) {
    if (this.#isHierarchical) parser.setHost(this.#url, clean(value).split(/[/?#]/, 1)[0]);
  }

  get hostname() {
    return this.#url.host ?? "";
  }

  set hostname(value) {
    if (!/:[^\]]*$/.test(value)) this.host = value;
  }

  get port() {
    return `${this.#url.port ?? ""}`;
  }

  set port(value) {
    const digits = /^\d+|^$/.exec(clean(value));
    if (digits && this.#takesCredentials) parser.setPort(this.#url, digits[0]);
  }

  get pathname() {
    return this.#isHierarchical
      ? this.#url.path.map((step) => `/${step}`).join("")
      : this.#url.path;
  }

  set pathname(value) {
    if (this.#isHierarchical) parser.setPath(this.#url, clean(value));
  }

  get search() {
    return this.#url.query ? `?${this.#url.query}` : "";
  }

  set search(value) {
    parser.setQuery(this.#url, value === "" ? undefined : clean(value).replace(/^\?/, ""));
    this.#linkParams();
  }

  get searchParams() {
    return this.#params;
  }

  get hash() {
    return this.#url.fragment ? `#${this.#url.fragment}` : "";
  }

  set hash(value) {
    parser.setFragment(this.#url, value === "" ? undefined : clean(value).replace(/^#/, ""));
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }

  [Symbol.for("nodejs.util.inspect.custom")](depth, options, inspect) {
    return `URL ${inspect(Object.fromEntries(shownParts.map((part) => [part, this[part]])), options)}`;
  }
}

function fileURLToPath(source) {
  const url = typeof source === "string" ? new URL(source) : source;
  if (!url?.href) throw invalidType("path", "of type string or an instance of URL", source);
  if (url.protocol !== "file:")
    throw codedError(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (url.hostname)
    throw codedError(
      TypeError,
      "ERR_INVALID_FILE_URL_HOST",
      'File URL host must be "localhost" or empty on linux',
    );
  if (/%2f/i.test(url.pathname))
    throw codedError(
      TypeError,
      "ERR_INVALID_FILE_URL_PATH",
      "File URL path must not include encoded / characters",
    );
  return decodeURIComponent(url.pathname);
}

function pathToFileURL(path) {
  const absolute = require("path").resolve(checkType(path, "path", "string"));
  const slash = path.endsWith("/") && absolute !== "/" ? "/" : "";
  return new URL(`file://${parser.percentEncode(absolute, /[\0- %\\?#[\]^|~]/g)}${slash}`);
}

module.exports = { URL, URLSearchParams, fileURLToPath, pathToFileURL };
