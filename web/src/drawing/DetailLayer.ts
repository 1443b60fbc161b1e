// Shows the part of a drawing that is in view, as the server's own SVG elements.
import type { Change, Marks, Shape, ShapeKind } from "./shapes";

const SVG = "http://www.w3.org/2000/svg";
const LAYER_OF: Record<ShapeKind, number> = {
  loop: 0,
  block: 1,
  edge: 2,
  caption: 3,
  row: 3,
  box: 3,
};
const BADGES: Record<Change, string> = { added: "+", changed: "Δ", removed: "−" };
const GLIDE = { duration: 180, easing: "ease-out" };

/** Two drawings may be on a page, so ids become data. Titles would show as tooltips. */
const markupOf = (shape: Shape) =>
  shape.markup
    .replace(/^<g( id="\w+")?/, `<g data-shape="${shape.name}"`)
    .replace(/<title>.*?<\/title>/, "");

function badgeMarkup(shape: Shape, change: Change): string {
  const at = `${shape.x - 1} ${shape.y + Math.min(shape.height / 2, 12)}`;
  return `<g class="badge" transform="translate(${at})"><circle r="6"/><text y="4">${BADGES[change]}</text></g>`;
}

export class DetailLayer {
  readonly element = document.createElementNS(SVG, "svg");
  private readonly scene = this.element.appendChild(document.createElementNS(SVG, "g"));
  private readonly layers = [0, 1, 2, 3].map(() =>
    this.scene.appendChild(document.createElementNS(SVG, "g")),
  );
  private readonly mounted = new Map<Shape, SVGElement>();

  constructor(private marks: Marks) {
    this.element.classList.add("drawing");
    this.element.ariaHidden = "true";
  }

  setTransform(transform: string) {
    this.scene.setAttribute("transform", transform);
  }

  /** Builds and drops elements until exactly these are there. */
  show(shapes: Shape[]) {
    const wanted = new Set(shapes);
    // Loops lie on one another, so they are always added together, in order.
    const newLoop = shapes.some((shape) => shape.kind === "loop" && !this.mounted.has(shape));
    for (const [shape, element] of this.mounted) {
      if (wanted.has(shape) && !(newLoop && shape.kind === "loop")) continue;
      element.remove();
      this.mounted.delete(shape);
    }
    const fresh = shapes.filter((shape) => !this.mounted.has(shape));
    for (const [index, group] of Map.groupBy(fresh, (shape) => LAYER_OF[shape.kind]))
      this.mount(this.layers[index]!, group);
  }

  setMarks(marks: Marks) {
    this.element.classList.toggle("many-selected", marks.selected.size > 1);
    this.marks = marks;
    for (const [shape, element] of this.mounted) this.mark(shape, element);
  }

  /** Slides each shape from where it was, given as a distance, and fades in the new ones. */
  glide(cameFrom: (shape: Shape) => [number, number] | undefined) {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const moves = [...this.mounted].map(([shape, element]) => ({ element, by: cameFrom(shape) }));
    const moved = moves.filter(({ by }) => by && Math.hypot(...by) > 1);
    for (const { element, by } of moved)
      element.animate({ translate: [`${by![0]}px ${by![1]}px`, "0 0"] }, GLIDE);
    if (moved.length) this.layers[LAYER_OF.edge]!.animate({ opacity: [0, 0, 1] }, GLIDE);
  }

  private mount(layer: SVGGElement, shapes: Shape[]) {
    const first = layer.childElementCount;
    layer.insertAdjacentHTML("beforeend", shapes.map(markupOf).join(""));
    const elements = [...layer.children].slice(first) as SVGElement[];
    shapes.forEach((shape, i) => {
      this.mounted.set(shape, elements[i]!);
      this.mark(shape, elements[i]!);
    });
  }

  private mark(shape: Shape, element: SVGElement) {
    const { selected, related, changes } = this.marks;
    if (shape.kind === "edge") {
      const ends = shape.name.split(" ");
      const touched = ends.some((end) => end[0] === "n" && selected.has(Number(end.slice(1))));
      element.classList.toggle("selected", touched && selected.size === 1);
    }
    if (shape.node === undefined) return;
    element.classList.toggle("selected", selected.has(shape.node));
    element.classList.toggle("related", related.has(shape.node));
    const change = changes.get(shape.node);
    if (change === element.dataset.change) return;
    element.querySelector(".badge")?.remove();
    delete element.dataset.change;
    if (!change) return;
    element.dataset.change = change;
    element.insertAdjacentHTML("beforeend", badgeMarkup(shape, change));
  }
}
