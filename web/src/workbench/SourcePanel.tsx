// The source of the compiled function, or of the selection, with a note at each call.
import { tracePath } from "../api/client";
import type { Call, Deopt, Source } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import type { Note } from "../code/annotations";
import { SourceView } from "../code/SourceView";
import { Answered, Empty } from "../components/Answered";
import { heatStep } from "../drawing/inks";
import * as format from "../format";
import { guardLink } from "../state/links";
import type { Bench } from "./bench";
import { placeOf, select, selectLink } from "./selection";

export const useSource = (trace: string, id: number | null | undefined) =>
  useAnswer<Source>(id == null ? null : `${tracePath(trace)}/sources/${id}`);

export const useDeopts = (trace: string) => useAnswer<Deopt[]>(`${tracePath(trace)}/deopts`);

/** A call in a function that is inlined twice has two sites. `calls` has the hottest first. */
export function callNotes(calls: Call[], source: Source, href: (call: Call) => string): Note[] {
  const here = calls.filter((call) => call.source === source.id && call.offset !== null);
  return Array.from(
    Map.groupBy(here, (call) => call.offset!),
    ([offset, sites]) => {
      const call = sites[0]!;
      const others = sites.length > 1 ? ` +${sites.length - 1}` : "";
      return {
        at: offset - (source.fragmentStart ?? 0),
        text: `${format.frequency(call.frequency)} ${format.verdict(call)}${others}`,
        title: `${format.callee(call)}: ${call.explanation}`,
        background: `var(--ink-heat-${heatStep(call.frequency)})`,
        colour: "var(--ink-on-heat)",
        href: href(call),
      };
    },
  ).sort((a, b) => a.at - b.at);
}

export function deoptNotes(trace: string, deopts: Deopt[], source: Source): Note[] {
  const here = deopts.filter((deopt) => deopt.source === source.id && deopt.offset !== null);
  return Array.from(new Map(here.map((deopt) => [deopt.offset!, deopt])), ([offset, deopt]) => ({
    at: offset - (source.fragmentStart ?? 0),
    text: `deopt: ${deopt.reason}`,
    title: deopt.explanation,
    background: "var(--removed)",
    colour: "var(--panel)",
    href: guardLink(trace, deopt) ?? location.hash,
  }));
}

/** Of the places on a line, the last at or before a position, or else the first. */
function nearest(offsets: number[], at: number): number | undefined {
  const sorted = offsets.toSorted((a, b) => a - b);
  return sorted.findLast((offset) => offset <= at) ?? sorted[0];
}

function AnnotatedSource({ bench, source }: { bench: Bench; source: Source }) {
  const { trace, compilation, selection, graph, calls = [] } = bench;
  const start = source.fragmentStart ?? 0;
  const inText = (places: { source: number; offset: number }[]) =>
    places.filter((place) => place.source === source.id).map(({ offset }) => offset - start);
  const deopts =
    useDeopts(trace).data?.filter((deopt) => deopt.compilation === compilation.id) ?? [];
  function onPick(at: number, line: { from: number; to: number }) {
    const known = inText(graph?.nodes?.filter((node) => node.live).flatMap(placeOf) ?? []);
    const offset = nearest(
      known.filter((each) => each >= line.from && each <= line.to),
      at,
    );
    select({ at: offset === undefined ? undefined : `${source.id}:${offset + start}` });
  }
  return (
    <SourceView
      text={source.text}
      notes={[
        ...callNotes(calls, source, ({ site }) => selectLink({ site })),
        ...deoptNotes(trace, deopts, source),
      ]}
      selected={[...new Set(inText(selection.places))]}
      home={inText(placeOf(compilation))[0] ?? 0}
      onPick={onPick}
    />
  );
}

export function SourcePanel({ bench }: { bench: Bench }) {
  const id = bench.selection.places[0]?.source ?? bench.compilation.source;
  const answer = useSource(bench.trace, id);
  if (id === null) return <Empty>The trace has no source for this function.</Empty>;
  return (
    <Answered answer={{ ...answer, data: answer.latest }}>
      {(source) => <AnnotatedSource bench={bench} source={source} />}
    </Answered>
  );
}
