// What the pass did: its rules, and the nodes that it added, changed and removed.
import { passPath } from "../api/client";
import { offline } from "../api/embedded";
import type { GraphNode, PassDiff, Step } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { Empty, Waiting } from "../components/Answered";
import { Table, type Column } from "../components/Table";
import type { Bench } from "./bench";
import { hasGraph } from "./graph";
import { NodeList } from "./NodeList";
import { didNothing } from "./PassList";
import { selectLink } from "./selection";

const RULE_COLUMNS: Column<Step[]>[] = [
  { title: "Rule", cell: ([step]) => step?.rule },
  { title: "What it does", cell: ([step]) => <span class="muted">{step?.help}</span> },
  { title: "Times", cell: (steps) => steps.length, amount: (steps) => steps.length },
];

/** A click leads to the rule's next rewrite. */
function Rules({ bench: { trace, compilation, pass, step: done = 0 } }: { bench: Bench }) {
  const steps =
    useAnswer<Step[]>(`${passPath(trace, compilation.id, pass.index)}/steps`).data ?? [];
  const byRule = [
    ...Map.groupBy(
      steps.filter(({ rule }) => rule),
      ({ rule }) => rule,
    ).values(),
  ];
  const href = (uses: Step[]) =>
    offline
      ? undefined
      : selectLink({ step: (uses.find(({ index }) => index >= done) ?? uses[0]!).index + 1 });
  return byRule.length ? (
    <Table label="Rules" columns={RULE_COLUMNS} rows={byRule} href={href} empty="" />
  ) : null;
}

function whatChanged({ before, after }: PassDiff["changed"][number]): string {
  if (before.label !== after.label)
    return `was ${before.opcode === after.opcode ? before.label : before.opcode}`;
  return before.type === after.type ? "other inputs" : `type ${after.type ?? "dropped"}`;
}

function Nodes({ diff }: { diff: PassDiff }) {
  const notes = new Map(diff.changed.map((change) => [change.id, whatChanged(change)]));
  const after = ({ id }: GraphNode) => selectLink({ node: id, step: undefined });
  const before = ({ id }: GraphNode) => selectLink({ node: id, step: offline ? undefined : 0 });
  return (
    <div class="inspector">
      {diff.added.length > 0 && <h3 class="added">Added</h3>}
      <NodeList nodes={diff.added} href={after} />
      {diff.changed.length > 0 && <h3 class="changed">Changed</h3>}
      <NodeList
        nodes={diff.changed.map((change) => change.after)}
        href={after}
        note={({ id }) => notes.get(id)}
      />
      {diff.removed.length > 0 && <h3 class="removed">Removed</h3>}
      <NodeList nodes={diff.removed} href={before} />
    </div>
  );
}

export function ChangesPanel({ bench }: { bench: Bench }) {
  const { pass, diff } = bench;
  if (!hasGraph(pass) || didNothing(pass))
    return <Empty>This pass left the graph as it was.</Empty>;
  return (
    <>
      <Rules bench={bench} />
      {pass.index === 0 ? (
        <Empty>This pass built the graph.</Empty>
      ) : diff ? (
        <Nodes diff={diff} />
      ) : (
        <Waiting />
      )}
    </>
  );
}
