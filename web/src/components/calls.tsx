// How a call site is shown, wherever it appears.
import type { Call } from "../api/types";
import { heatClass } from "../drawing/inks";
import * as format from "../format";
import type { Column } from "./Table";

export const Frequency = ({ value }: { value: number | null }) => (
  <span class={`chip ${heatClass(value)}`}>{format.frequency(value)}</span>
);

/** Verdicts that leave nothing to be done about the call. */
const HARMLESS = ["builtin", "never-executed", "unreachable", "unknown"];
export const isGone = (call: Call) => call.inlined || call.reason === "reduced";
export const isRefused = (call: Call) => !isGone(call) && !HARMLESS.includes(call.reason);

export function Verdict({ call }: { call: Call }) {
  const tone = isGone(call) ? "good" : isRefused(call) ? "bad" : "plain";
  return (
    <span class={`tag ${tone}`} title={call.explanation}>
      {format.verdict(call)}
    </span>
  );
}

export const Measured = ({ call }: { call: Call }) =>
  call.measuredFrequency === null ? null : (
    <>
      {call.misleading && <span class="tag bad">estimate misleads</span>}{" "}
      <Frequency value={call.measuredFrequency} />
    </>
  );

/** Lines break after a dot or a bar, and within a word only if it is longer than a line. */
const Callee = ({ call }: { call: Call }) => (
  <code class="callee">
    {format
      .callee(call)
      .split(/(?<=\.|\| )/)
      .map((part) => [part.replace(" |", "\u00a0|"), <wbr />])}
  </code>
);

export const CALL_COLUMNS = {
  callee: { title: "Callee", cell: (call) => <Callee call={call} /> },
  calleeAndPlace: {
    title: "Callee",
    cell: (call) => (
      <>
        <Callee call={call} />
        <br />
        <span class="place">{format.place(call)}</span>
      </>
    ),
  },
  frequency: {
    title: "Frequency",
    cell: (call) => <Frequency value={call.frequency} />,
    amount: (call) => call.frequency,
  },
  measured: {
    title: "Measured",
    cell: (call) => <Measured call={call} />,
    amount: (call) => call.measuredFrequency,
  },
  verdict: { title: "Verdict", cell: (call) => <Verdict call={call} /> },
  path: {
    title: "Called from",
    cell: (call) => (
      <>
        <code>{format.inliningPath(call)}</code>
        <br />
        <span class="place">{format.place(call)}</span>
      </>
    ),
  },
  caller: {
    title: "In",
    cell: (call) => (
      <>
        <code>{call.caller ?? call.function}</code>
        <br />
        <span class="place">{format.place(call)}</span>
      </>
    ),
  },
  advice: {
    title: "Why, or what would help",
    wide: true,
    cell: (call) => call.remedy ?? call.explanation,
  },
  why: {
    title: "Why",
    wide: true,
    cell: (call) => (
      <>
        {call.explanation} {call.remedy && <em>{call.remedy}</em>}
      </>
    ),
  },
} satisfies Record<string, Column<Call>>;

/** Measurements get a column only where there are some. */
export function callColumns(
  calls: Call[],
  ...names: (keyof typeof CALL_COLUMNS)[]
): Column<Call>[] {
  const measured = calls.some((call) => call.measuredFrequency !== null);
  return names.filter((name) => measured || name !== "measured").map((name) => CALL_COLUMNS[name]);
}

export function CallCard({ call }: { call: Call }) {
  return (
    <div class="call-card">
      <p>
        <code>{format.callee(call)}</code> <Frequency value={call.frequency} />{" "}
        <Verdict call={call} />
      </p>
      <p>
        {call.explanation} {call.remedy && <em>{call.remedy}</em>}
      </p>
      <dl class="facts">
        <dt>From</dt>
        <dd>
          <code>{format.inliningPath(call)}</code> <span class="place">{format.place(call)}</span>
        </dd>
        {call.arithmetic && [<dt>Estimate</dt>, <dd>{call.arithmetic}</dd>]}
        {call.measuredFrequency !== null && [
          <dt>Measured</dt>,
          <dd>
            <Measured call={call} />
          </dd>,
        ]}
        {call.targetDetails.length > 0 && <dt>Targets</dt>}
        {call.targetDetails.map(({ name, size, share }) => (
          <dd>
            <code>{name || "(anonymous)"}</code>
            {size !== null && `, ${format.count(size, "byte")}`}
            {share !== null && `, ${format.number(share * 100)}% of calls`}
          </dd>
        ))}
      </dl>
    </div>
  );
}
