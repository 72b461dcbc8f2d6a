// Changing a number by dragging it, or with Alt and the up and down keys.
import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

const PIXELS_PER_STEP = 5;

/** A number as it is written, which keeps its base and its places as it changes. */
class Numeral {
  private readonly radix: number;
  private readonly prefix: string;
  private readonly places: number;
  private readonly units: number;
  private readonly bare: boolean;

  constructor(
    private readonly from: number,
    private to: number,
    text: string,
    private readonly afterMinus: boolean,
  ) {
    const [, sign, prefix = "", whole = "", fraction = ""] =
      /^(-?)(0[xb])?([^.]*)\.?(.*)/i.exec(text) ?? [];
    this.prefix = prefix;
    this.radix = { "0x": 16, "0b": 2 }[prefix.toLowerCase()] ?? 10;
    this.places = fraction.length;
    this.bare = whole === "";
    this.units = (sign ? -1 : 1) * (Number.parseInt(whole + fraction, this.radix) || 0);
  }

  static at(state: EditorState, position: number): Numeral | undefined {
    const node = ([1, -1] as const)
      .map((side) => syntaxTree(state).resolveInner(position, side))
      .find((found) => found.name === "number");
    if (!node) return undefined;
    const before = state.sliceDoc(Math.max(0, node.from - 20), node.from);
    const from = node.from - (/[-=(,{[*/\\+<>%^]\s*-$/.test(before) ? 1 : 0);
    const afterMinus = state.sliceDoc(Math.max(0, from - 1), from) === "-";
    return new Numeral(from, node.to, state.sliceDoc(from, node.to), afterMinus);
  }

  /** By so many of its last digit, from its first value. */
  shift(view: EditorView, steps: number): void {
    const units = this.units + steps;
    const digits = Math.abs(units)
      .toString(this.radix)
      .padStart(this.places + (this.bare ? 0 : 1), "0");
    const point = digits.length - this.places;
    // Two minus signs together would begin a comment.
    const sign = units >= 0 ? "" : this.afterMinus ? " -" : "-";
    const fraction = this.places > 0 ? `.${digits.slice(point)}` : "";
    const insert = sign + this.prefix + digits.slice(0, point) + fraction;
    if (insert === view.state.sliceDoc(this.from, this.to)) return;
    view.dispatch({
      changes: { from: this.from, to: this.to, insert },
      selection: { anchor: this.from + insert.length },
      userEvent: "input.type.scrub",
    });
    this.to = this.from + insert.length;
  }
}

function isNumber(target: EventTarget | null): target is Element {
  return target instanceof Element && target.closest(".code-number") !== null;
}

function drag(start: PointerEvent, view: EditorView): void {
  if (start.button !== 0 || start.shiftKey || !isNumber(start.target)) return;
  const numeral = Numeral.at(view.state, view.posAtDOM(start.target));
  if (!numeral) return;
  const listening = new AbortController();
  const { signal } = listening;
  let moved = false;
  // The number's own element is replaced as it changes.
  view.dom.setPointerCapture(start.pointerId);
  const move = (event: PointerEvent) => {
    const steps = Math.trunc((event.clientX - start.clientX) / PIXELS_PER_STEP);
    moved ||= steps !== 0;
    if (moved) numeral.shift(view, steps);
  };
  const finish = (event: PointerEvent) => {
    listening.abort();
    if (event.type === "pointercancel" || (moved && event.pointerType === "touch")) return;
    const anchor = view.posAtCoords({ x: start.clientX, y: start.clientY });
    if (!moved && anchor !== null) view.dispatch({ selection: { anchor } });
    view.focus();
  };
  view.dom.addEventListener("pointermove", move, { signal });
  view.dom.addEventListener("pointerup", finish, { signal });
  view.dom.addEventListener("pointercancel", finish, { signal });
  // Keeps the editor from starting a selection.
  start.preventDefault();
}

function nudge(steps: number): (view: EditorView) => boolean {
  return (view) => {
    const numeral = Numeral.at(view.state, view.state.selection.main.head);
    numeral?.shift(view, steps);
    return numeral !== undefined;
  };
}

export const scrubbing: Extension = [
  EditorView.domEventObservers({ pointerdown: drag }),
  Prec.high(
    keymap.of([
      { key: "Alt-ArrowUp", run: nudge(1) },
      { key: "Alt-ArrowDown", run: nudge(-1) },
    ]),
  ),
];
