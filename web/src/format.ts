// Numbers and names as the viewer writes them.
import type { Call, CompilationSummary, Place, TraceSummary } from "./api/types";

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export const number = (value: number | null | undefined) =>
  value == null ? "–" : (value >= 100 ? whole : threeDigits).format(value);

export const frequency = (value: number | null) => `×${value === null ? "?" : number(value)}`;

export function duration(milliseconds: number | null): string {
  if (milliseconds === null) return "–";
  if (milliseconds < 1) return `${whole.format(milliseconds * 1000)} µs`;
  return milliseconds < 1000 ? `${number(milliseconds)} ms` : `${number(milliseconds / 1000)} s`;
}

export const count = (amount: number, noun: string) =>
  `${whole.format(amount)} ${noun}${amount === 1 ? "" : "s"}`;

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const place = ({ file, line }: Pick<Place, "file" | "line">) =>
  baseName(file ?? "") + (line === null ? "" : `:${line}`);

export const passName = (name: string) => name.replace(/^V8\.TF/, "");

export function callee(call: Call): string {
  const names =
    call.targets.map((name) => name || "(anonymous)").join(" | ") || (call.written ?? "(unknown)");
  return call.kind === "construct" ? `new ${names}` : names;
}

/** The functions from the compiled one to the one that holds the place. */
export const inliningPath = (site: Pick<Call, "function" | "inlinedAt">) =>
  site.inlinedAt?.join(" › ") || `${site.function} › ?`;

export const compilationName = (compilation: CompilationSummary) =>
  `${compilation.function} · ${compilation.id}${compilation.osr ? " · OSR" : ""}`;

/** A question mark follows a verdict that was worked out from V8's log rather than stated. */
export const verdict = ({ reason, inferred }: Call) =>
  (reason === "unknown" ? "not inlined" : reason) + (inferred ? "?" : "");

/** Runs of one program have one name, so later ones are numbered. */
export function traceOptions(traces: TraceSummary[]): [id: string, title: string][] {
  const seen = new Map<string, number>();
  return traces.map(({ id, name }) => {
    const run = (seen.get(name) ?? 0) + 1;
    seen.set(name, run);
    return [id, run > 1 ? `${name} (${run})` : name];
  });
}
