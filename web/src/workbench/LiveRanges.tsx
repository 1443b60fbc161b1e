// Live ranges as bars beside the instructions, in a column for each register and stack slot.
import { useMemo } from "preact/hooks";
import type { LiveRange, Pass } from "../api/types";
import { LINE_HEIGHT, type Line } from "../components/Listing";

const COLUMN_WIDTH = 14;
const TINTS = 5;

interface Bar {
  range: LiveRange;
  column: number;
  start: number;
  end: number;
}

const isSlot = (location: string) => /stack|slot|const/.test(location);

/** Values that have no place yet share columns, as many as are live at once. */
function packUnallocated(ranges: LiveRange[]): Map<LiveRange, string> {
  const busyUntil: number[] = [];
  const byStart = ranges.toSorted((a, b) => a.intervals[0]![0] - b.intervals[0]![0]);
  return new Map(
    byStart.map((range) => {
      const free = busyUntil.findIndex((end) => end <= range.intervals[0]![0]);
      const column = free < 0 ? busyUntil.length : free;
      busyUntil[column] = range.intervals.at(-1)![1];
      return [range, `~${column}`];
    }),
  );
}

function arrange(all: LiveRange[]): { columns: string[]; bars: Bar[] } {
  const ranges = all.filter((range) => range.intervals.length);
  const packed = packUnallocated(ranges.filter((range) => range.location === null));
  const placeOf = (range: LiveRange) => range.location ?? packed.get(range)!;
  const group = (name: string) => (name[0] === "~" ? 2 : Number(isSlot(name)));
  // A register that is only ever blocked by calls gets no column.
  const columns = [...new Set(ranges.filter((range) => range.value !== null).map(placeOf))].sort(
    (a, b) => group(a) - group(b) || a.localeCompare(b, "en", { numeric: true }),
  );
  const bars = ranges.flatMap((range) => {
    const column = columns.indexOf(placeOf(range));
    return column < 0 ? [] : range.intervals.map(([start, end]) => ({ range, column, start, end }));
  });
  return { columns, bars };
}

function describe({ value, node, location }: LiveRange): string {
  if (value === null) return `${location} is taken by the instruction`;
  return `v${value}${node === null ? "" : ` (#${node})`}${location ? ` in ${location}` : ""}`;
}

export function useLiveRangeMargin(
  pass: Pass,
  isSelected: (line: Line) => boolean,
  onSelect: (line: Line) => void,
) {
  const { columns, bars } = useMemo(() => arrange(pass.liveRanges ?? []), [pass]);
  if (!columns.length) return undefined;

  function renderBar({ range, column, start, end }: Bar) {
    const line = { text: "", node: range.node };
    const look = range.value === null ? "blocked" : `tint-${range.value % TINTS}`;
    const uses = range.uses.filter((use) => use >= start && use <= end);
    return (
      <div
        class={`live-range ${look} ${isSelected(line) ? "selected" : ""}`}
        title={describe(range)}
        style={{
          left: `${4 + column * COLUMN_WIDTH}px`,
          top: `${start * LINE_HEIGHT}px`,
          height: `${(end - start) * LINE_HEIGHT}px`,
        }}
        onClick={() => range.node !== null && onSelect(line)}
      >
        {uses.map((use) => (
          <i style={{ top: `${(use - start) * LINE_HEIGHT}px` }} />
        ))}
      </div>
    );
  }
  return {
    width: 8 + columns.length * COLUMN_WIDTH,
    head: (
      <div class="register-names">
        {columns.map((name) => (
          <span>{name[0] === "~" ? "" : name.replace(/^stack[ :]*/, "s")}</span>
        ))}
      </div>
    ),
    render: (first: number, end: number) =>
      bars.filter((bar) => bar.end > first && bar.start < end).map(renderBar),
  };
}
