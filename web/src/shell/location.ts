// Which page an address names, and of what.

export type Page =
  | "start"
  | "home"
  | "overview"
  | "graph"
  | "inlining"
  | "calls"
  | "deopts"
  | "compare"
  | "source"
  | "editor"
  | "missing";

export interface Location {
  page: Page;
  trace?: string;
  compilation?: number;
  pass?: number;
  source?: number;
}

const TRACE = String.raw`/traces/(?<trace>[\w.~-]+)`;
const COMPILATION = String.raw`${TRACE}/compilations/(?<compilation>\d+)`;

const PATHS: [Page, string][] = [
  ["start", ""],
  ["home", "/traces"],
  ["editor", "/editor"],
  ["overview", TRACE],
  ["calls", `${TRACE}/calls`],
  ["deopts", `${TRACE}/deopts`],
  ["compare", `${TRACE}/compare`],
  ["source", String.raw`${TRACE}/sources/(?<source>\d+)`],
  ["inlining", `${COMPILATION}/inlining`],
  ["graph", String.raw`${COMPILATION}(/passes/(?<pass>\d+))?`],
];

export function locate(path: string): Location {
  for (const [page, pattern] of PATHS) {
    const match = new RegExp(`^${pattern}/?$`).exec(path);
    if (!match) continue;
    const { trace, ...numbers } = match.groups ?? {};
    const given = Object.entries(numbers).filter(([, digits]) => digits !== undefined);
    return {
      page,
      trace,
      ...Object.fromEntries(given.map(([name, digits]) => [name, Number(digits)])),
    };
  }
  return { page: "missing" };
}
