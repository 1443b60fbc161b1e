// Every call site of a trace.
import { tracePath } from "../api/client";
import type { Call } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { Answered } from "../components/Answered";
import { callColumns } from "../components/calls";
import { Picker } from "../components/Choices";
import { Table } from "../components/Table";
import { HeatLegend } from "../drawing/Legend";
import * as format from "../format";
import { compilePattern } from "../pattern";
import { callLink } from "../state/links";
import { go, linkWith, route } from "../state/route";

function Calls({ trace, calls }: { trace: string; calls: Call[] }) {
  const { filter = "", reason = "" } = route.value.query;
  const pattern = compilePattern(filter);
  const rows = calls.filter(
    (call) =>
      (!reason || call.reason === reason) &&
      [format.callee(call), format.place(call), format.inliningPath(call)].some((text) =>
        pattern.test(text),
      ),
  );
  const verdicts = Array.from(
    Map.groupBy(calls, (call) => call.reason),
    ([name, sites]): [string, string] => [name, `${name} (${sites.length})`],
  );
  return (
    <div class="page">
      <header class="page-heading">
        <h1>Call sites</h1>
        <HeatLegend />
        <input
          type="search"
          aria-label="Filter"
          placeholder="Filter by name or file"
          value={filter}
          onInput={(event) => go(linkWith({ filter: event.currentTarget.value }), true)}
        />
        <Picker
          label="Verdict"
          value={reason}
          options={[["", `Every verdict (${calls.length})`], ...verdicts]}
          onPick={(value) => go(linkWith({ reason: value }))}
        />
      </header>
      <section class="card">
        <Table
          label="Call sites"
          columns={callColumns(calls, "callee", "frequency", "measured", "verdict", "path", "why")}
          rows={rows}
          href={(call) => callLink(trace, call)}
          empty="No call site matches."
        />
      </section>
    </div>
  );
}

export function CallsPage({ trace }: { trace: string }) {
  return (
    <Answered answer={useAnswer<Call[]>(`${tracePath(trace)}/calls`)}>
      {(calls) => <Calls trace={trace} calls={calls} />}
    </Answered>
  );
}
