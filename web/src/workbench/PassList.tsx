import { useEffect, useRef } from "preact/hooks";
import type { PassFacts } from "../api/types";
import * as format from "../format";
import { useShortcuts } from "../state/keys";
import { goToPass, momentLink, type Bench } from "./bench";
import { hasGraph } from "./graph";

const LISTINGS: Record<string, string> = {
  sequence: "instructions",
  code: "machine code",
  text: "text",
};

export const didNothing = (pass: PassFacts) =>
  pass.kind === "graph" && !pass.added && !pass.removed && !pass.changed;

/** A long name may break before a capital. */
const breakable = (name: string) =>
  name.split(/(?<=[a-z])(?=[A-Z])/).map((word) => [word, <wbr />]);

function ChangeCounts({
  added,
  changed,
  removed,
}: Pick<PassFacts, "added" | "changed" | "removed">) {
  return (
    <span class="change-counts">
      {!!added && (
        <span class="added" title="Nodes added">
          +{added}
        </span>
      )}
      {!!changed && (
        <span class="changed" title="Nodes changed">
          Δ{changed}
        </span>
      )}
      {!!removed && (
        <span class="removed" title="Nodes removed">
          −{removed}
        </span>
      )}
    </span>
  );
}

export function PassList({ bench }: { bench: Bench }) {
  const list = useRef<HTMLOListElement>(null);
  const current = bench.pass.index;
  useEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current]);
  useShortcuts({
    previousPass: () => goToPass(bench, current - 1),
    nextPass: () => goToPass(bench, current + 1),
  });
  function onClick(event: MouseEvent, index: number) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goToPass(bench, index);
  }
  return (
    <ol ref={list} class="pass-list">
      {bench.compilation.passes.map((pass) => (
        <li>
          <a
            href={momentLink(bench, pass.index)}
            class={didNothing(pass) ? "idle" : undefined}
            aria-current={pass.index === current || undefined}
            title={[pass.name, pass.help].filter(Boolean).join(": ")}
            onClick={(event) => onClick(event, pass.index)}
          >
            <span>
              <span class="name">{breakable(format.passName(pass.name))}</span>
              {pass.milliseconds !== null && format.duration(pass.milliseconds)}
            </span>
            <span>
              {hasGraph(pass) ? format.count(pass.nodes ?? 0, "node") : LISTINGS[pass.kind]}
              {didNothing(pass) ? (
                <span>no change</span>
              ) : (
                hasGraph(pass) && <ChangeCounts {...pass} />
              )}
            </span>
          </a>
        </li>
      ))}
    </ol>
  );
}
