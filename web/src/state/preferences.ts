// What belongs to the user rather than to the address: the theme and the sizes of panels.
import { computed, effect, signal, type Signal } from "@preact/signals";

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

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const readSystemTheme = (): Theme => (darkScheme.matches ? "dark" : "light");
const systemTheme = signal(readSystemTheme());
darkScheme.addEventListener("change", () => (systemTheme.value = readSystemTheme()));

const chosenTheme = preference<Theme | null>("theme", null);
export const theme = computed(() => chosenTheme.value ?? systemTheme.value);
effect(() => void (document.documentElement.dataset.theme = theme.value));

/** Going back to the system's theme follows the system again. */
export function toggleTheme() {
  const other = theme.value === "dark" ? "light" : "dark";
  chosenTheme.value = other === systemTheme.value ? null : other;
}
