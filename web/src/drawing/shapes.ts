// Indexes the server's SVG without building its elements: only those in view are ever built.
// server/render/cgraph.h lists the ids and classes.

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type ShapeKind = "loop" | "block" | "caption" | "row" | "box" | "edge";

export interface Shape extends Rect {
  /** "n12", "B3" or, for an edge, "n12 n15". */
  name: string;
  kind: ShapeKind;
  /** Of a row or box. */
  node?: number;
  inlining?: number;
  collapsed: boolean;
  /** The fill or, of an edge, the stroke. */
  colour: string;
  /** Of an edge: x, y, x, y, ... */
  points?: number[];
  markup: string;
}

export interface Drawing {
  /** In painting order. */
  shapes: Shape[];
  nodes: Map<number, Shape>;
  bounds: Rect;
}

const SHAPE =
  /^<g[^>]* class="(node|edge) ([^"]*)"><title>([^<]*)<\/title><path fill="([^"]*)" stroke="([^"]*)"[^>]* d="M([^"Z]*).*/gm;

function boundsOf(points: number[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < points.length; i += 2) {
    left = Math.min(left, points[i]!);
    right = Math.max(right, points[i]!);
    top = Math.min(top, points[i + 1]!);
    bottom = Math.max(bottom, points[i + 1]!);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export const enclosing = (rects: Rect[]) =>
  boundsOf(rects.flatMap(({ x, y, width, height }) => [x, y, x + width, y + height]));

function readShape(match: RegExpExecArray): Shape {
  const [markup, type, classes = "", title = "", fill = "", stroke = "", outline = ""] = match;
  const [kind, body, collapsed] = classes.split(" ");
  const edge = type === "edge";
  const points = outline.split(/[ ,CL]/).map(Number);
  const { x, y, width, height } = boundsOf(points);
  return {
    x,
    y,
    width,
    height,
    name: edge ? title.replace("-&gt;", " ") : title,
    kind: edge ? "edge" : (kind as ShapeKind),
    node: !edge && title[0] === "n" ? Number(title.slice(1)) : undefined,
    inlining: body ? Number(body.slice("in".length)) : undefined,
    collapsed: collapsed !== undefined,
    colour: edge ? stroke : fill,
    points: edge ? points : undefined,
    markup,
  };
}

/** The page has a legend of its own, so the drawing's is left out. */
export function parseDrawing(svg: string): Drawing {
  const shapes: Shape[] = [];
  const nodes = new Map<number, Shape>();
  for (const match of svg.matchAll(SHAPE)) {
    if (match[2] === "legend") continue;
    const shape = readShape(match);
    shapes.push(shape);
    if (shape.node !== undefined) nodes.set(shape.node, shape);
  }
  const bounds = shapes.length ? enclosing(shapes) : { x: 0, y: 0, width: 1, height: 1 };
  return { shapes, nodes, bounds };
}

export const overlaps = (a: Rect, b: Rect) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

export const encloses = (outer: Rect, inner: Rect) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

export const grown = ({ x, y, width, height }: Rect, margin: number): Rect => ({
  x: x - margin,
  y: y - margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
});

export type Change = "added" | "changed" | "removed";

/** What the page adds to a drawing, by node id. */
export interface Marks {
  selected: ReadonlySet<number>;
  related: ReadonlySet<number>;
  changes: ReadonlyMap<number, Change>;
}
