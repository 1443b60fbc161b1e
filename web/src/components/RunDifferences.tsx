// What changed from one run to another.
import { tracePath } from "../api/client";
import type { Call, FunctionTotals, RunDiff } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import * as format from "../format";
import { callLink } from "../state/links";
import { Answered, Empty } from "./Answered";
import { Frequency, Verdict } from "./calls";
import { Table, type Column, type TableProps } from "./Table";

const outcome = (call: Call | null) =>
  call ? (
    <>
      <Frequency value={call.frequency} /> <Verdict call={call} />
    </>
  ) : (
    "–"
  );

const totals = (side: FunctionTotals | null) =>
  side
    ? `${format.count(side.compilations, "compilation")}, ${format.number(side.codeSize)} bytes`
    : "–";

const CALLS: Column<RunDiff["calls"][number]>[] = [
  { title: "Callee", cell: (row) => <code>{format.callee((row.after ?? row.before)!)}</code> },
  {
    title: "Called from",
    cell: (row) => <code>{format.inliningPath((row.after ?? row.before)!)}</code>,
  },
  { title: "Before", cell: (row) => outcome(row.before) },
  { title: "After", cell: (row) => outcome(row.after) },
];

const DEOPTS: Column<RunDiff["deopts"][number]>[] = [
  {
    title: "Deoptimization",
    cell: (row) => (
      <>
        {row.reason} {row.loop && <span class="tag bad">loop</span>}
      </>
    ),
  },
  {
    title: "In",
    cell: (row) => (
      <>
        <code>{row.function}</code> <span class="place">{format.place(row)}</span>
      </>
    ),
  },
  { title: "Before", cell: (row) => row.before },
  { title: "After", cell: (row) => row.after },
];

const FUNCTIONS: Column<RunDiff["functions"][number]>[] = [
  { title: "Function", cell: (row) => <code>{row.name}</code> },
  { title: "Before", cell: (row) => totals(row.before) },
  { title: "After", cell: (row) => totals(row.after) },
];

function Changes<Row>(props: Omit<TableProps<Row>, "empty">) {
  return props.rows.length ? <Table {...props} empty="" limit={30} /> : null;
}

export function RunDifferences({ before, after }: { before: string; after: string }) {
  const answer = useAnswer<RunDiff>(`${tracePath(before)}/diff/${encodeURIComponent(after)}`);
  const href = (row: RunDiff["calls"][number]) =>
    row.after ? callLink(after, row.after) : callLink(before, row.before!);
  return (
    <Answered answer={answer}>
      {({ calls, deopts, functions, regressions }) => (
        <div class="differences">
          {regressions.map((text) => (
            <p class="regression">{text}</p>
          ))}
          {!calls.length && !deopts.length && !functions.length && (
            <Empty>The optimizer decided the same in both runs.</Empty>
          )}
          <Changes label="Changed calls" columns={CALLS} rows={calls} href={href} />
          <Changes label="Changed deoptimizations" columns={DEOPTS} rows={deopts} />
          <Changes label="Changed functions" columns={FUNCTIONS} rows={functions} />
        </div>
      )}
    </Answered>
  );
}
