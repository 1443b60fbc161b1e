import { HEAT_STEPS, heatClass } from "./inks";

const stepName = (bound: number, step: number) => ["0", ">0"][step] ?? `≥${bound}`;

export function HeatLegend() {
  return (
    <span class="heat-legend" title="How often a call runs each time the compiled function does">
      calls per invocation
      <span>
        {HEAT_STEPS.map((bound, step) => (
          <span class={heatClass(bound)}>{stepName(bound, step)}</span>
        ))}
      </span>
    </span>
  );
}

export function Legend({ view }: { view: string }) {
  return (
    <div class="legend">
      <HeatLegend />
      {view === "nodes" &&
        ["control", "effect", "value"].map((kind) => (
          <span class={`edge-key ${kind}`}>{kind}</span>
        ))}
      <span class="loop-key">loop</span>
      <span class="body-key">inlined</span>
    </div>
  );
}
