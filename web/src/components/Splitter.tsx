import type { Signal } from "@preact/signals";

interface Props {
  label: string;
  /** The share of the parent that lies before the splitter, in percent. */
  share: Signal<number>;
  orientation: "vertical" | "horizontal";
}

const [LEAST, MOST] = [15, 85];
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -3,
  ArrowUp: -3,
  ArrowRight: 3,
  ArrowDown: 3,
};

export function Splitter({ label, share, orientation }: Props) {
  const set = (percent: number) => (share.value = Math.max(LEAST, Math.min(MOST, percent)));
  function drag(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { x, y, width, height } = event.currentTarget.parentElement!.getBoundingClientRect();
    set(
      100 *
        (orientation === "vertical" ? (event.clientX - x) / width : (event.clientY - y) / height),
    );
  }
  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={Math.round(share.value)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={(event) => set(share.value + (KEY_STEPS[event.key] ?? 0))}
    />
  );
}
