// The whole drawing in a corner, with a frame for what is in view.
import { encloses, type Drawing, type Marks, type Rect } from "./shapes";
import { resetCanvas, sketch, type Projection } from "./sketch";

export const WIDEST = 92;
const TALLEST_SHARE = 0.5;
const SMALLEST_SIDE = 48;

export class Minimap {
  readonly element = document.createElement("div");
  private readonly canvas = this.element.appendChild(document.createElement("canvas"));
  private readonly frame = this.element.appendChild(document.createElement("div"));
  private projection?: Projection;

  constructor(moveTo: (x: number, y: number) => void) {
    this.element.className = "minimap";
    this.element.hidden = true;
    const follow = (event: PointerEvent) => {
      if (!event.buttons || !this.projection) return;
      this.canvas.setPointerCapture(event.pointerId);
      const { x, y, scaleX, scaleY } = this.projection;
      moveTo((event.offsetX - x) / scaleX, (event.offsetY - y) / scaleY);
    };
    this.canvas.addEventListener("pointerdown", follow);
    this.canvas.addEventListener("pointermove", follow);
  }

  /** Graphs are tall and thin, so the map stretches one that would be a sliver. */
  paint({ shapes, bounds }: Drawing, marks: Marks, roomHeight: number) {
    const scale = Math.min(WIDEST / bounds.width, (roomHeight * TALLEST_SHARE) / bounds.height);
    const width = Math.max(bounds.width * scale, SMALLEST_SIDE);
    const height = Math.max(bounds.height * scale, SMALLEST_SIDE);
    const [scaleX, scaleY] = [width / bounds.width, height / bounds.height];
    this.projection = { x: -bounds.x * scaleX, y: -bounds.y * scaleY, scaleX, scaleY };
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    sketch(resetCanvas(this.canvas, width, height), shapes, this.projection, marks);
  }

  showView(view: Rect, bounds: Rect) {
    if (!this.projection) return;
    const { x, y, scaleX, scaleY } = this.projection;
    this.element.hidden = encloses(view, bounds);
    Object.assign(this.frame.style, {
      translate: `${x + view.x * scaleX}px ${y + view.y * scaleY}px`,
      width: `${view.width * scaleX}px`,
      height: `${view.height * scaleY}px`,
    });
  }
}
