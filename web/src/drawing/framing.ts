// Chooses what part of a drawing to look at.
import { zoomIdentity, type ZoomTransform } from "d3-zoom";
import { heatOfFill } from "./inks";
import { WIDEST as MINIMAP_WIDTH } from "./Minimap";
import { overlaps, type Drawing, type Rect, type Shape } from "./shapes";

export interface Size {
  width: number;
  height: number;
}

const MARGIN = 28;
export const READABLE_ZOOM = 0.75;

/** The part of the drawing that a window of this size shows. */
export const viewOf = ({ x, y, k }: ZoomTransform, { width, height }: Size): Rect => ({
  x: -x / k,
  y: -y / k,
  width: width / k,
  height: height / k,
});

export const fittingZoom = (rect: Rect, room: Size) =>
  Math.min(1, (room.width - 2 * MARGIN) / rect.width, (room.height - 2 * MARGIN) / rect.height);

/** Where the window starts on one axis: around the target, but with no needless empty space. */
function windowStart(room: number, target: [number, number], whole: [number, number]): number {
  const [start, length] = whole;
  if (length + 2 * MARGIN <= room) return start - (room - length) / 2;
  const centred = Math.min(target[0] - (room - target[1]) / 2, target[0] - MARGIN);
  return Math.max(start - MARGIN, Math.min(centred, start + length + MARGIN - room));
}

export function centredOn(target: Rect, zoom: number, bounds: Rect, room: Size): ZoomTransform {
  const x = windowStart(room.width / zoom, [target.x, target.width], [bounds.x, bounds.width]);
  const y = windowStart(room.height / zoom, [target.y, target.height], [bounds.y, bounds.height]);
  return zoomIdentity.scale(zoom).translate(-Math.round(x), -Math.round(y));
}

/** The hottest call, or else the top of the last loop, which is an inner one, or else the start. */
function whatMatters({ shapes, nodes, bounds }: Drawing): Rect {
  let hottest: Shape | undefined;
  for (const shape of nodes.values())
    if (heatOfFill(shape.colour) > (hottest ? heatOfFill(hottest.colour) : 2)) hottest = shape;
  const loop = shapes.findLast((shape) => shape.kind === "loop");
  return hottest ?? (loop ? { ...loop, width: 0 } : { ...bounds, width: 0, height: 0 });
}

/** All of the drawing if that can be read, and otherwise the part that matters most. */
export function firstLook(drawing: Drawing, selected: Shape | undefined, room: Size) {
  const { bounds } = drawing;
  const fitting = fittingZoom(bounds, room);
  if (fitting >= READABLE_ZOOM) return centredOn(bounds, fitting, bounds, room);
  const clear = { ...room, width: room.width - MINIMAP_WIDTH };
  const zoom = Math.max(fittingZoom({ ...bounds, height: 1 }, clear), 0.85);
  return centredOn(selected ?? whatMatters(drawing), zoom, bounds, clear);
}

/** The node that is to keep its place: a selected one in view, or the one nearest the middle. */
export function chooseAnchor(
  before: Drawing,
  after: Drawing,
  view: Rect,
  selected: Iterable<number>,
) {
  const survivors = [...before.nodes.values()].filter((shape) => after.nodes.has(shape.node!));
  const chosen = new Set(selected);
  const distance = (shape: Shape) =>
    chosen.has(shape.node!) && overlaps(shape, view)
      ? 0
      : 1 +
        Math.hypot(
          shape.x + shape.width / 2 - (view.x + view.width / 2),
          shape.y - (view.y + view.height / 2),
        );
  let nearest: Shape | undefined;
  for (const shape of survivors)
    if (!nearest || distance(shape) < distance(nearest)) nearest = shape;
  return nearest && { before: nearest, after: after.nodes.get(nearest.node!)! };
}
