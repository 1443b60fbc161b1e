// A pass's drawing, with its zoom buttons, legend and tooltips.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer } from "../api/useAnswer";
import { IconButton } from "../components/Icon";
import { Problem } from "../components/Answered";
import { describeShortcut, useShortcuts } from "../state/keys";
import { theme } from "../state/preferences";
import type { Drawing, Marks, Shape } from "./shapes";
import { Surface } from "./Surface";

interface Props {
  drawing: Answer<Drawing>;
  /** Drawings of the same family have the same node ids. */
  family: string;
  marks: Marks;
  /** When this changes, the selection is brought into view. */
  selectionKey: string;
  describe: (node: number) => string | undefined;
  onSelect: (node: number | undefined) => void;
  onFocus?: (node: number) => void;
  onToggleBody?: (inlining: number) => void;
}

const ZOOM_STEP = 1.4;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-120, 0],
  ArrowRight: [120, 0],
  ArrowUp: [0, -120],
  ArrowDown: [0, 120],
  PageUp: [0, -600],
  PageDown: [0, 600],
};

/** The node named by a "#12" under the pointer. */
function referenceAt(event: MouseEvent): number | undefined {
  const text = event.target;
  if (!(text instanceof SVGTextElement)) return undefined;
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    text.getScreenCTM()!.inverse(),
  );
  const at = text.getCharNumAtPosition(
    Object.assign(text.ownerSVGElement!.createSVGPoint(), { x: point.x, y: point.y }),
  );
  for (const match of text.textContent.matchAll(/#(\d+)/g))
    if (at >= match.index && at < match.index + match[0].length) return Number(match[1]);
  return undefined;
}

const isBodyTab = (event: MouseEvent, shape: Shape) =>
  shape.collapsed ||
  (event.target instanceof SVGTextElement && event.target.textContent.includes("▾"));

function useSurface({ drawing, family, marks, selectionKey }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const surface = useRef<Surface>(null);
  const shown = useRef({ family: "", revealed: "" });
  useLayoutEffect(() => {
    surface.current = new Surface(host.current!);
    return () => surface.current?.destroy();
  }, []);
  useLayoutEffect(() => surface.current?.setMarks(marks), [marks]);
  useLayoutEffect(() => surface.current?.repaint(), [theme.value]);
  useLayoutEffect(() => {
    if (!drawing.data) return;
    surface.current?.setDrawing(drawing.data, shown.current.family === family);
    shown.current.family = family;
    // A task queued from a frame runs once that frame is painted.
    requestAnimationFrame(() => setTimeout(() => performance.mark("graph-drawn")));
  }, [drawing.data]);
  useLayoutEffect(() => {
    if (!drawing.data || shown.current.revealed === selectionKey) return;
    if (selectionKey && !marks.selected.size) return;
    shown.current.revealed = selectionKey;
    surface.current?.reveal();
  });
  return { host, surface };
}

export function GraphView(props: Props) {
  const { drawing, marks, onSelect } = props;
  const { host, surface } = useSurface(props);
  const [hovered, setHovered] = useState<number>();
  const zooms = {
    zoomOut: () => surface.current?.zoomBy(1 / ZOOM_STEP),
    zoomIn: () => surface.current?.zoomBy(ZOOM_STEP),
    fit: () => surface.current?.fit(),
    actualSize: () => surface.current?.actualSize(),
  };
  useShortcuts(zooms);

  function onClick(event: MouseEvent) {
    if (!(event.target as Element).closest(".stage")) return;
    const shape = surface.current?.shapeAt(event);
    if (shape?.inlining && isBodyTab(event, shape)) return props.onToggleBody?.(shape.inlining);
    const follows = shape && marks.selected.has(shape.node!) && event.detail === 1;
    onSelect((follows ? referenceAt(event) : undefined) ?? shape?.node);
  }
  function onDoubleClick(event: MouseEvent) {
    const node = surface.current?.shapeAt(event)?.node;
    if (node !== undefined) props.onFocus?.(node);
  }
  function onKeyDown(event: KeyboardEvent) {
    const distance = ARROWS[event.key];
    if (!distance || event.altKey || event.metaKey) return;
    event.preventDefault();
    surface.current?.panBy(...distance);
  }

  const description = hovered === undefined ? undefined : props.describe(hovered);
  return (
    <div class="graph" aria-busy={!drawing.data && !drawing.error}>
      <div
        ref={host}
        class="surface"
        role="application"
        aria-label="Graph. The arrow keys pan; J and K select nodes."
        tabIndex={0}
        onClick={onClick}
        onDblClick={onDoubleClick}
        onKeyDown={onKeyDown}
        onPointerMove={(event) => {
          if (!event.buttons)
            setHovered(referenceAt(event) ?? surface.current?.shapeAt(event)?.node);
        }}
        onPointerLeave={() => setHovered(undefined)}
      />
      <div class="zoom-buttons">
        {(["zoomOut", "zoomIn", "fit"] as const).map((name) => (
          <IconButton icon={name} label={describeShortcut(name)} onClick={zooms[name]} />
        ))}
      </div>
      {description && <p class="hover-note">{description}</p>}
      {drawing.data?.nodes.size === 0 && <p class="graph-note">The graph has no nodes yet.</p>}
      {drawing.error && <Problem text={drawing.error} />}
    </div>
  );
}
