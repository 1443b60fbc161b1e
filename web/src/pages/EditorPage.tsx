// Change a program or the engine's options, run it, and see what the optimizer does differently.
import { useRef, useState } from "preact/hooks";
import { forgetTrace, send, tracePath, withQuery } from "../api/client";
import type { Call, Sample, Trace } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { CodeEditor } from "../code/CodeEditor";
import { Answered, Empty, Problem, Waiting } from "../components/Answered";
import { callColumns } from "../components/calls";
import { Picker } from "../components/Choices";
import { RunDifferences } from "../components/RunDifferences";
import { Table } from "../components/Table";
import { whileBusy } from "../shell/opening";
import { callLink } from "../state/links";
import { go, link, route } from "../state/route";
import { useSource } from "../workbench/SourcePanel";
import { EngineOptions } from "./EngineOptions";

interface Program {
  /** Names the text, so that a draft of it can be found again. */
  key: string;
  name: string;
  text: string;
  options: string[];
  /** The run that it is from, and its source there. */
  from?: { trace: string; source: number };
}

/** Edits that have not been run outlive a visit to another page. */
const drafts = new Map<string, string>();

async function run({ name, from }: Program, text: string, options: string[]) {
  const asOptions = options.map((option) => `&option=${encodeURIComponent(option)}`).join("");
  const { id } = from
    ? await send<{ id: string }>("POST", `${tracePath(from.trace)}/what-if`, {
        options,
        sources: [{ id: from.source, text }],
      })
    : await send<{ id: string }>("POST", withQuery("/traces", { name }) + asOptions, text);
  forgetTrace(id);
  go(link("/editor", { trace: id, before: from?.trace }));
}

function Outcome({ trace, before }: { trace: Trace; before?: string }) {
  const path = tracePath(trace.id);
  return (
    <>
      <header class="page-heading">
        <h2>Result</h2>
        {before && (
          <a class="button" href={link(`${path}/compare`, { left: before })}>
            Side by side
          </a>
        )}
        <a class="button" href={link(path)}>
          Overview
        </a>
      </header>
      {trace.error && <pre class="problem">{trace.error}</pre>}
      {trace.output && (
        <pre class="output card" tabIndex={0}>
          {trace.output}
        </pre>
      )}
      {before && (
        <section class="card" aria-label="What changed">
          <header>
            <h2>What changed</h2>
          </header>
          <RunDifferences before={before} after={trace.id} />
        </section>
      )}
      <section class="card" aria-label="Call sites">
        <Answered answer={useAnswer<Call[]>(`${path}/calls`)}>
          {(calls) => (
            <Table
              label="Call sites"
              columns={callColumns(calls, "callee", "frequency", "measured", "verdict", "path")}
              rows={calls}
              href={(call) => callLink(trace.id, call)}
              limit={30}
              empty="No optimized code makes a call."
            />
          )}
        </Answered>
      </section>
    </>
  );
}

function Editor({
  program,
  samples,
  trace,
}: {
  program: Program;
  samples: Sample[];
  trace?: Trace;
}) {
  const [options, setOptions] = useState(program.options);
  const [running, setRunning] = useState(false);
  const initialText = useRef(drafts.get(program.key) ?? program.text).current;
  async function onRun() {
    if (running) return;
    setRunning(true);
    await whileBusy(`Running ${program.name}`, () =>
      run(program, drafts.get(program.key) ?? program.text, options),
    );
    setRunning(false);
  }
  const own: [string, string][] = trace ? [["", trace.name]] : [];
  const description = samples.find(({ name }) => name === program.name)?.description;
  return (
    <div
      class="editor-page"
      onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && onRun()}
    >
      <section class="program" aria-label="Program">
        <header class="page-heading">
          <h1>Editor</h1>
          <Picker
            label="Sample"
            value={trace ? "" : program.name}
            options={[...own, ...samples.map(({ name }): [string, string] => [name, name])]}
            onPick={(sample) => go(link("/editor", { sample }))}
          />
          <button class="primary" title="Ctrl+Enter" disabled={running} onClick={onRun}>
            Run
          </button>
        </header>
        <CodeEditor initialText={initialText} onChange={(text) => drafts.set(program.key, text)} />
        <EngineOptions options={options} onChange={setOptions} />
      </section>
      <section class="outcome" aria-label="Result">
        {trace ? (
          <Outcome trace={trace} before={route.value.query.before} />
        ) : (
          <Empty>{description} Press Run to see what the optimizer makes of it.</Empty>
        )}
      </section>
    </div>
  );
}

export function EditorPage() {
  const { trace: id, sample: name } = route.value.query;
  const samples = useAnswer<Sample[]>("/samples");
  const trace = useAnswer<Trace>(id ? tracePath(id) : null);
  const source = useSource(id ?? "", trace.data?.program.at(-1));
  const error = samples.error ?? trace.error ?? source.error;
  if (error) return <Problem text={error} />;
  if (trace.data && !trace.data.runnable)
    return <Problem text="This trace does not hold a program that can be run again." />;
  if (!samples.data || (id && !source.data)) return <Waiting />;

  const sample = samples.data.find((each) => each.name === (name ?? "demo.js")) ?? samples.data[0];
  const program: Program =
    trace.data && source.data
      ? {
          key: trace.data.id,
          name: trace.data.name,
          text: source.data.text,
          options: trace.data.options,
          from: { trace: trace.data.id, source: source.data.id },
        }
      : {
          key: sample?.name ?? "",
          name: sample?.name ?? "program.js",
          text: sample?.text ?? "",
          options: [],
        };
  return <Editor key={program.key} program={program} samples={samples.data} trace={trace.data} />;
}
