// The address holds all that a page shows, so every state can be shared and Back returns to it.
import { signal } from "@preact/signals";
import { withQuery, type Query } from "../api/client";

export interface Route {
  path: string;
  query: Record<string, string | undefined>;
}

function readAddress(): Route {
  const [path, query] = location.hash.slice(1).split("?");
  return { path: path || "/", query: Object.fromEntries(new URLSearchParams(query)) };
}

export const route = signal(readAddress());
addEventListener("hashchange", () => (route.value = readAddress()));

export const link = (path: string, query: Query = {}) => `#${withQuery(path, query)}`;

/** The current address, with some of its query changed. The page renders anew with each address. */
export const linkWith = (changes: Query, path = route.peek().path) =>
  link(path, { ...route.peek().query, ...changes });

/** `replace` is for changes that come in streams, such as typing, and for redirections. */
export function go(href: string, replace = false) {
  if (href === location.hash) return;
  history[replace ? "replaceState" : "pushState"](null, "", href);
  route.value = readAddress();
}

export function queryNumber(name: string): number | undefined {
  const text = route.value.query[name];
  return text && /^\d+$/.test(text) ? Number(text) : undefined;
}

export const queryList = (name: string) => route.value.query[name]?.split(",") ?? [];

/** Adds an item to a list in the query, or takes it out. */
export function toggleInQuery(name: string, item: string) {
  const items = queryList(name);
  const toggled = items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
  go(linkWith({ [name]: toggled.join(",") }));
}
