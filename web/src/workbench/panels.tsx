// The two tabbed panels beside the graph.
import type { ComponentType } from "preact";
import type { PassSummary } from "../api/types";
import { Answered, Empty, Waiting } from "../components/Answered";
import { callColumns } from "../components/calls";
import { Tabs } from "../components/Choices";
import { DeoptStory } from "../components/DeoptStory";
import { Table } from "../components/Table";
import { route } from "../state/route";
import type { Bench } from "./bench";
import { ChangesPanel } from "./ChangesPanel";
import { Inspector } from "./Inspector";
import { BytecodeListing, PassListing } from "./listings";
import { selectLink } from "./selection";
import { SourcePanel, useDeopts } from "./SourcePanel";

type Panel = ComponentType<{ bench: Bench }>;

/** The listing of the last pass of a kind. */
const lastListing =
  (isWanted: (pass: PassSummary) => boolean, what: string): Panel =>
  ({ bench }) => {
    const pass = bench.compilation.passes.findLast(isWanted);
    return pass ? (
      <PassListing bench={bench} pass={pass} />
    ) : (
      <Empty>The trace has no {what}.</Empty>
    );
  };

function CallsPanel({ bench: { calls, selection } }: { bench: Bench }) {
  if (!calls) return <Waiting />;
  return (
    <Table
      label="Call sites"
      columns={callColumns(calls, "calleeAndPlace", "frequency", "measured", "verdict")}
      rows={calls}
      empty="This function makes no calls."
      href={({ site }) => selectLink({ site })}
      isCurrent={({ site }) => site === selection.call?.site}
    />
  );
}

function DeoptsPanel({ bench: { trace, compilation } }: { bench: Bench }) {
  return (
    <Answered answer={useDeopts(trace)}>
      {(all) => {
        const own = all.filter((deopt) => deopt.compilation === compilation.id);
        if (!own.length) return <Empty>This code never deoptimized.</Empty>;
        return own.map((deopt) => <DeoptStory trace={trace} deopt={deopt} />);
      }}
    </Answered>
  );
}

const CODE_PANELS: Record<string, [string, Panel]> = {
  source: ["Source", SourcePanel],
  bytecode: ["Bytecode", BytecodeListing],
  schedule: [
    "Schedule",
    lastListing((pass) => pass.kind === "schedule" || /schedul/i.test(pass.name), "schedule"),
  ],
  ranges: ["Live ranges", lastListing((pass) => pass.kind === "sequence", "live ranges")],
  assembly: ["Assembly", lastListing((pass) => pass.kind === "code", "machine code")],
};

const DETAIL_PANELS: Record<string, [string, Panel]> = {
  calls: ["Calls", CallsPanel],
  selection: ["Selection", Inspector],
  changes: ["Changes", ChangesPanel],
  deopts: ["Deopts", DeoptsPanel],
};

interface Props {
  bench: Bench;
  name: string;
  panels: Record<string, [string, Panel]>;
  usual: string;
  counts?: Record<string, number>;
}

function TabbedPanel({ bench, name, panels, usual, counts = {} }: Props) {
  const wanted = route.peek().query[name] ?? "";
  const current = Object.hasOwn(panels, wanted) ? wanted : usual;
  const Body = panels[current]![1];
  const titles = Object.entries(panels).map(([key, [title]]) => [
    key,
    [title, !!counts[key] && <span class="count">{counts[key]}</span>],
  ]);
  return (
    <section class={`panel ${name}-panel`} aria-label={name}>
      <Tabs
        label={`${name} tabs`}
        name={name}
        current={current}
        titles={Object.fromEntries(titles)}
      />
      <div class="panel-body">
        <Body bench={bench} />
      </div>
    </section>
  );
}

export const CodePanel: Panel = ({ bench }) => (
  <TabbedPanel bench={bench} name="code" panels={CODE_PANELS} usual="source" />
);

export const DetailPanel: Panel = ({ bench }) => (
  <TabbedPanel
    bench={bench}
    name="details"
    panels={DETAIL_PANELS}
    usual={bench.selection.key ? "selection" : "calls"}
    counts={{ calls: bench.compilation.calls, deopts: bench.compilation.deopts }}
  />
);
