// A source on its own, with the calls and deoptimizations of all compilations.
import { tracePath } from "../api/client";
import type { Call } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { SourceView } from "../code/SourceView";
import { Answered } from "../components/Answered";
import { callLink } from "../state/links";
import { go, linkWith, queryNumber } from "../state/route";
import { callNotes, deoptNotes, useDeopts, useSource } from "../workbench/SourcePanel";

export function SourcePage({ trace, source: id }: { trace: string; source: number }) {
  const calls = useAnswer<Call[]>(`${tracePath(trace)}/calls`).data ?? [];
  const deopts = useDeopts(trace).data ?? [];
  const offset = queryNumber("offset");
  return (
    <Answered answer={useSource(trace, id)}>
      {(source) => {
        const start = source.fragmentStart ?? 0;
        return (
          <div class="source-page">
            <h1>{source.file}</h1>
            <SourceView
              text={source.text}
              notes={[
                ...callNotes(calls, source, (call) => callLink(trace, call)),
                ...deoptNotes(trace, deopts, source),
              ]}
              selected={offset === undefined ? [] : [offset - start]}
              home={0}
              onPick={(at) => go(linkWith({ offset: at + start }), true)}
            />
          </div>
        );
      }}
    </Answered>
  );
}
