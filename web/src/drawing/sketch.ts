// Paints a drawing without its text, for the minimap and for zooms at which text cannot be read.
import { heatOfFill, themed } from "./inks";
import type { Marks, Shape } from "./shapes";

/** Canvas pixels are `x + scaleX * point`, and so for y. */
export interface Projection {
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
}

const OUTLINED_FROM = 3; // pixels

/** Sizes the canvas for the screen's density, which also clears it. */
export function resetCanvas(canvas: HTMLCanvasElement, width: number, height: number) {
  canvas.width = Math.ceil(width * devicePixelRatio);
  canvas.height = Math.ceil(height * devicePixelRatio);
  const context = canvas.getContext("2d")!;
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** An edge is made of upright and level pieces, which are quickest to paint as thin boxes. */
function paintEdge(context: CanvasRenderingContext2D, points: number[], to: Projection) {
  for (let i = 0; i + 2 < points.length; i += 2) {
    const width = (points[i + 2]! - points[i]!) * to.scaleX;
    const height = (points[i + 3]! - points[i + 1]!) * to.scaleY;
    if (Math.abs(width) + Math.abs(height) < 1.5) continue;
    const [x, y] = [to.x + points[i]! * to.scaleX, to.y + points[i + 1]! * to.scaleY];
    context.fillRect(x, y, width || 0.6, height || 0.6);
  }
}

/** Calls are always painted, as they are what one looks for from afar. */
function isSpeck({ height, kind, colour }: Shape, to: Projection): boolean {
  if (kind === "edge") return height * to.scaleY < 1;
  return kind === "row" && height * to.scaleY < 0.25 && heatOfFill(colour) < 0;
}

export function sketch(
  context: CanvasRenderingContext2D,
  shapes: Shape[],
  to: Projection,
  marks: Marks,
) {
  const style = getComputedStyle(document.documentElement);
  const [border, accent] = ["--ink-border", "--accent"].map((name) => style.getPropertyValue(name));
  let current = "";
  const use = (colour: string) => colour !== current && (context.fillStyle = current = colour);
  function fill(shape: Shape, colour: string, margin: number) {
    use(colour);
    context.fillRect(
      to.x + shape.x * to.scaleX - margin,
      to.y + shape.y * to.scaleY - margin,
      shape.width * to.scaleX + 2 * margin,
      shape.height * to.scaleY + 2 * margin,
    );
  }
  for (const shape of shapes) {
    if (shape.colour === "none" || isSpeck(shape, to)) continue;
    if (shape.points) {
      use(themed(shape.colour));
      context.globalAlpha = 0.6;
      paintEdge(context, shape.points, to);
      context.globalAlpha = 1;
      continue;
    }
    const outlined = shape.kind === "block" || shape.kind === "box";
    if (outlined) fill(shape, border!, 0.5);
    const tiny = outlined && shape.height * to.scaleY < OUTLINED_FROM;
    if (!tiny) fill(shape, themed(shape.colour), outlined ? -0.5 : 0);
  }
  const colours = Object.fromEntries(
    ["added", "changed", "removed"].map((name) => [name, style.getPropertyValue(`--${name}`)]),
  );
  for (const shape of shapes) {
    const change = shape.node === undefined ? undefined : marks.changes.get(shape.node);
    if (change)
      fill({ ...shape, width: Math.min(shape.width, 3 / to.scaleX) }, colours[change]!, 0);
    if (shape.node !== undefined && marks.selected.has(shape.node)) fill(shape, accent!, 1.5);
  }
}
