import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Text } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { byId, make, sentence } from "../dom";
import type { Verdict } from "../player";
import type { Facts, Place, Problem, Rewrite } from "../wasm/protocol";
import { highlighting, pico8 } from "./language";
import { margin, setRewrites } from "./margin";
import { scrubbing } from "./scrub";

function offsetOf(text: Text, place: Place): number {
  const line = text.line(Math.max(1, Math.min(place.line, text.lines)));
  const characters = line.text.match(/.\ufe0f?/gsu) ?? [];
  return line.from + characters.slice(0, place.column - 1).join("").length;
}

function wordsOf(problem: Problem): string {
  return [problem.message, problem.hint ?? ""].filter(Boolean).map(sentence).join(" ");
}

export class Editor {
  private readonly view = new EditorView({ parent: byId("editor") });
  private readonly language = new Compartment();
  private builtins: string[] = [];

  constructor(private readonly onEdit: (code: string) => void) {}

  /** Starts afresh, with nothing to undo. */
  open(code: string): void {
    const extensions = [
      lineNumbers(),
      margin,
      history(),
      drawSelection(),
      highlightActiveLine(),
      highlightSpecialChars(),
      bracketMatching(),
      highlighting,
      scrubbing,
      this.language.of(pico8(this.builtins)),
      // Escape, then Tab, leaves the editor.
      keymap.of([
        ...defaultKeymap,
        ...historyKeymap,
        { key: "Tab", run: indentMore, shift: indentLess },
      ]),
      EditorState.tabSize.of(2),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "The cart's code" }),
      // A file that is dropped is opened, not inserted.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.onEdit(update.state.doc.toString());
      }),
    ];
    this.view.setState(EditorState.create({ doc: code, extensions }));
  }

  learn(facts: Facts): void {
    this.builtins = facts.builtins;
    this.view.dispatch({ effects: this.language.reconfigure(pico8(this.builtins)) });
    const keys = facts.glyphs.map(({ text, byte }) => {
      const onclick = () => {
        this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
        this.view.focus();
      };
      return make("button", { title: `Character ${byte}`, onclick }, text);
    });
    byId("glyphs").replaceChildren(...keys);
  }

  /** As one edit, which can be undone. */
  replace(code: string): void {
    const old = this.view.state.doc.toString();
    let from = 0;
    while (from < old.length && old[from] === code[from]) ++from;
    this.view.dispatch({
      changes: { from, to: old.length, insert: code.slice(from) },
      annotations: isolateHistory.of("full"),
    });
  }

  goTo(place: Place): void {
    const anchor = offsetOf(this.view.state.doc, place);
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }

  showRewrites(rewrites: Rewrite[]): void {
    this.view.dispatch({ effects: setRewrites.of(rewrites) });
  }

  showVerdict({ error, warnings }: Verdict): void {
    const { state } = this.view;
    const diagnostics = [...(error ? [error] : []), ...warnings].flatMap(
      (problem): Diagnostic[] => {
        if (!problem.from || !problem.to) return [];
        const from = offsetOf(state.doc, problem.from);
        const to = Math.max(from, offsetOf(state.doc, problem.to));
        const severity = problem === error ? "error" : "warning";
        return [{ from, to, severity, message: wordsOf(problem) }];
      },
    );
    this.view.dispatch(setDiagnostics(state, diagnostics));

    const strip = byId("problem");
    const first = error ?? warnings[0];
    strip.className = error ? "error" : "warning";
    strip.replaceChildren();
    const place = first?.from;
    if (place)
      strip.append(make("button", { onclick: () => this.goTo(place) }, `Line ${place.line}`));
    if (first) strip.append(make("span", {}, wordsOf(first)));
  }
}
