import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { tracePath } from "../api/client";
import { offline } from "../api/embedded";
import { Answered, Problem } from "../components/Answered";
import { CallsPage } from "../pages/CallsPage";
import { ComparePage } from "../pages/ComparePage";
import { DeoptsPage } from "../pages/DeoptsPage";
import { EditorPage } from "../pages/EditorPage";
import { Home, useTraces } from "../pages/Home";
import { InliningPage } from "../pages/InliningPage";
import { Overview } from "../pages/Overview";
import { SourcePage } from "../pages/SourcePage";
import { go, link, route } from "../state/route";
import { Workbench } from "../workbench/Workbench";
import { Activity, DropTarget } from "./DropTarget";
import { Header } from "./Header";
import { locate, type Location } from "./location";

/** Opens the overview of the newest trace. */
function Start() {
  const traces = useTraces();
  useLayoutEffect(() => {
    const newest = traces.data?.at(-1);
    if (traces.data) go(link(newest ? tracePath(newest.id) : "/traces"), true);
  });
  return <Answered answer={traces}>{() => null}</Answered>;
}

function Page({ page, trace = "", compilation = 0, pass, source = 0 }: Location) {
  const [error, retry] = useErrorBoundary(console.error);
  useLayoutEffect(() => void (error && retry()), [route.value]);
  if (error) return <Problem text={`The viewer could not show this page: ${error}`} />;
  switch (page) {
    case "start":
      return <Start />;
    case "home":
      return <Home />;
    case "overview":
      return <Overview key={trace} trace={trace} />;
    case "graph":
      return <Workbench trace={trace} compilation={compilation} pass={pass} />;
    case "inlining":
      return <InliningPage trace={trace} compilation={compilation} />;
    case "calls":
      return <CallsPage trace={trace} />;
    case "deopts":
      return <DeoptsPage trace={trace} />;
    case "compare":
      return <ComparePage trace={trace} />;
    case "source":
      return <SourcePage trace={trace} source={source} />;
    case "editor":
      return <EditorPage />;
    case "missing":
      return <Problem text="There is no such page." />;
  }
}

export function App() {
  const location = locate(route.value.path);
  return (
    <>
      <Header location={location} />
      <main>
        <Page {...location} />
      </main>
      {!offline && <DropTarget />}
      <Activity />
    </>
  );
}
