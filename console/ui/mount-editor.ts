import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { findNodeAtLocation, type ParseError, parseTree } from "jsonc-parser";
import type { Fault } from "./form-faults.ts";

const LANGUAGES = { javascript, json };
export type Language = keyof typeof LANGUAGES;

interface EditorOptions {
  label: string;
  language: Language;
  value: string;
  onChange: (text: string) => void;
}

export interface Editor {
  show: (value: string) => void;
  /** In JSON, it also underlines the place of the fault and goes there. */
  mark: (fault: Fault | undefined) => void;
  destroy: () => void;
}

// The page's own variables reach into the shadow tree, so one theme serves light and dark.
const THEME = EditorView.theme({
  "&": { maxHeight: "26rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit", lineHeight: "inherit" },
  ".cm-content": { minHeight: "5.375rem", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", color: "var(--muted)", backgroundColor: "var(--sunken)" },
  ".cm-tooltip": { borderColor: "var(--line-strong)", backgroundColor: "var(--surface)" },
  // The library's own underline is an inline image, which the content security policy forbids.
  ".cm-lintRange-error": { backgroundImage: "none", textDecoration: "underline wavy var(--bad)" },
});

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.propertyName], color: "var(--info)" },
  { tag: [tags.string, tags.regexp], color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warning)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

/** Where JSON first breaks, or else where the value at `within` is. */
function placeIn(text: string, within: string[]): { offset: number; length: number } | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  if (errors.length > 0 || !root || within.length === 0) return errors[0];
  const path = within.map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  return findNodeAtLocation(root, path);
}

export function mountEditor(host: HTMLElement, { label, language, value, onChange }: EditorOptions): Editor {
  // In a shadow tree the library adopts its style sheets. Elsewhere it writes a `<style>`, which the policy forbids.
  const root = host.attachShadow({ mode: "open" });
  const view = new EditorView({
    root,
    parent: root,
    doc: value,
    extensions: [
      [lineNumbers(), history(), indentOnInput(), bracketMatching(), EditorView.lineWrapping],
      [LANGUAGES[language](), syntaxHighlighting(COLOURS), THEME],
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (!transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) return;
        onChange(state.doc.toString());
        // A paste or an undo fires no such event of its own, and the field listens for it.
        host.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    ],
  });
  return {
    show(text) {
      const { doc } = view.state;
      if (doc.eq(view.state.toText(text))) return;
      view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: Transaction.remote.of(true) });
    },
    mark(fault) {
      view.contentDOM.ariaInvalid = String(fault !== undefined);
      const place = fault && language === "json" ? placeIn(view.state.doc.toString(), fault.within) : undefined;
      if (!fault || !place) return view.dispatch(setDiagnostics(view.state, []));
      const [from, to] = [place.offset, place.offset + place.length];
      const marks = setDiagnostics(view.state, [{ from, to, severity: "error", message: fault.message }]);
      view.dispatch(marks, { selection: { anchor: from }, scrollIntoView: true });
    },
    destroy: () => view.destroy(),
  };
}

/** Left to itself, Chrome copies the old text's colour into a style attribute, which the console's policy refuses. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}
