// Two runs, compilations or passes side by side. A selection in one shows in the other.
import { useMemo } from "preact/hooks";
import { passPath } from "../api/client";
import type { CompilationSummary, GraphNode } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { Empty, Problem, Waiting } from "../components/Answered";
import { Picker } from "../components/Choices";
import { RunDifferences } from "../components/RunDifferences";
import { GraphView } from "../drawing/GraphView";
import { Legend } from "../drawing/Legend";
import { parseDrawing, type Change } from "../drawing/shapes";
import * as format from "../format";
import { go, link, linkWith, route } from "../state/route";
import { useCompilations } from "../workbench/CompilationPicker";
import { currentView, drawingPath } from "../workbench/drawingOptions";
import {
  describeNode,
  hasGraph,
  inliningPass,
  usePass,
  type IndexedPass,
} from "../workbench/graph";
import { ViewSwitch } from "../workbench/Toolbar";
import { useTraces } from "./Home";

type Hand = "left" | "right";

interface Side {
  hand: Hand;
  trace: string;
  error?: string;
  compilations?: CompilationSummary[];
  compilation?: CompilationSummary;
  pass: number;
  graph?: IndexedPass;
}

/** Another compilation of the same function if there is one, or in another run its last. */
function counterpart(all: CompilationSummary[], trace: string, like?: Side) {
  const drawable = all.filter(({ passes }) => passes.some(hasGraph));
  const same = drawable.filter((each) => each.function === like?.compilation?.function);
  const other = same.findLast(({ id }) => trace !== like?.trace || id !== like.compilation?.id);
  return other ?? same[0] ?? drawable.at(-1);
}

/** A side is "TRACE,COMPILATION,PASS" in the address. What is left out is chosen to match `like`. */
function useSide(hand: Hand, usualTrace: string, like?: Side): Side {
  const [named, id, index] = route.value.query[hand]?.split(",") ?? [];
  const trace = named || usualTrace;
  const { data: compilations, error } = useCompilations(trace);
  const compilation =
    compilations &&
    ((id && compilations.find((each) => each.id === Number(id))) ||
      counterpart(compilations, trace, like));
  const passes = compilation?.passes.filter(hasGraph) ?? [];
  const likePass = like?.compilation?.passes[like.pass];
  const isSame = compilation === like?.compilation;
  const matching = isSame
    ? passes.find((pass) => pass.index > like!.pass)
    : passes.find((pass) => pass.name === likePass?.name);
  const pass = index
    ? Number(index)
    : (matching?.index ?? (compilation ? inliningPass(compilation) : 0));
  const graph = usePass(trace, compilation?.id ?? 0, compilation && pass).data;
  return { hand, trace, error, compilations, compilation, pass, graph };
}

/** Ids agree only within a compilation. Elsewhere, nodes are alike by operator and place. */
function likeness(side: Side, other: Side): (node: GraphNode) => string {
  if (side.compilation === other.compilation) return (node) => `${node.id}`;
  return (node) => `${node.opcode} ${node.bytecodeOffset ?? node.offset}`;
}

function useMarks(side: Side, other: Side) {
  const { pick = "" } = route.value.query;
  return useMemo(() => {
    const keyOf = likeness(side, other);
    const live = ({ graph }: Side) => graph?.nodes?.filter((node) => node.live) ?? [];
    const [hand, id] = pick.split(",");
    const picked = (hand === side.hand ? side : other).graph?.byId.get(Number(id));
    const alike =
      hand === side.hand
        ? [picked]
        : live(side).filter((node) => picked && keyOf(node) === keyOf(picked));
    const there = new Set(live(other).map(keyOf));
    const onlyHere = other.graph ? live(side).filter((node) => !there.has(keyOf(node))) : [];
    const change: Change = side.hand === "left" ? "removed" : "added";
    return {
      selected: new Set(alike.flatMap((node) => node?.id ?? [])),
      related: new Set<number>(),
      changes: new Map(onlyHere.map((node) => [node.id, change])),
    };
  }, [side.graph, other.graph, pick]);
}

function Pickers({ side: { hand, trace, compilations = [], compilation, pass } }: { side: Side }) {
  const choose = (...parts: (string | number)[]) =>
    go(linkWith({ [hand]: parts.join(","), pick: undefined }));
  const traces = useTraces().data ?? [];
  return (
    <div class="toolbar">
      <Picker
        label={`Trace on the ${hand}`}
        value={trace}
        options={format.traceOptions(traces)}
        onPick={choose}
      />
      {compilation && (
        <>
          <Picker
            label={`Compilation on the ${hand}`}
            value={compilation.id}
            options={compilations.map((each) => [each.id, format.compilationName(each)])}
            onPick={(id) => choose(trace, id)}
          />
          <Picker
            label={`Pass on the ${hand}`}
            value={pass}
            options={compilation.passes
              .filter(hasGraph)
              .map(({ index, name }) => [index, format.passName(name)])}
            onPick={(index) => choose(trace, compilation.id, index)}
          />
          <a
            class="button"
            href={link(passPath(trace, compilation.id, pass), { view: currentView() })}
          >
            Open
          </a>
        </>
      )}
    </div>
  );
}

function Half({ side, other }: { side: Side; other: Side }) {
  const { hand, trace, compilations, compilation, pass, graph, error } = side;
  const path = compilation ? drawingPath({ trace, compilation: compilation.id, pass }) : null;
  const drawing = useAnswer(path, parseDrawing);
  const marks = useMarks(side, other);
  const nothing = error ? (
    <Problem text={error} />
  ) : compilations ? (
    <Empty>This run has no graphs.</Empty>
  ) : (
    <Waiting />
  );
  return (
    <section class="half" aria-label={hand}>
      <Pickers side={side} />
      {compilation ? (
        <GraphView
          drawing={drawing}
          family={`${trace} ${compilation.id}`}
          marks={marks}
          selectionKey={route.value.query.pick ?? ""}
          describe={(id) => (graph?.byId.has(id) ? describeNode(graph.byId.get(id)!) : undefined)}
          onSelect={(node) =>
            go(linkWith({ pick: node === undefined ? undefined : `${hand},${node}` }))
          }
        />
      ) : (
        nothing
      )}
    </section>
  );
}

export function ComparePage({ trace }: { trace: string }) {
  const left = useSide("left", trace);
  const right = useSide("right", trace, left);
  return (
    <div class="compare">
      <header class="page-heading">
        <h1>Compare</h1>
        <span class="change-counts">
          <span class="removed">− only on the left</span>{" "}
          <span class="added">+ only on the right</span>
        </span>
        <ViewSwitch />
      </header>
      <Half side={left} other={right} />
      <Half side={right} other={left} />
      <Legend view={currentView()} />
      {left.trace !== right.trace && (
        <section class="run-differences" aria-label="Differences between the runs" tabIndex={0}>
          <RunDifferences before={left.trace} after={right.trace} />
        </section>
      )}
    </div>
  );
}
