// The middle of the graph page: the pass's drawing, or its listing if it has no graph.
import { useMemo } from "preact/hooks";
import { offline } from "../api/embedded";
import { useAnswer, type Answer } from "../api/useAnswer";
import { GraphView } from "../drawing/GraphView";
import { Legend } from "../drawing/Legend";
import { parseDrawing, type Drawing, type Marks } from "../drawing/shapes";
import * as format from "../format";
import { go, linkWith, queryList, route, toggleInQuery } from "../state/route";
import type { Bench } from "./bench";
import { currentView, drawingPath } from "./drawingOptions";
import { describeNode, hasGraph } from "./graph";
import { PassListing } from "./listings";
import { NOTHING_SELECTED, select } from "./selection";
import { Stepper } from "./Stepper";
import { FocusBar, Toolbar } from "./Toolbar";
import { useGraphKeys } from "./useGraphKeys";
import { usePrefetch } from "./usePrefetch";

function useMarks({ selection, graph, changes }: Bench): Marks {
  return useMemo(() => {
    const [only, another] = selection.ids;
    const single = only !== undefined && another === undefined;
    const edges = single ? [graph?.inputs, graph?.uses].flatMap((of) => of?.get(only) ?? []) : [];
    // Effect and control neighbours are plain from the order of the drawing.
    const values = edges.filter(({ type }) => type !== "effect" && type !== "control");
    const related = new Set(values.flatMap(({ source, target }) => [source, target]));
    return { selected: selection.ids, related, changes };
  }, [selection, graph, changes]);
}

function toggleBody({ compilation }: Bench, inlining: number) {
  if (route.value.query.collapse !== "all") return toggleInQuery("collapse", String(inlining));
  const others = compilation.inlinings.map(({ id }) => id).filter((id) => id && id !== inlining);
  go(linkWith({ collapse: others.join(",") }));
}

/** Says so when the selected node is in the graph but not in the drawing. */
function HiddenSelection({ bench, drawing }: { bench: Bench; drawing: Answer<Drawing> }) {
  const { nodes } = bench.selection;
  const node = nodes[0];
  if (offline || !node || !drawing.data || nodes.some(({ id }) => drawing.data?.nodes.has(id)))
    return null;
  const show = [...new Set([...queryList("show"), ...(node.live ? [] : ["dead"])])].join(",");
  return (
    <p class="bar">
      This drawing leaves out #{node.id} {node.opcode}.
      <a href={linkWith({ focus: node.id, collapse: undefined, show })}>
        Show it with its neighbours
      </a>
    </p>
  );
}

function GraphStage({ bench }: { bench: Bench }) {
  const { trace, compilation, pass, graph, selection } = bench;
  const path = drawingPath({ trace, compilation: compilation.id, pass: pass.index });
  const drawing = useAnswer(path, parseDrawing);
  usePrefetch(bench, drawing.data);
  useGraphKeys(bench, drawing.data);
  const focusOn = (node: number) => go(linkWith({ ...NOTHING_SELECTED, node, focus: node }));
  return (
    <>
      <FocusBar />
      <div class="graph-frame">
        <GraphView
          drawing={drawing}
          family={`${trace} ${compilation.id} ${route.value.query.focus}`}
          marks={useMarks(bench)}
          selectionKey={selection.key}
          describe={(id) => (graph?.byId.has(id) ? describeNode(graph.byId.get(id)!) : undefined)}
          onSelect={(node) => select({ node })}
          onFocus={offline ? undefined : focusOn}
          onToggleBody={offline ? undefined : (inlining) => toggleBody(bench, inlining)}
        />
        <HiddenSelection bench={bench} drawing={drawing} />
      </div>
      <Legend view={currentView()} />
      {!offline && <Stepper bench={bench} />}
    </>
  );
}

export function PassStage({ bench }: { bench: Bench }) {
  const { pass } = bench;
  return (
    <section class="pass-stage" aria-label="Pass">
      <header>
        <h1 title={pass.name}>{format.passName(pass.name)}</h1>
        {hasGraph(pass) && <Toolbar bench={bench} />}
        <p class="muted" title={pass.help ?? undefined}>
          {pass.help}
        </p>
      </header>
      {hasGraph(pass) ? <GraphStage bench={bench} /> : <PassListing bench={bench} pass={pass} />}
    </section>
  );
}
