// All that is known of the selection.
import { compilationPath, load, tracePath } from "../api/client";
import { offline } from "../api/embedded";
import type { Call, Edge, GraphNode, Help, NodeEvent } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { Empty } from "../components/Answered";
import { CallCard } from "../components/calls";
import * as format from "../format";
import { go } from "../state/route";
import { momentLink, type Bench } from "./bench";
import { inliningPass } from "./graph";
import { History } from "./History";
import { NodeLink, NodeList } from "./NodeList";
import { NOTHING_SELECTED } from "./selection";
import { focusLink } from "./useGraphKeys";

const MOST_EDGES = 40;

function Edges({
  bench,
  title,
  edges,
  end,
}: {
  bench: Bench;
  title: string;
  edges?: Edge[];
  end: "source" | "target";
}) {
  if (!edges?.length) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul class="node-list">
        {edges.slice(0, MOST_EDGES).map((edge) => (
          <li>
            <span class={`edge-kind ${edge.type}`}>{edge.type}</span>
            <NodeLink id={edge[end]} node={bench.graph?.byId.get(edge[end])} />
          </li>
        ))}
        {edges.length > MOST_EDGES && <li class="muted">and {edges.length - MOST_EDGES} more</li>}
      </ul>
    </>
  );
}

function NodeFacts({ bench, node }: { bench: Bench; node: GraphNode }) {
  const help = useAnswer<Help>(`${tracePath(bench.trace)}/help`).data?.operators[node.opcode];
  const body = node.inlining
    ? bench.compilation.inlinings.find(({ id }) => id === node.inlining)
    : undefined;
  const parameters = node.label.slice(node.opcode.length).replace(/^\[(.*)\]$/s, "$1");
  const facts = {
    Parameters: parameters,
    Type: node.type,
    "Inlined from": body?.function,
    Details: node.details,
  };
  return (
    <>
      {help && <p class="muted">{help}</p>}
      <dl class="facts">
        {Object.entries(facts).map(
          ([name, text]) =>
            text && [
              <dt>{name}</dt>,
              <dd>
                <code>{text}</code>
              </dd>,
            ],
        )}
        {(node.rule || node.origin !== undefined) && <dt>Made by</dt>}
        {(node.rule || node.origin !== undefined) && (
          <dd>
            {node.rule}{" "}
            {node.origin !== undefined && (
              <>
                from <NodeLink id={node.origin} />
              </>
            )}
          </dd>
        )}
      </dl>
      <Edges bench={bench} title="Inputs" edges={bench.graph?.inputs.get(node.id)} end="source" />
      <Edges bench={bench} title="Uses" edges={bench.graph?.uses.get(node.id)} end="target" />
    </>
  );
}

/** A call within an inlined body may exist only halfway through the inlining pass. */
async function showCallNode(bench: Bench, call: Call) {
  const path = `${compilationPath(bench.trace, bench.compilation.id)}/nodes/${call.node}/history`;
  const last = (await load<NodeEvent[]>(path).catch(() => [])).find(
    ({ event }) => event === "removed",
  );
  const show = last ? undefined : "dead";
  go(
    momentLink(bench, last?.pass ?? inliningPass(bench.compilation), {
      ...NOTHING_SELECTED,
      step: last && (last.step ?? 0),
      node: call.node,
      show,
    }),
  );
}

function CallActions({ bench, call }: { bench: Bench; call: Call }) {
  const { selection, compilation } = bench;
  if (!selection.nodes.some((node) => node.site === call.site))
    return call.node === null || offline ? null : (
      <button onClick={() => showCallNode(bench, call)}>Go back to the call's own node</button>
    );
  const changes = { ...NOTHING_SELECTED, site: call.site };
  return call.inlined ? (
    <a class="button" href={momentLink(bench, inliningPass(compilation), changes)}>
      See it inlined
    </a>
  ) : null;
}

export function Inspector({ bench }: { bench: Bench }) {
  const { key, nodes, ids, call } = bench.selection;
  if (!key) return <Empty>Click a node, a line of source or a line of any listing.</Empty>;
  const id = ids.size === 1 ? [...ids][0] : undefined;
  const node = id === undefined ? undefined : nodes[0];
  return (
    <div class="inspector">
      <header>
        <h2>
          {id === undefined ? (
            format.count(nodes.length, "node")
          ) : (
            <code>
              #{id} {node?.opcode}
            </code>
          )}
        </h2>
        {bench.graph && id !== undefined && !node?.live && (
          <span class="tag plain">{node ? "dead" : "not in this pass"}</span>
        )}
        {!offline && nodes.length > 0 && (
          <a class="button" href={focusLink(bench)}>
            Neighbourhood
          </a>
        )}
      </header>
      {call && <CallCard call={call} />}
      {call && bench.graph && <CallActions bench={bench} call={call} />}
      {node && <NodeFacts bench={bench} node={node} />}
      {id === undefined ? (
        <NodeList nodes={nodes} />
      ) : (
        !offline && <History bench={bench} node={id} />
      )}
    </div>
  );
}
