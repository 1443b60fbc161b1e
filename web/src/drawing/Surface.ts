// A drawing to pan and zoom. Near, it shows the SVG elements that are in view; far, a sketch.
import { select } from "d3-selection";
import { zoom, zoomIdentity, type ZoomTransform } from "d3-zoom";
import { DetailLayer } from "./DetailLayer";
import { READABLE_ZOOM, centredOn, chooseAnchor, firstLook, fittingZoom, viewOf } from "./framing";
import { Minimap } from "./Minimap";
import { encloses, enclosing, grown, overlaps } from "./shapes";
import type { Drawing, Marks, Shape } from "./shapes";
import { resetCanvas, sketch } from "./sketch";

const ALWAYS_IN_DETAIL = 300; // shapes
const DETAIL_FROM_ZOOM = 0.35;
const PREPARED_MARGIN = 200; // pixels around the window
const CLOSEST_ZOOM = 3;

export class Surface {
  private drawing?: Drawing;
  private marks: Marks = { selected: new Set(), related: new Set(), changes: new Map() };
  private transform = zoomIdentity;
  private room = { width: 1, height: 1 };
  /** The transform for which the sheet is painted. */
  private prepared?: ZoomTransform;
  private frame = 0;
  private minimapTimer = 0;

  private readonly stage = document.createElement("div");
  /** A little larger than the window, so that a short pan only slides it. */
  private readonly sheet = this.stage.appendChild(document.createElement("div"));
  private readonly canvas = document.createElement("canvas");
  private readonly detail = new DetailLayer(this.marks);
  private readonly minimap = new Minimap((x, y) =>
    this.zoomer.translateTo(select(this.stage), x, y),
  );
  private readonly zoomer = zoom<HTMLDivElement, unknown>().clickDistance(4);
  private readonly resizes = new ResizeObserver(() => this.resize());

  constructor(host: HTMLElement) {
    this.stage.className = "stage";
    this.sheet.className = "sheet";
    this.sheet.style.inset = `${-PREPARED_MARGIN}px`;
    this.sheet.append(this.canvas, this.detail.element);
    host.append(this.stage, this.minimap.element);
    this.zoomer.on("zoom", ({ transform }) => {
      this.transform = transform;
      this.frame ||= requestAnimationFrame(() => this.paint());
    });
    select(this.stage).call(this.zoomer).on("dblclick.zoom", null);
    this.stage.addEventListener("wheel", (event) => this.scroll(event), { capture: true });
    this.room = { width: host.clientWidth, height: host.clientHeight };
    this.resizes.observe(this.stage);
  }

  destroy() {
    this.resizes.disconnect();
    cancelAnimationFrame(this.frame);
    clearTimeout(this.minimapTimer);
  }

  /** With `related`, the drawing is of the same nodes as the last, and they keep their places. */
  setDrawing(drawing: Drawing, related: boolean) {
    const [before, view] = [this.drawing, this.view()];
    const anchor = related && before && chooseAnchor(before, drawing, view, this.marks.selected);
    this.drawing = drawing;
    this.prepared = undefined;
    this.limitZoom();
    const sameView = anchor && anchor.before.kind === anchor.after.kind;
    if (sameView && overlaps(anchor.before, view)) {
      const shift = { x: anchor.before.x - anchor.after.x, y: anchor.before.y - anchor.after.y };
      this.jumpTo(this.transform.translate(shift.x, shift.y));
      this.glideFrom(before, shift);
    } else {
      const target = this.selectedShapes()[0] ?? (anchor ? anchor.after : undefined);
      this.jumpTo(firstLook(drawing, target, this.room));
    }
    this.repaintMinimap();
  }

  setMarks(marks: Marks) {
    this.marks = marks;
    this.detail.setMarks(marks);
    this.repaint();
  }

  repaint() {
    this.prepared = undefined;
    this.frame ||= requestAnimationFrame(() => this.paint());
    this.repaintMinimap();
  }

  /** Brings the selection into view, unless some of it can be read already. */
  reveal() {
    const shapes = this.selectedShapes();
    if (!this.drawing || !shapes.length) return;
    const readable = this.transform.k >= DETAIL_FROM_ZOOM;
    const inView = (shape: Shape) => encloses(this.view(), { ...shape, width: shape.width / 2 });
    if (readable && shapes.some(inView)) return;
    const [all, k] = [enclosing(shapes), Math.max(this.transform.k, READABLE_ZOOM)];
    const target = fittingZoom(all, this.room) >= Math.min(k, 1) ? all : shapes[0]!;
    this.jumpTo(centredOn(target, k, this.drawing.bounds, this.room));
  }

  fit() {
    const bounds = this.drawing?.bounds;
    if (bounds) this.jumpTo(centredOn(bounds, fittingZoom(bounds, this.room), bounds, this.room));
  }

  zoomBy(factor: number) {
    this.zoomer.scaleBy(select(this.stage), factor);
  }

  actualSize() {
    this.zoomer.scaleTo(select(this.stage), 1);
  }

