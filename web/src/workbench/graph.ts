// A pass's answer, indexed for walking along its edges.
import { passPath, withQuery } from "../api/client";
import type { CompilationSummary, Edge, GraphNode, Pass, PassSummary } from "../api/types";
import { useAnswer } from "../api/useAnswer";

export interface IndexedPass extends Pass {
  byId: Map<number, GraphNode>;
  inputs: Map<number, Edge[]>;
  uses: Map<number, Edge[]>;
}

export function parsePass(text: string): IndexedPass {
  const pass: Pass = JSON.parse(text);
  const byId = new Map(pass.nodes?.map((node) => [node.id, node]));
  const edges = pass.edges ?? [];
  const liveEdges = edges.filter((edge) => byId.get(edge.target)?.live);
  return {
    ...pass,
    byId,
    inputs: Map.groupBy(edges, (edge) => edge.target),
    uses: Map.groupBy(liveEdges, (edge) => edge.source),
  };
}

export function usePass(
  trace: string,
  compilation: number,
  pass?: number,
  step?: number,
  now = true,
) {
  const path = pass === undefined ? null : withQuery(passPath(trace, compilation, pass), { step });
  return useAnswer(path, parsePass, now);
}

export const hasGraph = ({ kind }: PassSummary) => kind === "graph" || kind === "schedule";

/** Turboshaft numbers its nodes afresh in each pass. */
export const renumbers = ({ name }: PassSummary) => name.includes("Turboshaft");

export const inliningPass = ({ passes }: CompilationSummary) =>
  passes.find((pass) => /inlin/i.test(pass.name))?.index ?? 0;

export const describeNode = (node: GraphNode) =>
  `#${node.id} ${node.label}${node.type ? ` : ${node.type}` : ""}`;
