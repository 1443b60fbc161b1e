// Steps through a pass one rewrite at a time.
import { IconButton } from "../components/Icon";
import * as format from "../format";
import { describeShortcut, useShortcuts } from "../state/keys";
import { go, linkWith } from "../state/route";
import type { Bench } from "./bench";
import { selectLink } from "./selection";

function Caption({ bench: { step, steps, pass } }: { bench: Bench }) {
  if (step === undefined) {
    const hint =
      pass.steps > 1
        ? `Step through its ${format.count(pass.steps, "rewrite")}.`
        : "Press B for the graph before it.";
    return <>After the pass. {pass.steps > 0 && hint}</>;
  }
  if (step === 0) return <>Before the pass. Marked: what it will change or remove.</>;
  const { rule, help, node } = steps?.[step - 1] ?? {};
  return (
    <>
      <strong>{rule ?? "Rewrite"}</strong>{" "}
      {node != null && <a href={selectLink({ node })}>#{node}</a>} {help}
    </>
  );
}

export function Stepper({ bench }: { bench: Bench }) {
  // The place after the last rewrite stands for the pass as a whole.
  const whole = bench.pass.steps + 1;
  const at = Math.min(bench.step ?? whole, whole);
  const moveTo = (step: number, replace = false) =>
    go(linkWith({ step: step >= whole ? undefined : Math.max(step, 0) }), replace);
  const actions = {
    previousStep: () => moveTo(at - 1),
    nextStep: () => moveTo(at === whole ? 1 : at + 1),
    before: () => moveTo(at === 0 ? whole : 0),
  };
  useShortcuts(actions);
  const idle = bench.pass.steps === 0;
  return (
    <div class="stepper">
      <IconButton
        icon="previous"
        label={describeShortcut("previousStep")}
        disabled={idle || at === 0}
        onClick={actions.previousStep}
      />
      <input
        type="range"
        aria-label="Rewrite"
        max={whole}
        value={at}
        disabled={idle}
        onInput={(event) => moveTo(event.currentTarget.valueAsNumber, at !== whole)}
      />
      <IconButton
        icon="next"
        label={describeShortcut("nextStep")}
        disabled={idle}
        onClick={actions.nextStep}
      />
      <span class="position">
        {Math.min(at, bench.pass.steps)}/{bench.pass.steps}
      </span>
      <p aria-live="polite">
        <Caption bench={bench} />
      </p>
    </div>
  );
}
