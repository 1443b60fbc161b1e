// Has a compilation's other passes drawn while the user looks at one, so that a jump is instant.
import { useEffect } from "preact/hooks";
import { load } from "../api/client";
import type { PassFacts } from "../api/types";
import { parseDrawing, type Drawing } from "../drawing/shapes";
import { route } from "../state/route";
import type { Bench } from "./bench";
import { drawingPath } from "./drawingOptions";
import { hasGraph } from "./graph";

const DELAY = 150;
/** In all the passes that are drawn ahead. The two neighbours are drawn whatever their size. */
const MOST_NODES = 30_000;

/** The nearest first. A focus is soon left, so it gets only the neighbours. */
function likelyPasses({ compilation, pass }: Bench): PassFacts[] {
  const distance = ({ index }: PassFacts) => Math.abs(index - pass.index);
  let room = route.peek().query.focus ? 0 : MOST_NODES;
  return compilation.passes
    .filter((other) => hasGraph(other) && distance(other) > 0)
    .sort((a, b) => distance(a) - distance(b) || b.index - a.index)
    .filter((other) => (room -= other.nodes ?? 0) > 0 || distance(other) === 1);
}

export function usePrefetch(bench: Bench, drawing?: Drawing) {
  useEffect(() => {
    if (!drawing || bench.step !== undefined) return;
    const paths = likelyPasses(bench).map(({ index }) =>
      drawingPath({ trace: bench.trace, compilation: bench.compilation.id, pass: index }),
    );
    let wanted = true;
    // One at a time, so that what the user asks for does not wait behind them.
    const timer = setTimeout(async () => {
      for (const path of paths) if (wanted) await load(path, parseDrawing).catch(() => {});
    }, DELAY);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [drawing]);
}
