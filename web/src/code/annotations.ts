// What the source view adds to the text: notes at calls and deoptimizations, and the selection.
import { StateEffect, StateField, type EditorState, type Range } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";

export interface Note {
  /** In the text that is shown. */
  at: number;
  text: string;
  title: string;
  /** CSS colours. */
  background: string;
  colour: string;
  href: string;
}

class NoteWidget extends WidgetType {
  constructor(private readonly note: Note) {
    super();
  }

  override eq({ note }: NoteWidget) {
    return JSON.stringify(note) === JSON.stringify(this.note);
  }

  toDOM() {
    const { text, title, href, background, colour } = this.note;
    const link = Object.assign(document.createElement("a"), {
      text,
      title,
      href,
      className: "note",
    });
    Object.assign(link.style, { background, color: colour });
    return link;
  }
}

/** The word that starts at a position, with its dot if it is a property, or else one character. */
function tokenAt(state: EditorState, at: number): [number, number] {
  const start = state.sliceDoc(at, at + 1) === "." ? at + 1 : at;
  return [at, Math.max(state.wordAt(start)?.to ?? 0, at + 1)];
}

export function decorate(state: EditorState, notes: Note[], selected: number[]): DecorationSet {
  const inText = (at: number) => at >= 0 && at < state.doc.length;
  const ranges: Range<Decoration>[] = [];
  for (const note of notes.filter(({ at }) => inText(at))) {
    const style = `text-decoration-color: ${note.background}`;
    const underline = Decoration.mark({ class: "noted", attributes: { style } });
    const widget = Decoration.widget({ widget: new NoteWidget(note), side: 1 });
    ranges.push(
      underline.range(...tokenAt(state, note.at)),
      widget.range(state.doc.lineAt(note.at).to),
    );
  }
  for (const at of selected.filter(inText)) {
    ranges.push(Decoration.line({ class: "selected-line" }).range(state.doc.lineAt(at).from));
    ranges.push(Decoration.mark({ class: "selected-token" }).range(...tokenAt(state, at)));
  }
  return Decoration.set(ranges, true);
}

export const setDecorations = StateEffect.define<DecorationSet>();

export const annotations = [
  StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { effects }) => effects.find((effect) => effect.is(setDecorations))?.value ?? old,
    provide: (field) => EditorView.decorations.from(field),
  }),
  EditorView.theme({
    ".note": {
      display: "inline-block",
      marginLeft: "8px",
      padding: "0 6px",
      borderRadius: "4px",
      font: "500 11px/17px var(--sans)",
      textDecoration: "none",
    },
    ".noted": { textDecoration: "underline 2px", textUnderlineOffset: "4px" },
    ".selected-line": { background: "var(--accent-wash)" },
    ".selected-token": { outline: "1.5px solid var(--accent)", borderRadius: "2px" },
  }),
];
