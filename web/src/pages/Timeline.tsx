// When each function was compiled and deoptimized.
import { useState } from "preact/hooks";
import { compilationPath, tracePath } from "../api/client";
import type { CompilationSummary, Deopt, Trace } from "../api/types";
import { Empty } from "../components/Answered";
import * as format from "../format";
import { link } from "../state/route";

const ROWS = 14;
const TICKS = [0, 0.25, 0.5, 0.75, 1];

interface Props {
  trace: Trace;
  compilations: CompilationSummary[];
  deopts: Deopt[];
}

/** V8's files tell no times, so their compilations are spaced evenly. */
function makeClock({ trace, compilations, deopts }: Props) {
  const timed = compilations.every(({ start }) => start !== null);
  const ends = compilations.map((each) => (each.start ?? 0) + (each.milliseconds ?? 0));
  const last = [...ends, ...deopts.map(({ time }) => time ?? 0)].reduce((a, b) => Math.max(a, b));
  const end = timed ? Math.max(trace.milliseconds ?? 0, last) || 1 : compilations.length;
  const startOf = (each: CompilationSummary) => (timed ? each.start! : compilations.indexOf(each));
  return {
    timed,
    end,
    startOf,
    lengthOf: (each: CompilationSummary) => (timed ? (each.milliseconds ?? 0) : 0.4),
    timeOf: (deopt: Deopt, of: CompilationSummary) =>
      (timed && deopt.time) || startOf(of) + (timed ? 0 : 0.7),
    percent: (time: number) => `${(100 * time) / end}%`,
  };
}

export function Timeline(props: Props) {
  const { trace, compilations, deopts } = props;
  const [limit, setLimit] = useState(ROWS);
  if (!compilations.length) return <Empty>Nothing ran often enough to be optimized.</Empty>;
  const { timed, end, startOf, lengthOf, timeOf, percent } = makeClock(props);
  const rows = [...Map.groupBy(compilations, ({ functionId }) => functionId).values()];
  const deoptsOf = Map.groupBy(deopts, (deopt) => deopt.compilation);

  function marks(compilation: CompilationSummary, next?: CompilationSummary) {
    const start = startOf(compilation);
    const deopt = deoptsOf.get(compilation.id)?.[0];
    const until = deopt ? timeOf(deopt, compilation) : next ? startOf(next) : end;
    const title = `${format.compilationName(compilation)}, compiled in ${format.duration(compilation.milliseconds)}`;
    const deoptTitle = `${compilation.function} deoptimized: ${deopt?.reason}`;
    return (
      <>
        {!compilation.failure && (
          <span class="lifetime" style={{ left: percent(start), width: percent(until - start) }} />
        )}
        <a
          class="compiled"
          href={link(compilationPath(trace.id, compilation.id))}
          title={title}
          aria-label={title}
          style={{ left: percent(start), width: percent(lengthOf(compilation)) }}
        />
        {deopt && (
          <a
            class="deoptimized"
            href={link(`${tracePath(trace.id)}/deopts`, { deopt: deopt.id })}
            title={deoptTitle}
            aria-label={deoptTitle}
            style={{ left: percent(until) }}
          />
        )}
      </>
    );
  }
  return (
    <>
      <div class="timeline">
        {rows.slice(0, limit).map((row) => (
          <>
            <a href={link(compilationPath(trace.id, row.at(-1)!.id))}>
              <code>{row[0]!.function}</code>
            </a>
            <div class="track">{row.map((compilation, i) => marks(compilation, row[i + 1]))}</div>
          </>
        ))}
        <p class="timeline-key">
          <span class="compiled" /> compiled <span class="deoptimized" /> deoptimized
        </p>
        <div class="axis">
          {timed ? (
            TICKS.map((tick) => <span>{tick ? format.duration(tick * end) : 0}</span>)
          ) : (
            <span>in order of compilation</span>
          )}
        </div>
      </div>
      {rows.length > limit && (
        <button class="more" onClick={() => setLimit(Infinity)}>
          Show all {rows.length} functions
        </button>
      )}
    </>
  );
}
