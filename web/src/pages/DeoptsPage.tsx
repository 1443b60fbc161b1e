// The story of each deoptimization.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Deopt } from "../api/types";
import { Answered, Empty } from "../components/Answered";
import { DeoptStory } from "../components/DeoptStory";
import { placeQuery } from "../state/links";
import { queryNumber } from "../state/route";
import { useDeopts } from "../workbench/SourcePanel";

const MOST_STORIES = 300;

/** The first of those with the same place and reason. Loops lead. */
export function distinctDeopts(deopts: Deopt[]): Deopt[] {
  const kinds = Map.groupBy(
    deopts,
    (deopt) => `${deopt.function} ${placeQuery(deopt)} ${deopt.reason}`,
  );
  return Array.from(kinds.values(), (alike) => alike[0]!).sort((a, b) => b.repeats - a.repeats);
}

function Stories({ trace, deopts }: { trace: string; deopts: Deopt[] }) {
  const chosen = deopts.find(({ id }) => id === queryNumber("deopt"));
  const distinct = distinctDeopts(deopts);
  const shown = distinct.slice(0, MOST_STORIES);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  }, [chosen]);
  return (
    <div ref={list} class="page narrow">
      <h1>Deoptimizations</h1>
      {!deopts.length && <Empty>None was recorded.</Empty>}
      {(chosen && !shown.includes(chosen) ? [chosen, ...shown] : shown).map((deopt) => (
        <div class="card" aria-current={deopt === chosen || undefined}>
          <DeoptStory trace={trace} deopt={deopt} />
        </div>
      ))}
      {distinct.length > shown.length && (
        <Empty>The overview lists the other {distinct.length - shown.length}.</Empty>
      )}
    </div>
  );
}

export const DeoptsPage = ({ trace }: { trace: string }) => (
  <Answered answer={useDeopts(trace)}>
    {(deopts) => <Stories trace={trace} deopts={deopts} />}
  </Answered>
);
