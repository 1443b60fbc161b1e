// Bytecode, schedules, instructions and machine code, line by line.
import { useMemo } from "preact/hooks";
import { compilationPath } from "../api/client";
import type { Bytecode, PassSummary } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { Answered, Empty } from "../components/Answered";
import { Listing, type Line } from "../components/Listing";
import { go } from "../state/route";
import { momentLink, type Bench } from "./bench";
import { renumbers, usePass, type IndexedPass } from "./graph";
import { useLiveRangeMargin } from "./LiveRanges";
import { NOTHING_SELECTED, select } from "./selection";

interface BytecodeLine extends Line {
  bytecode?: string;
  at?: string;
}

function bytecodeLines({ function: name, functionId, source, lines }: Bytecode): BytecodeLine[] {
  const body = lines.map(({ offset, sourceOffset, text, feedback }) => ({
    gutter: offset,
    text,
    note: feedback,
    bytecode: offset === null ? undefined : `${functionId}:${offset}`,
    at: sourceOffset === null ? undefined : `${source}:${sourceOffset}`,
  }));
  return [{ heading: true, text: name }, ...body];
}

export function BytecodeListing({ bench: { trace, compilation, selection } }: { bench: Bench }) {
  const answer = useAnswer<Bytecode[]>(`${compilationPath(trace, compilation.id)}/bytecode`);
  const lines = useMemo(() => answer.data?.flatMap(bytecodeLines) ?? [], [answer.data]);
  const places = new Set(selection.places.map(({ source, offset }) => `${source}:${offset}`));
  const isSelected = ({ bytecode = "", at = "" }: BytecodeLine) =>
    selection.bytecodes.size ? selection.bytecodes.has(bytecode) : places.has(at);
  return (
    <Answered answer={answer}>
      {() =>
        lines.length ? (
          <Listing
            label="Bytecode"
            lines={lines}
            isSelected={isSelected}
            onSelect={({ bytecode, at }) => select({ bytecode, at })}
          />
        ) : (
          <Empty>The trace has no bytecode.</Empty>
        )
      }
    </Answered>
  );
}

interface PassLine extends Line {
  block?: number | null;
}

function scheduleLines({ blocks = [], byId, inputs }: IndexedPass): PassLine[] {
  return blocks.flatMap(({ id, predecessors, nodes, loopHeader, deferred }) => {
    const from = predecessors.length ? ` ← B${predecessors.join(" B")}` : "";
    const heading = `B${id}${loopHeader ? " loop" : ""}${deferred ? " cold" : ""}${from}`;
    const rows = nodes.map((node) => {
      const values = inputs.get(node)?.filter((edge) => edge.type === "value") ?? [];
      const note = values.map((edge) => `#${edge.source}`).join(" ");
      return { gutter: `#${node}`, text: byId.get(node)?.label ?? "", note, node, block: id };
    });
    return [{ heading: true, text: heading }, ...rows];
  });
}

/** The first line of each block names it. Lines stay one to an instruction, as live ranges need. */
function instructionLines({ instructions = [] }: IndexedPass): PassLine[] {
  return instructions.map(({ index, block, node, text, moves }, i) => ({
    gutter: block === instructions[i - 1]?.block ? index : `B${block} ${index}`,
    text,
    note: moves && `after ${moves}`,
    node,
    block,
  }));
}

function codeLines({ code = [] }: IndexedPass): PassLine[] {
  return code.flatMap(({ offset, block, node, text, comment }, i) => {
    const line = { gutter: offset?.toString(16), text, note: comment, node, block };
    const startsBlock = block !== null && block !== code[i - 1]?.block;
    return startsBlock ? [{ heading: true, text: `B${block}` }, line] : [line];
  });
}

/** V8 writes a scheduled node as "  12: Parameter[0](0)". */
function textLines(text: string): PassLine[] {
  return text.split("\n").map((line) => {
    const [, node, rest = line] = /^\s*(\d+): (.*)/.exec(line) ?? [];
    const heading = line.startsWith("---");
    return { heading, text: rest, gutter: node && `#${node}`, node: node ? Number(node) : null };
  });
}

function linesOf(pass: IndexedPass): PassLine[] {
  if (pass.kind === "code" && pass.code?.length) return codeLines(pass);
  if (pass.kind === "sequence") return instructionLines(pass);
  return pass.blocks?.length ? scheduleLines(pass) : textLines(pass.text ?? "");
}

function Lines({ bench, pass }: { bench: Bench; pass: IndexedPass }) {
  const { selection, compilation } = bench;
  const lines = useMemo(() => linesOf(pass), [pass]);
  // Ids and blocks mean the same here as in the drawing only if no pass between renumbers them.
  const [from = 0, to = 0] = [bench.pass.index, pass.index].sort((a, b) => a - b);
  const linked = !compilation.passes.slice(from + 1, to + 1).some(renumbers);
  const blocks = new Set(selection.nodes.map((node) => node.block));
  const isSelected = ({ node, block }: PassLine) =>
    linked &&
    (node == null ? block != null && !hasNodes && blocks.has(block) : selection.ids.has(node));
  const hasNodes = useMemo(() => lines.some((line) => line.node != null), [lines]);
  function onSelect({ node, block }: PassLine) {
    const what = node == null ? { block } : { node };
    if (linked) select(what);
    else go(momentLink(bench, pass.index, { ...NOTHING_SELECTED, ...what }));
  }
  const margin = useLiveRangeMargin(pass, isSelected, onSelect);
  return (
    <Listing
      label={pass.name}
      lines={lines}
      isSelected={isSelected}
      onSelect={onSelect}
      margin={margin}
    />
  );
}

export function PassListing({ bench, pass }: { bench: Bench; pass: PassSummary }) {
  return (
    <Answered answer={usePass(bench.trace, bench.compilation.id, pass.index)}>
      {(data) => <Lines bench={bench} pass={data} />}
    </Answered>
  );
}