  panBy(x: number, y: number) {
    this.zoomer.translateBy(select(this.stage), -x / this.transform.k, -y / this.transform.k);
  }

  /** The node under the pointer. */
  shapeAt(event: MouseEvent): Shape | undefined {
    const corner = this.stage.getBoundingClientRect();
    const [x, y] = this.transform.invert([event.clientX - corner.x, event.clientY - corner.y]);
    const point = { x, y, width: 0, height: 0 };
    return this.drawing?.shapes.find((shape) => shape.node !== undefined && overlaps(shape, point));
  }

  private view() {
    return viewOf(this.transform, this.room);
  }

  private selectedShapes(): Shape[] {
    const shapes = [...this.marks.selected].flatMap((id) => this.drawing?.nodes.get(id) ?? []);
    return shapes.sort((a, b) => a.y - b.y);
  }

  /** The wheel scrolls, as graphs are long. With Ctrl, which a pinch also reports, it zooms. */
  private scroll(event: WheelEvent) {
    event.preventDefault();
    event.stopImmediatePropagation();
    const unit = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30;
    const [x, y] = [event.deltaX * unit, event.deltaY * unit];
    if (!event.ctrlKey && !event.metaKey)
      return this.panBy(event.shiftKey ? x || y : x, event.shiftKey ? 0 : y);
    const corner = this.stage.getBoundingClientRect();
    const factor = 2 ** (-Math.max(-30, Math.min(30, y)) / 80);
    this.zoomer.scaleBy(select(this.stage), factor, [
      event.clientX - corner.x,
      event.clientY - corner.y,
    ]);
  }

  private jumpTo(transform: ZoomTransform) {
    this.zoomer.transform(select(this.stage), transform);
    this.paint();
  }

  private glideFrom(before: Drawing, shift: { x: number; y: number }) {
    const near = grown(this.view(), this.room.height);
    Object.assign(near, { x: near.x + shift.x, y: near.y + shift.y });
    const shapes = before.shapes.filter((shape) => !shape.points && overlaps(shape, near));
    const old = new Map(shapes.map((shape) => [shape.name, shape]));
    this.detail.glide((shape) => {
      const was = old.get(shape.name);
      return was && [was.x - shift.x - shape.x, was.y - shift.y - shape.y];
    });
  }

  /** The drawing cannot be lost: its edge stops at the middle of the window. */
  private limitZoom() {
    if (!this.drawing) return;
    const { bounds } = this.drawing;
    const middle: [number, number] = [this.room.width / 2, this.room.height / 2];
    this.zoomer
      .scaleExtent([Math.min(fittingZoom(bounds, this.room), DETAIL_FROM_ZOOM), CLOSEST_ZOOM])
      .extent([middle, middle])
      .translateExtent([
        [bounds.x - middle[0], bounds.y - middle[1] / 2],
        [bounds.x + bounds.width + middle[0], bounds.y + bounds.height + middle[1] / 2],
      ]);
  }

  private resize() {
    const { clientWidth: width, clientHeight: height } = this.stage;
    if (width === this.room.width && height === this.room.height) return;
    this.room = { width, height };
    this.limitZoom();
    this.repaint();
  }

  /** The map can wait until the drawing itself is on the screen. */
  private repaintMinimap() {
    clearTimeout(this.minimapTimer);
    this.minimapTimer = setTimeout(() => {
      if (!this.drawing) return;
      this.minimap.paint(this.drawing, this.marks, this.room.height);
      this.minimap.showView(this.view(), this.drawing.bounds);
    }, 60);
  }

  private paint() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    if (!this.drawing) return;
    const { x, y, k } = this.transform;
    const slid = (from: ZoomTransform) => Math.max(Math.abs(x - from.x), Math.abs(y - from.y));
    if (this.prepared?.k !== k || slid(this.prepared) > PREPARED_MARGIN) {
      this.prepared = this.transform;
      this.paintSheet(this.drawing.shapes);
    }
    const [slideX, slideY] = [x - this.prepared.x, y - this.prepared.y].map(Math.round);
    this.sheet.style.translate = `${slideX}px ${slideY}px`;
    this.minimap.showView(this.view(), this.drawing.bounds);
  }

  private paintSheet(shapes: Shape[]) {
    const { k } = this.transform;
    const [x, y] = [this.transform.x + PREPARED_MARGIN, this.transform.y + PREPARED_MARGIN];
    const area = grown(this.view(), PREPARED_MARGIN / k);
    const small = shapes.length <= ALWAYS_IN_DETAIL;
    const shown = small ? shapes : shapes.filter((shape) => overlaps(shape, area));
    const inDetail = small || k >= DETAIL_FROM_ZOOM;
    this.canvas.hidden = inDetail;
    this.detail.show(inDetail ? shown : []);
    this.detail.setTransform(`translate(${x} ${y}) scale(${k})`);
    if (inDetail) return;
    const context = resetCanvas(this.canvas, area.width * k, area.height * k);
    sketch(context, shown, { x, y, scaleX: k, scaleY: k }, this.marks);
  }
}
