// What happened to a node in every pass. Each entry leads to that moment.
import { compilationPath, withQuery } from "../api/client";
import type { NodeEvent } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { Answered } from "../components/Answered";
import * as format from "../format";
import { momentLink, type Bench } from "./bench";
import { renumbers } from "./graph";
import { NOTHING_SELECTED } from "./selection";

function Entry({ bench, entry }: { bench: Bench; entry: NodeEvent }) {
  const { pass, passName, step, event, rule, help, node, label, type, replacedBy } = entry;
  const at = (done: boolean, id: number) => {
    const steps = step === null ? (done ? undefined : 0) : step + Number(done);
    return momentLink(bench, pass, { ...NOTHING_SELECTED, step: steps, node: id });
  };
  return (
    <li class={event}>
      <a href={at(event !== "removed", node)}>{format.passName(passName)}</a> {event} it
      {rule && (
        <>
          : <span title={help ?? undefined}>{rule}</span>
        </>
      )}
      {replacedBy !== null && (
        <>
          , for <a href={at(true, replacedBy)}>#{replacedBy}</a>
        </>
      )}
      {event !== "removed" && (
        <code title={label ?? undefined}>
          {label}
          {type && ` : ${type}`}
        </code>
      )}
    </li>
  );
}

export function History({ bench, node }: { bench: Bench; node: number }) {
  const path = `${compilationPath(bench.trace, bench.compilation.id)}/nodes/${node}/history`;
  const pass = bench.graph && renumbers(bench.graph) ? bench.graph.index : undefined;
  return (
    <>
      <h3>History</h3>
      <Answered answer={useAnswer<NodeEvent[]>(withQuery(path, { pass }))}>
        {(entries) => (
          <ol class="history">
            {entries.map((entry) => (
              <Entry bench={bench} entry={entry} />
            ))}
          </ol>
        )}
      </Answered>
    </>
  );
}
