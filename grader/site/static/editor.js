// The code editor.

import { make, say } from "./site.js";
import * as cm from "./vendor/codemirror.js";

const failedLine = cm.Decoration.line({ class: "failed-line" });
/** @type {ReturnType<typeof cm.StateEffect.define<number[]>>} */
const setMarks = cm.StateEffect.define();
const marks = cm.StateField.define({
  create: () => cm.Decoration.none,
  update(marked, { changes, effects, newDoc }) {
    const lines = effects.find((effect) => effect.is(setMarks))?.value;
    if (!lines) return marked.map(changes);
    /** @type {number[]} */
    const present = lines.filter((/** @type {number} */ n) => n >= 1 && n <= newDoc.lines);
    const ranges = present.map((number) => failedLine.range(newDoc.line(number).from));
    return cm.Decoration.set(ranges, true);
  },
  provide: (field) => cm.EditorView.decorations.from(field),
});

/** One file in CodeMirror. */
export class Editor {
  /**
   * @param {HTMLElement} parent
   * @param {string} file The file's name, for a screen reader.
   * @param {string} text
   * @param {(text: string) => void} onEdit Called after the learner's edits, and not `setText`.
   */
  constructor(parent, file, text, onEdit) {
    this.isSetting = false;
    // Ctrl+Enter is left to the page, where it checks the code.
    const keys = cm.defaultKeymap.filter(({ key }) => key !== "Mod-Enter");
    const extensions = [
      cm.lineNumbers(),
      cm.highlightActiveLine(),
      cm.highlightActiveLineGutter(),
      cm.highlightSpecialChars(),
      cm.history(),
      cm.python(),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.closeBrackets(),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.codeFolding({
        placeholderDOM: (_view, onclick) =>
          make("span", { className: "folded", title: say("folded"), onclick }, "…"),
      }),
      cm.keymap.of([...cm.closeBracketsKeymap, ...keys, ...cm.historyKeymap, cm.indentWithTab]),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": say("editor", { file }) }),
      cm.EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged && !this.isSetting) onEdit(this.text);
      }),
      marks,
    ];
    this.view = new cm.EditorView({ parent, doc: text, extensions });
    this.foldExplanation();
  }

  /** @returns {string} */
  get text() {
    return this.view.state.doc.toString();
  }

  /** @param {string} text */
  setText(text) {
    if (text === this.text) return;
    this.isSetting = true;
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
    this.isSetting = false;
    this.foldExplanation();
  }

  /** @param {number[]} lines */
  markLines(lines) {
    this.view.dispatch({ effects: setMarks.of(lines) });
  }

  /** @param {number} number */
  goToLine(number) {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(number, doc.lines)).to;
    const effects = cm.EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
    this.view.focus();
  }

  /** Fold the docstring at the top of the file, since the lesson beside it says the same. */
  foldExplanation() {
    const found = /^(r?"""[^\n"]*)\n.*?(?=""")/s.exec(this.text);
    if (!found) return;
    this.view.dispatch({
      effects: cm.foldEffect.of({ from: found[1].length, to: found[0].length }),
    });
  }
}
