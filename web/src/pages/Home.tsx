// The list of traces, and the ways to get another.
import { forgetTrace, send, tracePath } from "../api/client";
import { offline } from "../api/embedded";
import type { TraceSummary } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { Answered } from "../components/Answered";
import { IconButton } from "../components/Icon";
import { Table, type Column } from "../components/Table";
import { chooseFiles, whileBusy } from "../shell/opening";
import { link } from "../state/route";

export const useTraces = () => useAnswer<TraceSummary[]>("/traces");

function remove({ id, name }: TraceSummary) {
  if (!confirm(`Delete the trace of ${name}?`)) return;
  whileBusy(`Deleting ${name}`, async () => {
    await send("DELETE", tracePath(id));
    forgetTrace(id);
  });
}

export const TraceState = ({ state }: TraceSummary) => (
  <span class={`tag ${{ done: "good", failed: "bad", running: "plain" }[state]}`}>{state}</span>
);

const COLUMNS: Column<TraceSummary>[] = [
  { title: "Trace", cell: (trace) => trace.name },
  { title: "Made by", cell: (trace) => trace.producer },
  {
    title: "State",
    cell: (trace) => (
      <>
        <TraceState {...trace} /> {trace.error}
      </>
    ),
    wide: true,
  },
  {
    title: "Delete",
    cell: (trace) =>
      !offline && (
        <IconButton icon="close" label={`Delete ${trace.name}`} onClick={() => remove(trace)} />
      ),
  },
];

export function Home() {
  return (
    <div class="page narrow">
      <h1>Traces</h1>
      <section class="card">
        <Answered answer={useTraces()}>
          {(traces) => (
            <Table
              label="Traces"
              columns={COLUMNS}
              rows={traces}
              href={({ id }) => link(tracePath(id))}
              empty="There are no traces yet."
            />
          )}
        </Answered>
      </section>
      {!offline && (
        <section class="invitation">
          <p>
            Drop a script, a <code>.tscope</code> trace, or a folder of V8's{" "}
            <code>turbo-*.json</code> files anywhere on this page.
          </p>
          <button onClick={() => chooseFiles("files")}>Open files</button>
          <button onClick={() => chooseFiles("folder")}>Open a V8 folder</button>
          <a class="button primary" href={link("/editor")}>
            Try a sample
          </a>
        </section>
      )}
    </div>
  );
}
