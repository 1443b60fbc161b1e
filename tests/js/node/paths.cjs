// Paths and URLs. The expected texts are what Node 20 gives.
const path = require("path");
const url = require("url");
const { check, codeOf, using } = require("./support/checks.cjs");

check(
  ["", ".", "a//b/../c/.", "/../a/", "../../a", "a/..", "./"].map(path.normalize),
  "[ '.', '.', 'a/c', '/a/', '../../a', '.', './' ]",
);
check(
  [
    path.join(),
    path.join("a", "", "../..", "b/"),
    path.resolve("/a", "b", "/c", "d/"),
    path.resolve("x") === `${process.cwd()}/x`,
  ],
  "[ '.', '../b/', '/c/d', true ]",
);
check(
  [path.relative("/a/b", "/a/c/d"), path.relative("/a", "/a"), path.relative("/a/b", "/")],
  "[ '../c/d', '', '../..' ]",
);
check(
  ["", "/", "a", "/a", "a/b//", "//a", "a//b"].map(path.dirname),
  "[\n  '.',  '/', '.',\n  '/',  'a', '//',\n  'a/'\n]",
);
check(
  [path.basename("/a/b.js/"), path.basename("b.js", ".js"), path.basename("/")],
  "[ 'b.js', 'b', '' ]",
);
check(["a.b.c", ".a", "a.", "..", "a.b/c"].map(path.extname), "[ '.c', '', '.', '', '' ]");
check(
  [path.parse("/a/b.c"), path.format({ root: "/", name: "a", ext: "b" })],
  "[ { root: '/', dir: '/a', base: 'b.c', ext: '.c', name: 'b' }, '/a.b' ]",
);
check(
  [url.pathToFileURL("/a b/#%é?/").href, url.fileURLToPath("file:///a%20b/%C3%A9")],
  "[ 'file:///a%20b/%23%25%C3%A9%3F/', '/a b/é' ]",
);
check(
  codeOf(() => url.fileURLToPath("https://example.com/")),
  "ERR_INVALID_URL_SCHEME",
);
check(
  new URL("HTTPS://user:p%40ss@EXAMPLE.com:443/a/./b/../c d?x=1&y=é#f g"),
  "URL {\n  href: 'https://user:p%40ss@example.com/a/c%20d?x=1&y=%C3%A9#f%20g',\n  origin: 'https://example.com',\n  protocol: 'https:',\n  username: 'user',\n  password: 'p%40ss',\n  host: 'example.com',\n  hostname: 'example.com',\n  port: '',\n  pathname: '/a/c%20d',\n  search: '?x=1&y=%C3%A9',\n  searchParams: URLSearchParams { 'x' => '1', 'y' => 'é' },\n  hash: '#f%20g'\n}",
);
check(
  ["../x", "?q", "#h", "", "//other/p", "/", "http:x", "\\y"].map(
    (text) => new URL(text, "http://h/a/b?c#d").href,
  ),
  "[\n  'http://h/x',\n  'http://h/a/b?q',\n  'http://h/a/b?c#h',\n  'http://h/a/b?c',\n  'http://other/p',\n  'http://h/',\n  'http://h/a/x',\n  'http://h/y'\n]",
);
check(
  [
    "http://0x7f.1",
    "http://[0:0:1:0:0:0:0:1]:80",
    "http://bücher.example",
    "mailto:a b",
    "x://H/../p",
    "file:/a",
    "x:/.//p",
  ].map((text) => new URL(text).href),
  "[\n  'http://127.0.0.1/',\n  'http://[0:0:1::1]/',\n  'http://xn--bcher-kva.example/',\n  'mailto:a b',\n  'x://H/p',\n  'file:///a',\n  'x:/.//p'\n]",
);
check(
  ["", "a", "http://", "http://a:99999", "http://a b", "http://1.2.3.256", "http://[1::2::3]"].map(
    (text) => URL.canParse(text),
  ),
  "[\n  false, false,\n  false, false,\n  false, false,\n  false\n]",
);
check(
  Object.assign(new URL("http://a/b"), {
    protocol: "https",
    port: "8x",
    pathname: "c?",
    search: "d",
    hash: "#e",
    username: "@",
  }).href,
  "https://%40@a:8/c%3F?d#e",
);
check(
  using(
    new URL("http://a/?b=1&a=2&b=3"),
    (u) => (u.searchParams.set("b", "x y&"), u.searchParams.sort(), u.href),
  ),
  "http://a/?a=2&b=x+y%26",
);
check(
  [...new URLSearchParams("?a=b+c&&d&e=%zz%41=")],
  "[ [ 'a', 'b c' ], [ 'd', '' ], [ 'e', '%zzA=' ] ]",
);
