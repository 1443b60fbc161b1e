import { useRef, useState } from "preact/hooks";
import { compilationPath, tracePath } from "../api/client";
import { offline } from "../api/embedded";
import type { CompilationSummary } from "../api/types";
import { Picker } from "../components/Choices";
import { Icon, IconButton } from "../components/Icon";
import * as format from "../format";
import { useTraces } from "../pages/Home";
import { describeShortcut, useShortcuts } from "../state/keys";
import { toggleTheme } from "../state/preferences";
import { go, link, route } from "../state/route";
import { useCompilations } from "../workbench/CompilationPicker";
import { HelpSheet } from "./HelpSheet";
import type { Location } from "./location";
import { chooseFiles } from "./opening";
import { Search } from "./Search";

const TITLES = {
  overview: "Overview",
  graph: "Graph",
  inlining: "Inlining",
  calls: "Calls",
  deopts: "Deopts",
  compare: "Compare",
  editor: "Editor",
};

/** The last of those that inlined most. */
const mostTelling = (compilations: CompilationSummary[] = []) =>
  compilations
    .filter(({ passes }) => passes.length)
    .sort((a, b) => a.inlined - b.inlined)
    .at(-1);

/** The links keep to the compilation, and the graph, that the user last looked at. */
function usePageLinks(
  location: Location,
  trace?: string,
): Partial<Record<keyof typeof TITLES, string>> {
  const last = useRef<Location & { href?: string }>(location);
  if (location.page === "graph")
    last.current = { ...location, href: link(route.value.path, route.value.query) };
  else if (location.compilation !== undefined && location.compilation !== last.current.compilation)
    last.current = location;
  const seen = last.current.trace === trace ? last.current : undefined;
  const usual = mostTelling(useCompilations(trace).data);
  const compilation = seen?.compilation ?? usual?.id;
  const editor = offline
    ? undefined
    : link("/editor", location.page === "editor" ? route.value.query : {});
  if (!trace) return { editor };
  const ofCompilation = (page: string) =>
    compilation === undefined ? undefined : link(compilationPath(trace, compilation) + page);
  return {
    overview: link(tracePath(trace)),
    graph: seen?.href ?? ofCompilation(""),
    inlining: ofCompilation("/inlining"),
    calls: link(`${tracePath(trace)}/calls`),
    deopts: link(`${tracePath(trace)}/deopts`),
    compare: link(`${tracePath(trace)}/compare`, {
      left: [trace, compilation, seen?.pass].join(","),
    }),
    editor,
  };
}

export function Header({ location }: { location: Location }) {
  const trace =
    location.trace ?? (location.page === "editor" ? route.value.query.trace : undefined);
  const traces = useTraces().latest ?? [];
  const links = Object.entries(usePageLinks(location, trace)).filter(([, href]) => href);
  const [dialog, setDialog] = useState<"search" | "help">();
  const actions = {
    search: () => trace && setDialog("search"),
    open: () => offline || chooseFiles("files"),
    theme: toggleTheme,
    help: () => setDialog("help"),
  };
  useShortcuts({
    ...actions,
    ...Object.fromEntries(links.map(([page, href]) => [page, () => go(href)])),
  });
  return (
    <header class="site-header">
      <a class="brand" href={link("/traces")} title="All traces">
        Turboscope
      </a>
      {trace && (
        <Picker
          label="Trace"
          value={trace}
          options={format.traceOptions(traces)}
          onPick={(id) => go(link(tracePath(id)))}
        />
      )}
      <nav class="tabs" aria-label="Pages">
        {links.map(([page, href]) => (
          <a href={href} aria-current={page === location.page ? "page" : undefined}>
            {TITLES[page as keyof typeof TITLES]}
          </a>
        ))}
      </nav>
      {trace && (
        <button class="search-button" onClick={actions.search}>
          <Icon name="search" /> Search <kbd aria-hidden="true">/</kbd>
        </button>
      )}
      {!offline && (
        <IconButton icon="open" label={describeShortcut("open")} onClick={actions.open} />
      )}
      <IconButton icon="theme" label={describeShortcut("theme")} onClick={actions.theme} />
      <IconButton icon="help" label="Keyboard and pointer (?)" onClick={actions.help} />
      {dialog === "search" && trace && (
        <Search location={{ ...location, trace }} onClose={() => setDialog(undefined)} />
      )}
      {dialog === "help" && <HelpSheet onClose={() => setDialog(undefined)} />}
    </header>
  );
}
