// How long drawings take, and how far they move nodes between passes, over Octane's traces from our
// engine and from Node. One generated function stands for the largest graphs.
//
//   node tests/bench/drawing.mjs PROGRAM [NAME...]
import { startServer } from "../web/launch.mjs";
import { table } from "./measure.mjs";
import { distances, placeWithDot, readDrawing } from "./viewer/movement.mjs";
import { largeProgram, nodeTrace, ownTrace } from "./viewer/traces.mjs";

const VIEWS = ["blocks", "nodes"];
const SIZES = [500, 1000, 2000, 5000, 10000, Infinity];
// `dot` needs minutes for graphs much larger than these.
const MOVEMENT = { fewestNodes: 100, mostNodes: 400, compilations: 2 };

const [program, ...wanted] = process.argv.slice(2);
const names = wanted.length ? wanted : ["richards"];

// Placing by `dot` takes most of a run: MOVEMENT=0 leaves it out.
const withMovement = process.env.MOVEMENT !== "0";

const times = []; // {producer, view, nodes, milliseconds}
const moves = { blocks: [], nodes: [], sameEdges: [], allEdges: [] };
const graphPasses = ({ passes }) =>
  passes.filter(({ kind }) => kind === "graph" || kind === "schedule");

async function timeDrawings(server, path, compilation, producer) {
  for (const { index, nodes } of graphPasses(compilation))
    for (const view of VIEWS) {
      const start = performance.now();
      await server.text(`${path}/passes/${index}.svg?view=${view}`);
      times.push({ producer, view, nodes, milliseconds: performance.now() - start });
    }
}

// Where each layout puts the pass's nodes. `dot` gets the boxes of the nodes view: once with every
// edge between them, which is the graph as a plain Graphviz export has it, and once with only the
// edges that we draw.
async function layOut(server, pass) {
  const blocks = readDrawing(await server.text(`${pass}.svg?view=blocks`));
  const nodes = readDrawing(await server.text(`${pass}.svg?view=nodes`));
  const edges = (await server.json(pass)).edges.map(({ source, target }) => [
    `n${source}`,
    `n${target}`,
  ]);
  return {
    blocks: blocks.boxes,
    nodes: nodes.boxes,
    sameEdges: placeWithDot(nodes.boxes, nodes.edges),
    allEdges: placeWithDot(nodes.boxes, edges),
  };
}

async function measureMovement(server, path, compilation) {
  let before;
  for (const { index, name, added, removed, changed } of graphPasses(compilation)) {
    if (name.includes("Turboshaft")) break; // its ids do not last from pass to pass
    if (before && !added && !removed && !changed) continue;
    const after = await layOut(server, `${path}/passes/${index}`);
    if (before?.allEdges && after.allEdges) {
      const touched = new Set(
        (await server.json(`${path}/passes/${index}/diff`)).changed.map(({ id }) => `n${id}`),
      );
      const unchanged = [...after.nodes.keys()].filter(
        (node) => before.nodes.has(node) && !touched.has(node),
      );
      for (const layout in moves)
        moves[layout].push(...distances(unchanged, before[layout], after[layout]));
    }
    before = after;
  }
}

async function measureTrace(producer, input) {
  const server = await startServer(program, input);
  const [{ id }] = await server.finishedTraces();
  let compared = 0;
  for (const summary of await server.json(`/traces/${id}/compilations`)) {
    const path = `/traces/${id}/compilations/${summary.id}`;
    const compilation = await server.json(path);
    await timeDrawings(server, path, compilation, producer);
    const size = Math.max(...graphPasses(compilation).map(({ nodes }) => nodes));
    if (
      withMovement &&
      size >= MOVEMENT.fewestNodes &&
      size <= MOVEMENT.mostNodes &&
      compared++ < MOVEMENT.compilations
    )
      await measureMovement(server, path, compilation);
  }
  await server.stop();
}

const quantile = (numbers, share) =>
  numbers.toSorted((a, b) => a - b)[Math.floor((numbers.length - 1) * share)];
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

function reportTimes() {
  console.log("Milliseconds for an uncached SVG over HTTP\n");
  const row = table("Nodes up to", "Trace from", "View", "Passes", "Median", "Slowest");
  for (const [i, size] of SIZES.entries())
    for (const producer of ["Turboscope", "Node"])
      for (const view of VIEWS) {
        const group = times.filter(
          (each) =>
            each.producer === producer &&
            each.view === view &&
            each.nodes <= size &&
            each.nodes > (SIZES[i - 1] ?? -1),
        );
        const all = group.map(({ milliseconds }) => milliseconds);
        const largest =
          size === Infinity
            ? quantile(
                group.map(({ nodes }) => nodes),
                1,
              )
            : size;
        if (all.length)
          row(
            largest,
            producer,
            view,
            all.length,
            quantile(all, 0.5).toFixed(0),
            quantile(all, 1).toFixed(0),
          );
      }
}

function reportMovement() {
  console.log(
    `\nPoints moved by an unchanged node, over passes that changed something (${moves.nodes.length} moves)\n`,
  );
  const titles = {
    blocks: "Blocks view",
    nodes: "Nodes view",
    allEdges: "dot",
    sameEdges: "dot, only the edges that we draw",
  };
  const row = table("Layout".padEnd(32), "Mean", "Median", "Stayed", "Mean to dot's");
  for (const [layout, title] of Object.entries(titles)) {
    const all = moves[layout];
    const stayed = `${(100 * mean(all.map((distance) => distance < 1))).toFixed(0)}%`;
    row(
      title,
      mean(all).toFixed(0),
      quantile(all, 0.5).toFixed(0),
      stayed,
      (mean(all) / mean(moves.allEdges)).toFixed(2),
    );
  }
}

for (const name of names) {
  await measureTrace("Turboscope", ownTrace(program, name));
  await measureTrace("Node", nodeTrace(name));
}
await measureTrace("Turboscope", largeProgram());
reportTimes();
if (withMovement) reportMovement();
