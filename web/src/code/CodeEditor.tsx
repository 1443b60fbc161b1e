import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { useCodeMirror } from "./editor";

interface Props {
  initialText: string;
  /** Only the first that is given is ever called. */
  onChange: (text: string) => void;
}

/** Left to itself, Chromium writes a style attribute here, which the security policy refuses. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty)
      return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type" });
    return true;
  },
});

export function CodeEditor({ initialText, onChange }: Props) {
  const { host } = useCodeMirror("Program", initialText, [
    typeOverSelection,
    history(),
    indentOnInput(),
    bracketMatching(),
    // Ctrl+Enter is the page's, to run the program.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
    EditorView.updateListener.of(
      ({ docChanged, state }) => docChanged && onChange(state.sliceDoc()),
    ),
  ]);
  return <div ref={host} class="code" />;
}
