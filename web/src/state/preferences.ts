// What belongs to the user rather than to the address: the theme and the sizes of panels.
import { effect, signal, type Signal } from "@preact/signals";

/** Only a value that the user has changed is stored. */
export function preference<T>(name: string, initial: T): Signal<T> {
  const key = `turboscope.${name}`;
  const value = signal(initial);
  try {
    value.value = JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    effect(() => {
      if (value.value === initial) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value.value));
    });
  } catch {
    // Browsers may refuse storage to a page opened from a file.
  }
  return value;
}

export type Theme = "light" | "dark";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
export const theme = preference<Theme>("theme", systemIsDark ? "dark" : "light");
export const toggleTheme = () => (theme.value = theme.value === "dark" ? "light" : "dark");
effect(() => void (document.documentElement.dataset.theme = theme.value));
