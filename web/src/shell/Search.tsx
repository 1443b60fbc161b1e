// Finds nodes, functions and source by regular expression.
import { useEffect, useState } from "preact/hooks";
import { compilationPath, passPath, tracePath, withQuery } from "../api/client";
import { offline } from "../api/embedded";
import type { SearchHit } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { Empty, Problem } from "../components/Answered";
import { Dialog } from "../components/Dialog";
import * as format from "../format";
import { compilePattern } from "../pattern";
import { sourceLink } from "../state/links";
import { go, link, queryNumber } from "../state/route";
import { describeNode, usePass, type IndexedPass } from "../workbench/graph";
import { selectLink } from "../workbench/selection";
import type { Location } from "./location";

const MOST_OF_A_KIND = 30;
const MOST_SELECTED = 500;
const TYPING_PAUSE = 120;

interface Result {
  kind: string;
  text: string;
  where?: string;
  href: string;
}

/** The open pass is searched here, at once. */
function nodeResults(graph: IndexedPass | undefined, text: string): Result[] {
  const pattern = compilePattern(text);
  const found = graph?.nodes?.filter((node) => node.live && pattern.test(describeNode(node))) ?? [];
  const each = found.slice(0, MOST_OF_A_KIND).map((node) => ({
    kind: "node",
    text: describeNode(node),
    href: selectLink({ node: node.id }),
  }));
  const ids = found.slice(0, MOST_SELECTED).map(({ id }) => id);
  const all = {
    kind: "nodes",
    text: `Select ${format.count(ids.length, "matching node")}`,
    href: selectLink({ node: ids.join(",") }),
  };
  return found.length > 1 ? [all, ...each] : each;
}

function hitResult(trace: string, hit: SearchHit): Result[] {
  const { kind, text, compilation, pass, node } = hit;
  if (kind === "node")
    return [
      {
        kind,
        text,
        where: `pass ${pass}`,
        href: link(passPath(trace, compilation!, pass!), { node }),
      },
    ];
  const href =
    kind === "function" && compilation !== null
      ? link(compilationPath(trace, compilation))
      : sourceLink(trace, hit);
  return href ? [{ kind, text, where: format.place(hit), href }] : [];
}

function useResults({ trace, compilation, pass }: Location, text: string) {
  const [settled, settle] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => settle(text), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [text]);
  const graph = usePass(trace!, compilation ?? 0, pass, queryNumber("step")).data;
  const path = withQuery(`${tracePath(trace!)}/search`, { q: settled, compilation });
  const { latest = [], error } = useAnswer<SearchHit[]>(settled && !offline ? path : null);
  const elsewhere = latest.filter(
    (hit) => hit.kind !== "node" || !graph?.byId.get(hit.node!)?.live,
  );
  const byKind = [...Map.groupBy(elsewhere, (hit) => hit.kind).values()];
  const hits = byKind
    .flatMap((group) => group.slice(0, MOST_OF_A_KIND))
    .flatMap((hit) => hitResult(trace!, hit));
  return { results: text ? [...nodeResults(graph, text), ...hits] : [], error };
}

export function Search({ location, onClose }: { location: Location; onClose: () => void }) {
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const { results, error } = useResults(location, text);
  useEffect(() => {
    document.getElementById(`result-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);
  function open(result?: Result) {
    if (!result) return;
    onClose();
    go(result.href);
  }
  function onKeyDown(event: KeyboardEvent) {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) setActive(Math.max(0, Math.min(results.length - 1, active + move)));
    if (event.key === "Enter") open(results[active]);
    if (move || event.key === "Enter") event.preventDefault();
  }
  return (
    <Dialog label="Search" onClose={onClose}>
      <div class="search">
        <input
          role="combobox"
          aria-label="Search"
          aria-controls="results"
          aria-expanded={results.length > 0}
          aria-activedescendant={results[active] && `result-${active}`}
          placeholder="Nodes, functions and source, by regular expression"
          spellcheck={false}
          value={text}
          onInput={(event) => (setText(event.currentTarget.value), setActive(0))}
          onKeyDown={onKeyDown}
        />
        <ul id="results" role="listbox" aria-label="Results" hidden={!results.length}>
          {results.map((result, i) => (
            <li
              id={`result-${i}`}
              role="option"
              aria-selected={i === active}
              onClick={() => open(result)}
            >
              <span class="tag plain">{result.kind}</span>
              <code>{result.text}</code>
              <span class="place">{result.where}</span>
            </li>
          ))}
        </ul>
        {text &&
          !results.length &&
          (error ? <Problem text={error} /> : <Empty>Nothing matches.</Empty>)}
      </div>
    </Dialog>
  );
}
