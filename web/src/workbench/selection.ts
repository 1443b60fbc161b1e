// The address names one thing as selected. This finds what that is in every other form.
import type { Query } from "../api/client";
import type { Call, Compilation, GraphNode } from "../api/types";
import { go, linkWith, type Route } from "../state/route";
import type { IndexedPass } from "./graph";

export interface SourcePoint {
  source: number;
  offset: number;
}

export interface Selection {
  /** Empty when nothing is selected. */
  key: string;
  nodes: GraphNode[];
  /** Those of `nodes`, and those named in the address that this pass lacks. */
  ids: Set<number>;
  call?: Call;
  places: SourcePoint[];
  /** "function:offset" */
  bytecodes: Set<string>;
}

/**
 * node=12,15   site=3   at=SOURCE:OFFSET   bytecode=FUNCTION:OFFSET   block=4
 * A bytecode comes with its `at`, for traces whose nodes do not name their bytecode.
 */
const PARAMETERS = ["node", "site", "at", "bytecode", "block"] as const;
export const NOTHING_SELECTED = Object.fromEntries(PARAMETERS.map((name) => [name, undefined]));

export const selectLink = (what: Query) => linkWith({ ...NOTHING_SELECTED, ...what });
export const select = (what: Query) => go(selectLink(what));

export function placeOf(thing: { source?: number | null; offset?: number | null }): SourcePoint[] {
  const { source, offset } = thing;
  return source == null || offset == null ? [] : [{ source, offset }];
}

function bytecodeOf(node: GraphNode, compilation: Compilation): string[] {
  if (node.bytecodeOffset === undefined) return [];
  const body = compilation.inlinings.find(({ id }) => id === node.inlining);
  return [`${body?.functionId ?? compilation.functionId}:${node.bytecodeOffset}`];
}

/** The inlined bodies that took a call's place, and those within them. */
export function bodiesOf(call: Call, { inlinings }: Compilation): Set<number> {
  const bodies = new Set(inlinings.filter(({ site }) => site === call.site).map(({ id }) => id));
  for (const { id, parent } of inlinings) if (parent !== null && bodies.has(parent)) bodies.add(id);
  return bodies;
}

/** The nodes that pass the first of the tests that any node passes. */
function firstMatch(
  nodes: GraphNode[],
  tests: (false | undefined | "" | ((node: GraphNode) => boolean))[],
) {
  return tests.map((test) => (test ? nodes.filter(test) : [])).find((found) => found.length) ?? [];
}

export function resolveSelection(
  query: Route["query"],
  compilation: Compilation,
  graph: IndexedPass | undefined,
  calls: Call[] = [],
): Selection {
  const named = query.node?.split(",").map(Number) ?? [];
  const [source, offset] = query.at?.split(":").map(Number) ?? [];
  const namedCall = query.site ? calls.find(({ site }) => site === Number(query.site)) : undefined;
  const bodies = namedCall && bodiesOf(namedCall, compilation);
  const nodes = named.length
    ? named.flatMap((id) => graph?.byId.get(id) ?? [])
    : firstMatch(graph?.nodes?.filter((node) => node.live) ?? [], [
        query.site && ((node) => node.site === Number(query.site)),
        bodies && ((node) => bodies.has(node.inlining ?? 0)),
        namedCall &&
          ((node) => node.source === namedCall.source && node.offset === namedCall.offset),
        query.bytecode && ((node) => bytecodeOf(node, compilation)[0] === query.bytecode),
        query.at && ((node) => node.source === source && node.offset === offset),
        query.block && ((node) => node.block === Number(query.block)),
      ]);
  const site = nodes.length === 1 ? nodes[0]!.site : undefined;
  const point = placeOf(namedCall ?? { source, offset });
  return {
    key: PARAMETERS.flatMap((name) => (query[name] ? `${name}=${query[name]}` : [])).join(),
    nodes,
    ids: new Set([...named, ...nodes.map((node) => node.id)]),
    call: namedCall ?? calls.find((call) => call.site === site),
    places: point.length ? point : nodes.flatMap(placeOf),
    bytecodes: new Set(
      query.bytecode ? [query.bytecode] : nodes.flatMap((node) => bytecodeOf(node, compilation)),
    ),
  };
}
