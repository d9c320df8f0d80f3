import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.className, tags.meta], color: "var(--code-name)" },
  { tag: tags.definition(tags.propertyName), color: "var(--code-name)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "var(--code-builtin)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--code-number)" },
  { tag: tags.comment, color: "var(--code-comment)" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", backgroundColor: "var(--surface)", fontSize: "0.84rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.65" },
  ".cm-content": { padding: "0.6rem 0", caretColor: "var(--text)" },
  ".cm-line": { paddingLeft: "calc(6px + 10ch)", textIndent: "-10ch" }, // a wrapped line must not pass for a dedent
  ".cm-gutters": { border: "none", backgroundColor: "var(--surface)", color: "var(--code-comment)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "2.6rem", padding: "0 0.6rem" },
  ".cm-activeLineGutter": { backgroundColor: "transparent" },
  "&.cm-focused .cm-activeLineGutter": { boxShadow: "inset 2px 0 var(--accent)", color: "var(--text)" },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: "var(--line)" },
  ".cm-faultyLine": { backgroundColor: "var(--bad-soft)" },
  ".cm-searchMatch": { backgroundColor: "var(--warn-soft)", outline: "1px solid var(--warn)" },
  ".cm-panels": { borderColor: "var(--line)", backgroundColor: "var(--sunken)", color: "var(--text)" },
  ".cm-textfield, .cm-button": {
    minHeight: "0",
    border: "1px solid var(--line-strong)",
    borderRadius: "5px",
    background: "var(--surface)",
    fontSize: "0.8rem",
  },
});

const setFaultyLine = StateEffect.define();
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const effect = effects.find((each) => each.is(setFaultyLine));
    if (!effect) return docChanged ? Decoration.none : marks;
    if (!effect.value || effect.value > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "cm-faultyLine" }).range(newDoc.line(effect.value).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

// Left to type over coloured text itself, Chrome carries the colour on in an inline style, which our policy forbids.
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput(event, view) {
    const { isCollapsed, anchorNode, anchorOffset, focusNode, focusOffset } = getSelection();
    if (event.inputType !== "insertText" || !event.data || isCollapsed) return false;
    // The browser's selection ends where the drawn lines do, so it serves only until the editor has seen it.
    if (view.state.selection.main.empty) {
      view.dispatch({
        selection: { anchor: view.posAtDOM(anchorNode, anchorOffset), head: view.posAtDOM(focusNode, focusOffset) },
      });
    }
    const { state } = view;
    const typing = () =>
      state.update(state.replaceSelection(event.data), { userEvent: "input.type", scrollIntoView: true });
    const handles = (handler) => handler(view, state.selection.main.from, state.selection.main.to, event.data, typing);
    if (!state.facet(EditorView.inputHandler).some(handles)) view.dispatch(typing());
    return true;
  },
});

/**
 * A code editor that fills `parent`. Tab indents; Escape and then Tab leaves it.
 * `keys` maps CodeMirror key names, such as "Mod-Enter", to functions.
 */
export function createEditor(parent, { code, label, language = pythonLanguage, indent = 4, keys = {}, onChange }) {
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      EditorView.cspNonce.of(document.querySelector("meta[name=csp-nonce]").nonce),
      EditorView.contentAttributes.of({
        "aria-label": label,
        "aria-description": "Press Escape, then Tab, to leave.",
        tabindex: 0,
      }),
      EditorView.updateListener.of((update) => update.docChanged && onChange?.(update.state.doc.toString())),
      EditorView.lineWrapping,
      EditorState.tabSize.of(indent),
      indentUnit.of(" ".repeat(indent)),
      keymap.of([
        ...Object.entries(keys).map(([key, action]) => ({ key, run: () => (action(), true) })),
        { key: "Tab", run: indentMore, shift: indentLess },
        ...closeBracketsKeymap,
        ...searchKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      language,
      lineNumbers(),
      highlightActiveLineGutter(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      search({ top: true }),
      syntaxHighlighting(colours),
      faultyLine,
      typeOverSelection,
      theme,
    ],
  });

  return {
    view,
    get code() {
      return view.state.doc.toString();
    },
    /** Replaces everything, as one step that can be undone. */
    set code(insert) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: isolateHistory.of("full"),
      });
    },
    /** Tints a line until the next edit. Null clears it. */
    markLine(number) {
      view.dispatch({ effects: setFaultyLine.of(number) });
    },
    goToLine(number) {
      const line = view.state.doc.line(Math.min(number, view.state.doc.lines));
      view.dispatch({ selection: { anchor: line.to }, scrollIntoView: true });
      view.focus();
    },
  };
}
