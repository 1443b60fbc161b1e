// A trace's first page, which says where to look.
import type { ComponentChildren } from "preact";
import { API, compilationPath, tracePath } from "../api/client";
import { offline } from "../api/embedded";
import type { Allocation, Call, Polymorphism, Trace, TracedFunction } from "../api/types";
import { useAnswer, type Answer } from "../api/useAnswer";
import { Answered } from "../components/Answered";
import { callColumns, isGone, isRefused } from "../components/calls";
import { Menu } from "../components/Choices";
import { Table, type Column } from "../components/Table";
import * as format from "../format";
import { callLink, placeQuery, sourceLink } from "../state/links";
import { link } from "../state/route";
import { useCompilations } from "../workbench/CompilationPicker";
import { useDeopts } from "../workbench/SourcePanel";
import { distinctDeopts } from "./DeoptsPage";
import { TraceState } from "./Home";
import {
  ALLOCATION_COLUMNS,
  DEOPT_COLUMNS,
  FUNCTION_COLUMNS,
  POLYMORPHISM_COLUMNS,
} from "./overviewColumns";
import { Timeline } from "./Timeline";

const ROWS = 6;

function Card({
  title,
  more,
  half,
  children,
}: {
  title: string;
  more?: string;
  half?: boolean;
  children: ComponentChildren;
}) {
  return (
    <section class={half ? "card half" : "card"} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {more && (
          <a href={more} aria-label={`See all: ${title}`}>
            See all
          </a>
        )}
      </header>
      {children}
    </section>
  );
}

function Heading({ trace }: { trace: Trace }) {
  const { counts, milliseconds } = trace;
  const facts = [
    trace.producer,
    trace.mode && `${trace.mode} compilation`,
    milliseconds !== null && `ran ${format.duration(milliseconds)}`,
    format.count(counts.compilations, "compilation"),
    format.count(counts.calls, "call site"),
    format.count(counts.deopts, "deoptimization"),
    trace.options.join(" "),
  ];
  const exported = API + tracePath(trace.id);
  return (
    <header class="page-heading">
      <div>
        <h1>
          {trace.name} {trace.state !== "done" && <TraceState {...trace} />}
        </h1>
        <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {!offline && trace.runnable && (
        <a class="button" href={link("/editor", { trace: trace.id })}>
          Edit and run again
        </a>
      )}
      {!offline && (
        <Menu title="Download">
          <a href={`${exported}/export.html`} download>
            One HTML file with the viewer
          </a>
          <a href={`${exported}/export.tscope`} download>
            Trace file
          </a>
          <a href={`${exported}/calls.csv`} download>
            Call sites as CSV
          </a>
        </Menu>
      )}
    </header>
  );
}

/** One row for each place in the source, and the calls that could be helped first. */
function hottestLeft(calls: Call[]): Call[] {
  const left = calls.filter(
    (call) => !isGone(call) && call.frequency !== 0 && call.reason !== "unreachable",
  );
  const places = Map.groupBy(
    left,
    (call) => placeQuery(call) ?? `${call.compilation} ${call.site}`,
  );
  const rank = (call: Call) => Number(!isRefused(call) && call.reason !== "unknown");
  return Array.from(places.values(), (sites) => sites[0]!).sort((a, b) => rank(a) - rank(b));
}

function Functions({ trace }: { trace: string }) {
  const weight = (each: TracedFunction) =>
    each.compilations.length * 1e12 + (each.invocations ?? 0);
  function href(each: TracedFunction) {
    const compilation = each.compilations.at(-1) ?? each.inlinedInto.at(-1);
    return compilation === undefined
      ? sourceLink(trace, each)
      : link(compilationPath(trace, compilation));
  }
  return (
    <Answered answer={useAnswer<TracedFunction[]>(`${tracePath(trace)}/functions`)}>
      {(functions) => (
        <Table
          label="Functions"
          columns={FUNCTION_COLUMNS}
          rows={functions.toSorted((a, b) => weight(b) - weight(a))}
          href={href}
          limit={ROWS}
          empty="No function ran."
        />
      )}
    </Answered>
  );
}

/** A card that is there only when it has rows. */
function OptionalCard<Row>(props: {
  title: string;
  answer: Answer<Row[]>;
  columns: Column<Row>[];
  href: (row: Row) => string | undefined;
}) {
  const { title, answer, ...table } = props;
  if (!answer.data?.length) return null;
  return (
    <Card title={title}>
      <Table label={title} rows={answer.data} limit={ROWS} empty="" {...table} />
    </Card>
  );
}

function Cards({ trace }: { trace: Trace }) {
  const { id } = trace;
  const path = tracePath(id);
  const deopts = useDeopts(id);
  return (
    <div class="cards">
      <Card title="Hottest calls not inlined" more={link(`${path}/calls`)}>
        <Answered answer={useAnswer<Call[]>(`${path}/calls`)}>
          {(calls) => (
            <Table
              label="Hottest calls not inlined"
              columns={callColumns(
                calls,
                "callee",
                "frequency",
                "measured",
                "verdict",
                "caller",
                "advice",
              )}
              rows={hottestLeft(calls)}
              href={(call) => callLink(id, call)}
              limit={ROWS}
              empty={
                calls.length
                  ? "Every call that ran was inlined."
                  : "No optimized code makes a call."
              }
            />
          )}
        </Answered>
      </Card>
      <Card title="Deoptimizations" more={link(`${path}/deopts`)} half>
        <Answered answer={deopts}>
          {(all) => (
            <Table
              label="Deoptimizations"
              columns={DEOPT_COLUMNS}
              rows={distinctDeopts(all)}
              href={(deopt) => link(`${path}/deopts`, { deopt: deopt.id })}
              limit={ROWS}
              empty="None was recorded."
            />
          )}
        </Answered>
      </Card>
      <Card title="Functions" half>
        <Functions trace={id} />
      </Card>
      <Card title="Timeline">
        <Answered answer={useCompilations(id)}>
          {(compilations) => (
            <Timeline trace={trace} compilations={compilations} deopts={deopts.data ?? []} />
          )}
        </Answered>
      </Card>
      <OptionalCard
        title="Polymorphic sites"
        answer={useAnswer<Polymorphism[]>(`${path}/polymorphism`)}
        columns={POLYMORPHISM_COLUMNS}
        href={(site) => sourceLink(id, site)}
      />
      <OptionalCard
        title="Allocations"
        answer={useAnswer<Allocation[]>(`${path}/allocations`)}
        columns={ALLOCATION_COLUMNS}
        href={(each) => link(compilationPath(id, each.compilation), { at: placeQuery(each) })}
      />
      {trace.output && (
        <Card title="What the program printed">
          <pre class="output" tabIndex={0}>
            {trace.output}
          </pre>
        </Card>
      )}
    </div>
  );
}

function Damage({ damage }: Trace) {
  if (!damage.length) return null;
  return (
    <details class="warning">
      <summary>{format.count(damage.length, "file")} could be read only in part</summary>
      {damage.map(({ file, text }) => (
        <p>
          <code>{file}</code>: {text}
        </p>
      ))}
    </details>
  );
}

export function Overview({ trace }: { trace: string }) {
  return (
    <Answered answer={useAnswer<Trace>(tracePath(trace))}>
      {(data) => (
        <div class="page">
          <Heading trace={data} />
          {data.error && <pre class="problem">{data.error}</pre>}
          <Damage {...data} />
          <Cards trace={data} />
        </div>
      )}
    </Answered>
  );
}
