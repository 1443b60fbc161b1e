// CodeMirror, set up for JavaScript in the page's colours.
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";

const highlighting = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--ink-control)" },
  {
    tag: [tags.number, tags.bool, tags.null, tags.string, tags.regexp],
    color: "var(--ink-constant)",
  },
  { tag: tags.comment, color: "var(--ink-faint)", fontStyle: "italic" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.className],
    color: "var(--ink-type)",
  },
]);

const look = EditorView.theme({
  "&": { height: "100%", color: "var(--text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "12px/20px var(--mono)" },
  ".cm-content": { caretColor: "var(--text)", tabSize: 2 },
  ".cm-gutters": { background: "var(--panel)", color: "var(--muted)", border: "none" },
});

/**
 * Shows `text` in the element that gets the returned ref. The editor lives in a shadow root:
 * only there does CodeMirror add its styles in a way that the security policy allows.
 */
export function useCodeMirror(label: string, text: string, extensions: Extension) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  useLayoutEffect(() => {
    const root = host.current!.shadowRoot ?? host.current!.attachShadow({ mode: "open" });
    view.current = new EditorView({
      root,
      parent: root,
      doc: text,
      extensions: [
        // Carriage returns stay in the text, so that offsets agree with the trace's.
        EditorState.lineSeparator.of("\n"),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.lineWrapping,
        lineNumbers(),
        javascriptLanguage,
        syntaxHighlighting(highlighting),
        look,
        extensions,
      ],
    });
    return () => view.current?.destroy();
  }, [text]);
  return { host, view };
}
