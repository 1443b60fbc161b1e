// A list of code lines of any length. Only the lines in view are built.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export const LINE_HEIGHT = 20;
const SPARE_LINES = 12;

export interface Line {
  heading?: boolean;
  gutter?: string | number | null;
  text: string;
  note?: string | null;
  /** The node that the line belongs to. */
  node?: number | null;
}

interface Props<L extends Line> {
  label: string;
  lines: L[];
  isSelected: (line: L) => boolean;
  onSelect: (line: L) => void;
  /** Draws something beside the lines from `first` up to `end`, in a margin of this width. */
  margin?: {
    width: number;
    head: ComponentChildren;
    render: (first: number, end: number) => ComponentChildren;
  };
}

function useLinesInView(count: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const first = Math.max(0, Math.floor(top / LINE_HEIGHT) - SPARE_LINES);
  const end = Math.min(count, first + Math.ceil(innerHeight / LINE_HEIGHT) + 2 * SPARE_LINES);
  return { scroller, first, end, onScroll: () => setTop(scroller.current!.scrollTop) };
}

export function Listing<L extends Line>({ label, lines, isSelected, onSelect, margin }: Props<L>) {
  const { scroller, first, end, onScroll } = useLinesInView(lines.length);
  const firstSelected = lines.findIndex(isSelected);
  useLayoutEffect(() => {
    const { scrollTop, clientHeight } = scroller.current!;
    const inView = lines.slice(
      scrollTop / LINE_HEIGHT + 1,
      (scrollTop + clientHeight) / LINE_HEIGHT,
    );
    if (firstSelected < 0 || inView.some(isSelected)) return;
    scroller.current!.scrollTop = firstSelected * LINE_HEIGHT - clientHeight / 3;
    onScroll();
  }, [firstSelected, lines]);
  return (
    <div
      ref={scroller}
      class="listing"
      role="group"
      aria-label={label}
      tabIndex={0}
      onScroll={onScroll}
    >
      {margin?.head}
      <div
        class="lines"
        style={{
          height: `${lines.length * LINE_HEIGHT}px`,
          paddingTop: `${first * LINE_HEIGHT}px`,
          paddingLeft: `${margin?.width ?? 0}px`,
        }}
      >
        {margin?.render(first, end)}
        {lines.slice(first, end).map((line, i) =>
          line.heading ? (
            <div key={first + i} class="line heading">
              {line.text}
            </div>
          ) : (
            <button
              key={first + i}
              class="line"
              aria-pressed={isSelected(line)}
              onClick={() => onSelect(line)}
            >
              <span class="gutter">{line.gutter}</span>
              {line.text}
              {line.note && <span class="note">{line.note}</span>}
            </button>
          ),
        )}
      </div>
    </div>
  );
}
