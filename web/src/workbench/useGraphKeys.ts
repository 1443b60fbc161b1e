// Moves the selection from the keyboard.
import { offline } from "../api/embedded";
import type { Drawing } from "../drawing/shapes";
import { useShortcuts } from "../state/keys";
import { go, linkWith, route } from "../state/route";
import type { Bench } from "./bench";
import { select } from "./selection";

export const focusLink = ({ selection }: Bench) =>
  linkWith({ focus: [...selection.ids].slice(0, 200).join(",") });

export function useGraphKeys(bench: Bench, drawing?: Drawing) {
  const { selection, graph, changes, calls = [] } = bench;
  const [current = -1] = selection.ids;
  const drawn = () => [...(drawing?.nodes.keys() ?? [])];
  const selectNode = (node?: number) => node !== undefined && select({ node });
  /** The one after the current node, round and round. */
  const selectNext = (ids: number[]) => selectNode(ids[(ids.indexOf(current) + 1) % ids.length]);
  const selectFirstDrawn = (ids: number[] = []) =>
    selectNode(ids.find((id) => drawing?.nodes.has(id)));

  function nextCall() {
    const at = calls.findIndex((call) => call.site === selection.call?.site);
    select({ site: calls[(at + 1) % calls.length]?.site });
  }
  useShortcuts({
    nodeBelow: () => selectNext(drawn()),
    nodeAbove: () => selectNext(drawn().reverse()),
    input: () => selectFirstDrawn(graph?.inputs.get(current)?.map((edge) => edge.source)),
    use: () => selectFirstDrawn(graph?.uses.get(current)?.map((edge) => edge.target)),
    nextChange: () => selectNext(drawn().filter((id) => changes.has(id))),
    nextCall,
    neighbourhood: () =>
      offline || go(route.value.query.focus ? linkWith({ focus: undefined }) : focusLink(bench)),
    clear: () => select({}),
  });
}
