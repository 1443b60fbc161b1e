// The controls of the drawing.
import { API, compilationPath, passPath } from "../api/client";
import { embeddedAnswer, offline } from "../api/embedded";
import { Menu, Tabs } from "../components/Choices";
import * as format from "../format";
import { useShortcuts } from "../state/keys";
import { theme } from "../state/preferences";
import { go, linkWith, queryList, queryNumber, route, toggleInQuery } from "../state/route";
import type { Bench } from "./bench";
import { currentView, drawingPath } from "./drawingOptions";

const EXTRAS = {
  types: "Types",
  constants: "Constants as nodes",
  "frame-states": "Frame states and contexts",
  dead: "Dead nodes",
};
const DEFAULT_DEPTH = 2;

const toggleCollapse = () =>
  go(linkWith({ collapse: route.value.query.collapse ? undefined : "all" }));

export function ViewSwitch() {
  useShortcuts({
    view: () => go(linkWith({ view: currentView() === "nodes" ? "blocks" : "nodes" })),
  });
  const titles = { blocks: "Blocks", nodes: "Nodes" };
  return <Tabs look="segments" label="View" name="view" current={currentView()} titles={titles} />;
}

function ShowMenu() {
  useShortcuts({
    types: () => toggleInQuery("show", "types"),
    constants: () => toggleInQuery("show", "constants"),
    frameStates: () => toggleInQuery("show", "frame-states"),
    collapse: toggleCollapse,
  });
  return (
    <Menu title="Show">
      {Object.entries(EXTRAS).map(([name, title]) => (
        <label>
          <input
            type="checkbox"
            checked={queryList("show").includes(name)}
            onChange={() => toggleInQuery("show", name)}
          />
          {title}
        </label>
      ))}
      <label>
        <input type="checkbox" checked={!!route.value.query.collapse} onChange={toggleCollapse} />
        Inlined bodies collapsed
      </label>
    </Menu>
  );
}

function DownloadMenu({ bench: { trace, compilation, pass } }: { bench: Bench }) {
  const at = { trace, compilation: compilation.id, pass: pass.index };
  const name = `${compilation.function}-${format.passName(pass.name)}`;
  if (offline) {
    const save = async () => {
      const svg = new Blob([await embeddedAnswer(drawingPath(at))], { type: "image/svg+xml" });
      Object.assign(document.createElement("a"), {
        href: URL.createObjectURL(svg),
        download: `${name}.svg`,
      }).click();
    };
    return <button onClick={save}>Download SVG</button>;
  }
  const files = [
    ...["svg", "png", "pdf", "dot"].map((extension) => ({
      title: `Drawing as ${extension.toUpperCase()}`,
      path: drawingPath(at, extension, { theme: theme.value }),
      extension,
    })),
    { title: "Pass as JSON", path: passPath(trace, at.compilation, at.pass), extension: "json" },
    {
      title: "Compilation for Turbolizer",
      path: `${compilationPath(trace, at.compilation)}/turbolizer.json`,
      extension: "turbo.json",
    },
  ];
  return (
    <Menu title="Download">
      {files.map(({ title, path, extension }) => (
        <a href={API + path} download={`${name}.${extension}`}>
          {title}
        </a>
      ))}
    </Menu>
  );
}

export function Toolbar({ bench }: { bench: Bench }) {
  return (
    <div class="toolbar">
      <ViewSwitch />
      {!offline && <ShowMenu />}
      <DownloadMenu bench={bench} />
    </div>
  );
}

export function FocusBar() {
  const focus = queryList("focus");
  const depth = queryNumber("depth") ?? DEFAULT_DEPTH;
  if (!focus.length) return null;
  return (
    <p class="bar">
      Within {format.count(depth, "edge")} of{" "}
      {focus.length > 3 ? format.count(focus.length, "node") : `#${focus.join(", #")}`}
      {depth > 1 && <a href={linkWith({ depth: depth - 1 })}>Fewer</a>}
      <a href={linkWith({ depth: depth + 1 })}>More</a>
      <a href={linkWith({ focus: undefined, depth: undefined })}>Whole graph</a>
    </p>
  );
}
