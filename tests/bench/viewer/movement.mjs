// How far unchanged nodes move from one pass to the next, in our layout and in a fresh one by `dot`.
import { execFileSync } from "node:child_process";

const POINTS_PER_INCH = 72;
const DOT_SECONDS = 5;

const NODE = /^<g id="(\w+)" class="node (row|box|block)[^>]*>.*? d="M([^"Z]*)/gm;
const EDGE = /^<g class="edge[^>]*><title>(\w+)-&gt;(\w+)/gm;

// The boxes of one of our drawings, by name, and the edges that it draws.
export function readDrawing(svg) {
  const boxes = new Map();
  for (const [, name, kind, outline] of svg.matchAll(NODE)) {
    const numbers = outline.split(/[ ,CL]/).map(Number);
    const [xs, ys] = [0, 1].map((axis) => numbers.filter((_, i) => i % 2 === axis));
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    boxes.set(name, { kind, x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y });
  }
  return { boxes, edges: Array.from(svg.matchAll(EDGE), ([, from, to]) => [from, to]) };
}

const holds = (block, row) =>
  row.x >= block.x &&
  row.x < block.x + block.width &&
  row.y >= block.y &&
  row.y < block.y + block.height;

// Has `dot` place the same boxes. Rows go along with their blocks. Null if it takes too long.
export function placeWithDot(boxes, edges) {
  const placed = [...boxes].filter(([, box]) => box.kind !== "row");
  const lines = [
    ...placed.map(
      ([name, box]) =>
        `${name}[width=${box.width / POINTS_PER_INCH},height=${box.height / POINTS_PER_INCH}]`,
    ),
    ...edges.filter((ends) => ends.every((name) => boxes.has(name))).map((ends) => ends.join("->")),
  ];
  const input = `digraph{splines=none;node[shape=box,fixedsize=true,label=""];${lines.join(";")}}`;
  let plain;
  try {
    plain = execFileSync("dot", ["-Tplain"], {
      input,
      encoding: "utf8",
      timeout: DOT_SECONDS * 1000,
      maxBuffer: 1e9,
    });
  } catch (error) {
    if (error.code === "ETIMEDOUT") return null;
    throw error;
  }
  const corners = new Map();
  for (const [, name, x, y] of plain.matchAll(/^node (\w+) (\S+) (\S+)/gm)) {
    const { width, height } = boxes.get(name);
    corners.set(name, { x: x * POINTS_PER_INCH - width / 2, y: -y * POINTS_PER_INCH - height / 2 });
  }
  for (const [name, row] of boxes) {
    if (row.kind !== "row") continue;
    const [blockName, block] = placed.find(([, box]) => holds(box, row));
    const { x, y } = corners.get(blockName);
    corners.set(name, { x: x + row.x - block.x, y: y + row.y - block.y });
  }
  return corners;
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

// The distance that each named box moved. A shift of the whole picture does not count, since a
// viewer can pan it away.
export function distances(names, before, after) {
  const moves = names.map((name) =>
    ["x", "y"].map((axis) => after.get(name)[axis] - before.get(name)[axis]),
  );
  const [shiftX, shiftY] = [0, 1].map((axis) => median(moves.map((move) => move[axis])));
  return moves.map(([x, y]) => Math.hypot(x - shiftX, y - shiftY));
}
