// What all panels of the graph page share: one moment of one compilation, and the selection.
import { useMemo } from "preact/hooks";
import { load, passPath, tracePath, withQuery, type Query } from "../api/client";
import type { Call, Compilation, PassDiff, PassFacts, Step } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import type { Change } from "../drawing/shapes";
import { offline } from "../api/embedded";
import { go, linkWith, queryNumber, route } from "../state/route";
import { hasGraph, parsePass, renumbers, usePass, type IndexedPass } from "./graph";
import { resolveSelection, type Selection } from "./selection";

export interface Bench {
  trace: string;
  compilation: Compilation;
  pass: PassFacts;
  /** How many of the pass's rewrites are done, or undefined for all of them. */
  step?: number;
  steps?: Step[];
  /** For a pass that has none, the last graph before it. Until it comes, the last that was shown. */
  graph?: IndexedPass;
  diff?: PassDiff;
  changes: Map<number, Change>;
  calls?: Call[];
  selection: Selection;
}

/** What was just added or changed, and what is about to go. */
function findChanges(step?: number, steps?: Step[], diff?: PassDiff): Map<number, Change> {
  const changes = new Map<number, Change>();
  const note = (change: Change, ids: number[] = []) => ids.forEach((id) => changes.set(id, change));
  if (step) {
    note("changed", steps?.[step - 1]?.changed);
    note("added", steps?.[step - 1]?.added);
    note("removed", steps?.[step]?.removed);
  } else {
    const other = step === 0 ? "removed" : "added";
    note(
      "changed",
      diff?.changed.map(({ id }) => id),
    );
    note(
      other,
      diff?.[other].map(({ id }) => id),
    );
  }
  return changes;
}

/** While the user steps with nothing selected, the view follows the rewrites. */
function nodeOfStep(step?: Step): string | undefined {
  return (step?.added[0] ?? step?.changed[0] ?? step?.node)?.toString();
}

export function useCalls(trace: string, compilation: number): Call[] | undefined {
  const path = withQuery(`${tracePath(trace)}/calls`, {
    compilation: offline ? null : compilation,
  });
  const calls = useAnswer<Call[]>(path).data;
  return useMemo(
    () => calls?.filter((call) => call.compilation === compilation),
    [calls, compilation],
  );
}

/** The pass's other answers are asked for only once its drawing is on the screen. */
export function useBench(
  trace: string,
  compilation: Compilation,
  pass: PassFacts,
  drawn: boolean,
): Bench {
  const path = passPath(trace, compilation.id, pass.index);
  const step = hasGraph(pass) ? queryNumber("step") : undefined;
  const graphPass = compilation.passes.findLast(
    (other) => other.index <= pass.index && hasGraph(other),
  );
  const graph = usePass(trace, compilation.id, graphPass?.index, step, drawn).latest;
  const steps = useAnswer<Step[]>(step === undefined ? null : `${path}/steps`).data;
  const diff = useAnswer<PassDiff>(
    hasGraph(pass) && pass.index > 0 ? `${path}/diff` : null,
    JSON.parse,
    drawn,
  ).data;
  const calls = useCalls(trace, compilation.id);
  const changes = useMemo(() => findChanges(step, steps, diff), [step, steps, diff]);
  const { query } = route.value;
  const selection = useMemo(() => {
    const own = resolveSelection(query, compilation, graph, calls);
    if (own.key || !step) return own;
    return resolveSelection({ node: nodeOfStep(steps?.[step - 1]) }, compilation, graph, calls);
  }, [query, compilation, graph, calls, steps]);
  return { trace, compilation, pass, step, steps, graph, diff, changes, calls, selection };
}

export const momentLink = ({ trace, compilation }: Bench, pass: number, changes: Query = {}) =>
  linkWith({ step: undefined, ...changes }, passPath(trace, compilation.id, pass));

/** The selected node's id in the graph before or after a renumbering. */
async function followNode(bench: Bench, target: PassFacts): Promise<number | undefined> {
  const node = bench.selection.nodes[0];
  if (!node || Math.abs(target.index - bench.pass.index) > 1) return undefined;
  if (target.index < bench.pass.index) return node.origin;
  const path = passPath(bench.trace, bench.compilation.id, target.index);
  const next = await load(path, parsePass).catch(() => undefined);
  return next?.nodes?.find(({ origin }) => origin === node.id)?.id;
}

export async function goToPass(bench: Bench, index: number) {
  const { passes } = bench.compilation;
  const target = passes[index];
  if (!target) return;
  const crossed = passes.slice(
    Math.min(index, bench.pass.index) + 1,
    Math.max(index, bench.pass.index) + 1,
  );
  if (!crossed.some(renumbers)) return go(momentLink(bench, index));
  const node = route.value.query.node && (await followNode(bench, target));
  go(momentLink(bench, index, { node, focus: route.value.query.focus && node }));
}
