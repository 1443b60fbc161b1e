import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { GraphNode } from "../api/types";
import * as format from "../format";
import { selectLink } from "./selection";

const PAGE = 100;

export function NodeLink({ id, node, href }: { id: number; node?: GraphNode; href?: string }) {
  return (
    <a class="node-link" href={href ?? selectLink({ node: id })} title={node?.label}>
      #{id} {node?.label}
    </a>
  );
}

interface Props {
  nodes: GraphNode[];
  href?: (node: GraphNode) => string;
  note?: (node: GraphNode) => ComponentChildren;
}

export function NodeList({ nodes, href, note }: Props) {
  const [limit, setLimit] = useState(PAGE);
  return (
    <ul class="node-list">
      {nodes.slice(0, limit).map((node) => (
        <li>
          <NodeLink id={node.id} node={node} href={href?.(node)} />
          {note && <span class="muted">{note(node)}</span>}
        </li>
      ))}
      {nodes.length > limit && (
        <li>
          <button class="more" onClick={() => setLimit(limit + PAGE)}>
            Show more of {format.number(nodes.length)}
          </button>
        </li>
      )}
    </ul>
  );
}
