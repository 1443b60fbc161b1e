// Requests to the server, with a cache of recent answers.
import { signal } from "@preact/signals";
import { embeddedAnswer, offline } from "./embedded";

export const API = "api/v1";
export const UNREACHABLE = "The server does not answer. Is `turboscope serve` still running?";
const CACHED_CHARACTERS = 150e6;

export function explainProblem(status: number, body: string): string {
  if (status === 401) return "Open the address that `turboscope serve` printed, with its token.";
  try {
    return JSON.parse(body).detail ?? body;
  } catch {
    return `The server answered with status ${status}.`;
  }
}

async function request(path: string, init?: RequestInit): Promise<string> {
  if (offline) return embeddedAnswer(path);
  const response = await fetch(API + path, init).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const body = await response.text();
  if (!response.ok) throw new Error(explainProblem(response.status, body));
  return body;
}

export async function send<T>(method: string, path: string, body?: string | object): Promise<T> {
  const json = typeof body === "object";
  const answer = await request(path, {
    method,
    body: json ? JSON.stringify(body) : body,
    headers: json ? { "Content-Type": "application/json" } : {},
  });
  return JSON.parse(answer || "null");
}

interface Entry {
  promise: Promise<unknown>;
  value?: unknown;
  size: number;
}

/** The least recently used come first. */
const cache = new Map<string, Entry>();

function trimCache() {
  let total = 0;
  for (const [path, entry] of [...cache].reverse()) {
    if (total > CACHED_CHARACTERS) cache.delete(path);
    total += entry.size;
  }
}

export type Parser<T> = (text: string) => T;

/** A path must always be read with the same parser. */
export function load<T>(path: string, parse: Parser<T> = JSON.parse): Promise<T> {
  const entry: Entry = cache.get(path) ?? {
    size: 0,
    promise: request(path)
      .then((text) => {
        entry.size = text.length;
        trimCache();
        return (entry.value = parse(text));
      })
      .catch((error) => {
        cache.delete(path);
        throw error;
      }),
  };
  cache.delete(path);
  cache.set(path, entry);
  return entry.promise as Promise<T>;
}

export const cached = <T>(path: string) => cache.get(path)?.value as T | undefined;

/** Goes up whenever cached answers are dropped. */
export const revision = signal(0);

/** A compilation never changes once it is listed, so its answers are kept. */
export function forgetTrace(id: string) {
  for (const path of cache.keys()) {
    const stale = path.split(/[/?]/).includes(id) && !/\/compilations\/\d/.test(path);
    if (stale || path === "/traces") cache.delete(path);
  }
  revision.value++;
}

function listen(missedSome: boolean): EventSource {
  const events = new EventSource(`${API}/events`);
  events.addEventListener("trace", (event) => forgetTrace(JSON.parse(event.data).id));
  events.addEventListener("open", () => {
    // The server may even have been started again, with other traces under the same ids.
    if (missedSome) {
      cache.clear();
      revision.value++;
    }
    missedSome = true;
  });
  return events;
}

/** A browser opens only six connections to a server, so a tab in the background gives up its own. */
export function followServerEvents() {
  if (offline) return;
  let events = document.hidden ? undefined : listen(false);
  document.addEventListener("visibilitychange", () => {
    events?.close();
    if (!document.hidden) events = listen(true);
  });
}

export const tracePath = (trace: string) => `/traces/${encodeURIComponent(trace)}`;
export const compilationPath = (trace: string, compilation: number) =>
  `${tracePath(trace)}/compilations/${compilation}`;
export const passPath = (trace: string, compilation: number, pass: number) =>
  `${compilationPath(trace, compilation)}/passes/${pass}`;

export type Query = Record<string, string | number | null | undefined>;

/** Leaves out what is empty. */
export function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query)
    .filter(([, value]) => value != null && value !== "")
    .map(([name, value]) => `${name}=${encodeURIComponent(value!).replaceAll("%2C", ",")}`);
  return pairs.length ? `${path}?${pairs.join("&")}` : path;
}
