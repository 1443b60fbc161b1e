// The inlining tree as an icicle chart, and how the budget was spent.
import type { ComponentChildren } from "preact";
import { compilationPath } from "../api/client";
import type { Call, Compilation, InliningTree } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { Answered, Empty } from "../components/Answered";
import { CallCard, callColumns, isGone } from "../components/calls";
import { Tabs } from "../components/Choices";
import { Table } from "../components/Table";
import { heatClass } from "../drawing/inks";
import { HeatLegend } from "../drawing/Legend";
import * as format from "../format";
import { callLink } from "../state/links";
import { linkWith, queryNumber, route } from "../state/route";
import { CompilationPicker } from "../workbench/CompilationPicker";

type Branch = InliningTree["calls"][number];

const childrenOf = (call: Branch) => call.bodies.flatMap((body) => body.calls);
const flatten = (calls: Branch[]): Branch[] =>
  calls.flatMap((call) => [call, ...flatten(childrenOf(call))]);

const MEASURES: Record<string, Measure> = {
  estimate: (call) => call.frequency,
  measured: (call) => call.measuredFrequency,
  size: (call) => call.size,
};

type Measure = (call: Call) => number | null;

const weigh = (calls: Branch[], measure: Measure) =>
  flatten(calls).reduce((sum, call) => sum + (measure(call) ?? 0), 0);

/** Columns side by side, the widest first. */
function Columns({ parts }: { parts: { weight: number; content: ComponentChildren }[] }) {
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <div class="icicles">
      {parts
        .toSorted((a, b) => b.weight - a.weight)
        .map(({ weight, content }) => (
          <div class="icicle" style={{ flexGrow: total ? (1000 * weight) / total : 1 }}>
            {content}
          </div>
        ))}
    </div>
  );
}

/** A call with several targets has a column for each body that was inlined. */
function Bodies({ bodies, measure }: { bodies: InliningTree[]; measure: Measure }) {
  if (bodies.length < 2) return <Icicles calls={bodies[0]?.calls ?? []} measure={measure} />;
  const parts = bodies.map((body) => ({
    weight: weigh(body.calls, measure),
    content: [
      <code class="body" title={body.function}>
        {body.function}
      </code>,
      <Icicles calls={body.calls} measure={measure} />,
    ],
  }));
  return <Columns parts={parts} />;
}

/** A call's share of its parent's width grows with its own measure and that of the calls within. */
function Icicles({ calls, measure }: { calls: Branch[]; measure: Measure }) {
  const bar = (call: Branch) => (
    <a
      href={linkWith({ site: call.site })}
      class={`${heatClass(call.frequency)} ${isGone(call) ? "" : "refused"}`}
      aria-current={call.site === queryNumber("site") || undefined}
      title={`${format.callee(call)} ${format.frequency(call.frequency)} ${format.verdict(call)}`}
    >
      <code>{format.callee(call)}</code>
      <span>
        {format.frequency(call.frequency)} {format.verdict(call)}
      </span>
    </a>
  );
  const parts = calls.map((call) => ({
    weight: weigh([call], measure),
    content: [bar(call), <Bodies bodies={call.bodies} measure={measure} />],
  }));
  return <Columns parts={parts} />;
}

function Budget({ tree: { budget, budgetUsed }, calls }: { tree: InliningTree; calls: Call[] }) {
  if (!budget || budgetUsed == null) return null;
  const spent = calls
    .filter((call) => call.inlined)
    .sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  const full = Math.max(
    budget,
    spent.reduce((sum, call) => sum + (call.size ?? 0), 0),
  );
  const refused = calls.filter((call) => call.reason === "over-budget");
  return (
    <section class="card" aria-label="Budget">
      <header>
        <h2>Budget</h2>
        <span class="muted">
          {format.number(budgetUsed)} of {format.count(budget, "byte")} spent, in this order
          {refused.length > 0 && `; no room for ${format.count(refused.length, "call")}`}
        </span>
      </header>
      <div class="budget">
        {spent.map((call) => (
          <a
            href={linkWith({ site: call.site })}
            class={heatClass(call.frequency)}
            style={{ width: `${(100 * (call.size ?? 0)) / full}%` }}
            title={`${format.callee(call)}: ${format.number(call.size)} bytes`}
          >
            {format.callee(call)}
          </a>
        ))}
      </div>
    </section>
  );
}

function Chart({ trace, tree }: { trace: string; tree: InliningTree }) {
  const calls = flatten(tree.calls);
  const by = route.value.query.by ?? "estimate";
  const measure = Object.hasOwn(MEASURES, by) ? MEASURES[by]! : MEASURES.estimate!;
  const measured = calls.some((call) => call.measuredFrequency !== null);
  const titles = { estimate: "Frequency", ...(measured && { measured: "Measured" }), size: "Size" };
  const chosen = calls.find(({ site }) => site === queryNumber("site"));
  if (!calls.length) return <Empty>This function makes no calls.</Empty>;
  return (
    <>
      <section class="card" aria-label="Inlining tree">
        <header>
          <h2>Inlining tree</h2>
          <span class="muted">Striped calls stayed calls.</span>
          <HeatLegend />
          <Tabs look="segments" label="Width by" name="by" current={by} titles={titles} />
        </header>
        <div class="icicle-chart">
          <code class="body">{tree.function}</code>
          <Icicles calls={tree.calls} measure={measure} />
        </div>
        {chosen && (
          <div class="inspector">
            <CallCard call={chosen} />
            <a class="button" href={callLink(trace, chosen)}>
              Show in the graph
            </a>
          </div>
        )}
      </section>
      <Budget tree={tree} calls={calls} />
      <section class="card">
        <Table
          label="Call sites"
          columns={callColumns(calls, "callee", "frequency", "measured", "verdict", "path", "why")}
          rows={calls.toSorted((a, b) => (b.frequency ?? 0) - (a.frequency ?? 0))}
          href={(call) => callLink(trace, call)}
          isCurrent={(call) => call === chosen}
          empty=""
        />
      </section>
    </>
  );
}

export function InliningPage({ trace, compilation: id }: { trace: string; compilation: number }) {
  const path = compilationPath(trace, id);
  const compilation = useAnswer<Compilation>(path).data;
  return (
    <div class="page">
      <header class="page-heading">
        <h1>Inlining</h1>
        {compilation && (
          <CompilationPicker trace={trace} compilation={compilation} page="/inlining" />
        )}
      </header>
      <Answered answer={useAnswer<InliningTree>(`${path}/inlining`)}>
        {(tree) => <Chart trace={trace} tree={tree} />}
      </Answered>
    </div>
  );
}
