// The drawing options in the address, which go to the server as they are.
import { passPath, withQuery, type Query } from "../api/client";
import { route } from "../state/route";

export const currentView = () => (route.value.query.view === "nodes" ? "nodes" : "blocks");

export function drawingPath(
  at: { trace: string; compilation: number; pass: number },
  format = "svg",
  changes: Query = {},
): string {
  const { step, show, focus, depth, collapse } = route.value.query;
  const options = { view: currentView(), step, show, focus, depth: focus && depth, collapse };
  return withQuery(`${passPath(at.trace, at.compilation, at.pass)}.${format}`, {
    ...options,
    ...changes,
  });
}
