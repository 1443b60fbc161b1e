// The colours that the server draws with. It sends light drawings, which the page recolours.
import table from "../../../server/layout/inks.def";
import { theme } from "../state/preferences";

const INKS = Array.from(table.matchAll(/^INK\((\w+), "(#\w+)", "(#\w+)"\)/gm), (row) => ({
  variable: `--ink-${row[1]!.toLowerCase().replaceAll("_", "-")}`,
  light: row[2]!,
  dark: row[3]!,
  heat: Number(row[1]!.match(/^HEAT_(\d)/)?.[1] ?? -1),
}));
const BY_LIGHT = new Map(INKS.map((ink) => [ink.light, ink]));

/** A colour of a drawing, in the current theme. */
export const themed = (light: string) => BY_LIGHT.get(light)?.[theme.peek()] ?? light;

/** The step of the heat scale that a fill stands for, or -1. */
export const heatOfFill = (light: string) => BY_LIGHT.get(light)?.heat ?? -1;

/** The lower bounds of the steps, as in server/layout/wording.c. */
export const HEAT_STEPS = [0, Number.MIN_VALUE, 0.1, 1, 10, 100];
export const heatStep = (frequency: number | null) =>
  HEAT_STEPS.findLastIndex((bound) => (frequency ?? 0) >= bound);
export const heatClass = (frequency: number | null) => `heat heat-${heatStep(frequency)}`;

/** Makes each ink a CSS variable, and has drawings use it. */
export function installInks() {
  const rules = INKS.map(
    ({ variable, light, dark }) => `
      :root { ${variable}: ${light} }
      :root[data-theme="dark"] { ${variable}: ${dark} }
      :where(.drawing [fill="${light}"]) { fill: var(${variable}) }
      :where(.drawing [stroke="${light}"]) { stroke: var(${variable}) }`,
  );
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules.join(""));
  document.adoptedStyleSheets.push(sheet);
}
