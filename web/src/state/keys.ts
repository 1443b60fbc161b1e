// Every keyboard shortcut. The help sheet is printed from this table.
import { useLayoutEffect } from "preact/hooks";

export const SHORTCUT_GROUPS = {
  Everywhere: {
    search: ["/", "Search"],
    help: ["?", "This sheet"],
    theme: ["t", "Light or dark"],
    open: ["o", "Open a file"],
    overview: ["1", "Overview"],
    graph: ["2", "Graph"],
    inlining: ["3", "Inlining"],
    calls: ["4", "Calls"],
    deopts: ["5", "Deoptimizations"],
    compare: ["6", "Compare"],
    editor: ["7", "Editor"],
  },
  Time: {
    previousPass: ["[", "Previous pass"],
    nextPass: ["]", "Next pass"],
    previousStep: [",", "One rewrite back"],
    nextStep: [".", "One rewrite on"],
    before: ["b", "Before or after the pass"],
    previousCompilation: ["{", "Previous compilation"],
    nextCompilation: ["}", "Next compilation"],
  },
  Selection: {
    nodeAbove: ["k", "Node above"],
    nodeBelow: ["j", "Node below"],
    input: ["i", "First input"],
    use: ["u", "First use"],
    nextCall: ["c", "Next call, hottest first"],
    nextChange: ["d", "Next changed node"],
    neighbourhood: ["n", "Only its neighbourhood"],
    clear: ["Escape", "Select nothing"],
  },
  Drawing: {
    view: ["v", "Blocks or nodes"],
    frameStates: ["s", "Frame states"],
    constants: ["x", "Constants as nodes"],
    types: ["y", "Types"],
    collapse: ["g", "Collapse inlined bodies"],
    fit: ["f", "Fit to the window"],
    actualSize: ["0", "Actual size"],
    zoomIn: ["+", "Zoom in"],
    zoomOut: ["-", "Zoom out"],
  },
} as const;

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
export type Shortcut = KeysOf<(typeof SHORTCUT_GROUPS)[keyof typeof SHORTCUT_GROUPS]>;

const SHORTCUTS: Record<Shortcut, readonly [string, string]> = Object.assign(
  {},
  ...Object.values(SHORTCUT_GROUPS),
);

/** For a tooltip: "Next pass (])". */
export const describeShortcut = (name: Shortcut) => `${SHORTCUTS[name][1]} (${SHORTCUTS[name][0]})`;

/** AltGr, which many layouts need for brackets, reports itself as Ctrl and Alt. */
function belongsElsewhere(event: KeyboardEvent): boolean {
  const target = event.composedPath()[0] as HTMLElement;
  const typing = target.isContentEditable || target.matches("select, input:read-write");
  const modified = event.metaKey || event.ctrlKey !== event.altKey;
  const command = modified && !(event.altKey && /^[[\]{}]$/.test(event.key));
  return typing || command || document.querySelector("dialog[open], :popover-open") !== null;
}

export function useShortcuts(actions: Partial<Record<Shortcut, () => unknown>>) {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const name = (Object.keys(actions) as Shortcut[]).find((n) => SHORTCUTS[n][0] === event.key);
      if (!name || belongsElsewhere(event)) return;
      event.preventDefault();
      actions[name]?.();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}
