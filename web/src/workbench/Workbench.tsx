// The graph page: passes on the left, the drawing in the middle, linked panels on the right.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { compilationPath, passPath } from "../api/client";
import type { Compilation, PassFacts } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { Answered, Empty, Problem, Waiting } from "../components/Answered";
import { Splitter } from "../components/Splitter";
import { parseDrawing } from "../drawing/shapes";
import { preference } from "../state/preferences";
import { go, linkWith, queryNumber } from "../state/route";
import { useBench, useCalls, type Bench } from "./bench";
import { CompilationPicker } from "./CompilationPicker";
import { drawingPath } from "./drawingOptions";
import { hasGraph, inliningPass } from "./graph";
import { PassList } from "./PassList";
import { PassStage } from "./PassStage";
import { CodePanel, DetailPanel } from "./panels";

const stageShare = preference("stage", 63);
const codeShare = preference("code", 48);

/** Whether the drawing at this path has been painted, or has failed to come. */
function useDrawn(path: string): boolean {
  const { data, error } = useAnswer(path, parseDrawing);
  const [drawn, setDrawn] = useState("");
  useEffect(() => void ((data || error) && setDrawn(path)), [path, data, error]);
  return drawn === path;
}

function SidePanels({ bench }: { bench: Bench }) {
  return (
    <div class="rows" style={{ "--share": `${codeShare.value}%` }}>
      <CodePanel bench={bench} />
      <Splitter label="Height of the code" share={codeShare} orientation="horizontal" />
      <DetailPanel bench={bench} />
    </div>
  );
}

function Panels({
  trace,
  compilation,
  pass,
}: {
  trace: string;
  compilation: Compilation;
  pass: PassFacts;
}) {
  const drawn = useDrawn(drawingPath({ trace, compilation: compilation.id, pass: pass.index }));
  const bench = useBench(trace, compilation, pass, drawn || !hasGraph(pass));
  // The panels keep what they show until the drawing is there.
  const side = useRef<ComponentChildren>(null);
  if (drawn || !hasGraph(pass)) side.current = <SidePanels bench={bench} />;
  return (
    <div class="workbench">
      <aside class="passes" aria-label="Passes">
        <CompilationPicker trace={trace} compilation={compilation} page="" passName={pass.name} />
        <PassList bench={bench} />
      </aside>
      <div class="columns" style={{ "--share": `${stageShare.value}%` }}>
        <PassStage bench={bench} />
        <Splitter label="Width of the graph" share={stageShare} orientation="vertical" />
        {side.current}
      </div>
    </div>
  );
}

/** Opens the pass that shows the selected call as a node, or else the result of inlining. */
function ChoosePass({ trace, compilation }: { trace: string; compilation: Compilation }) {
  const calls = useCalls(trace, compilation.id);
  useLayoutEffect(() => {
    const site = queryNumber("site");
    if (site !== undefined && !calls) return;
    const call = calls?.find((each) => each.site === site);
    const goneAfterInlining = call && !call.inlining && (call.inlined || call.reason === "reduced");
    const pass = goneAfterInlining ? 0 : inliningPass(compilation);
    go(linkWith({}, passPath(trace, compilation.id, pass)), true);
  });
  return <Waiting />;
}

interface Props {
  trace: string;
  compilation: number;
  pass?: number;
}

export function Workbench({ trace, compilation: id, pass }: Props) {
  // The drawing is asked for first, and need not wait for the list of passes.
  useAnswer(
    pass === undefined ? null : drawingPath({ trace, compilation: id, pass }),
    parseDrawing,
  );
  return (
    <Answered answer={useAnswer<Compilation>(compilationPath(trace, id))}>
      {(compilation) => {
        const { passes, damage, failure } = compilation;
        if (!passes.length)
          return (
            <div class="page">
              <CompilationPicker trace={trace} compilation={compilation} page="" />
              <Empty>No passes were recorded for this compilation. {damage ?? failure}</Empty>
            </div>
          );
        if (pass === undefined) return <ChoosePass trace={trace} compilation={compilation} />;
        const facts = passes[pass];
        if (!facts) return <Problem text={`This compilation has no pass ${pass}.`} />;
        return (
          <Panels key={`${trace} ${id}`} trace={trace} compilation={compilation} pass={facts} />
        );
      }}
    </Answered>
  );
}
