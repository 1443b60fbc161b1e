import { EditorView } from "@codemirror/view";
import { useLayoutEffect } from "preact/hooks";
import { annotations, decorate, setDecorations, type Note } from "./annotations";
import { useCodeMirror } from "./editor";

/** Positions are in `text`. */
interface Props {
  text: string;
  notes: Note[];
  selected: number[];
  /** What to show while nothing is selected. */
  home: number;
  onPick: (at: number, line: { from: number; to: number }) => void;
}

export function SourceView({ text, notes, selected, home, onPick }: Props) {
  const { host, view } = useCodeMirror("Source", text, [
    annotations,
    EditorView.editable.of(false),
  ]);

  useLayoutEffect(() => {
    view.current?.dispatch({
      effects: setDecorations.of(decorate(view.current.state, notes, selected)),
    });
  }, [text, JSON.stringify([notes, selected])]);

  function scrollTo(at: number | undefined, y: "start" | "nearest") {
    if (at === undefined || at < 0 || at > text.length) return;
    const yMargin = y === "start" ? 8 : 48;
    view.current?.dispatch({ effects: EditorView.scrollIntoView(at, { y, yMargin }) });
  }
  useLayoutEffect(() => scrollTo(home, "start"), [text, home]);
  useLayoutEffect(() => scrollTo(selected[0], "nearest"), [text, selected[0]]);

  function onClick(event: MouseEvent) {
    const at = view.current?.posAtCoords(event);
    const onNote = event.composedPath()[0] instanceof HTMLAnchorElement;
    if (at != null && !onNote) onPick(at, view.current!.state.doc.lineAt(at));
  }
  return <div ref={host} class="code" onClick={onClick} />;
}
