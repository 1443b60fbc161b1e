import { compilationPath, passPath, tracePath } from "../api/client";
import type { CompilationSummary } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { Picker } from "../components/Choices";
import * as format from "../format";
import { useShortcuts } from "../state/keys";
import { go, link, route } from "../state/route";

interface Props {
  trace: string;
  compilation: CompilationSummary;
  /** What follows the compilation in the address. */
  page: string;
  /** The other compilation opens at the pass of this name. */
  passName?: string;
}

export const useCompilations = (trace: string | undefined) =>
  useAnswer<CompilationSummary[]>(trace ? `${tracePath(trace)}/compilations` : null);

export function CompilationPicker({ trace, compilation, page, passName }: Props) {
  const all = useCompilations(trace).data ?? [compilation];
  const at = all.findIndex(({ id }) => id === compilation.id);
  function open(other?: CompilationSummary) {
    if (!other) return;
    const pass = other.passes.find(({ name }) => name === passName);
    const path = pass
      ? passPath(trace, other.id, pass.index)
      : compilationPath(trace, other.id) + page;
    const { view, show, code, details } = route.value.query;
    go(link(path, { view, show, code, details }));
  }
  useShortcuts({
    previousCompilation: () => open(all[at - 1]),
    nextCompilation: () => open(all[at + 1]),
  });
  const { trigger, milliseconds, codeSize, failure, damage } = compilation;
  const facts = [
    trigger,
    milliseconds !== null && format.duration(milliseconds),
    codeSize && format.count(codeSize, "byte"),
  ];
  return (
    <div class="compilation-picker">
      <Picker
        label="Compilation"
        value={compilation.id}
        options={all.map((each) => [each.id, format.compilationName(each)])}
        onPick={(id) => open(all.find((each) => each.id === Number(id)))}
      />
      <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      {(failure ?? damage) && <p class="warning">{failure ?? damage}</p>}
    </div>
  );
}
