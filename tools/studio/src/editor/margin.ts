// What the minifier did with each line, beside it.
import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import { make } from "../dom";
import type { Rewrite } from "../wasm/protocol";

export const setRewrites = StateEffect.define<Rewrite[]>();

export function savingText(saving: number): string {
  return saving < 0 ? `+${-saving}` : `−${saving}`;
}

class Savings extends GutterMarker {
  constructor(readonly rewrites: Rewrite[]) {
    super();
  }

  override toDOM(): Node {
    const { rewrites } = this;
    const total = rewrites.reduce((sum, rewrite) => sum + rewrite.saving, 0);
    const title = rewrites.map((r) => `${savingText(r.saving)} ${r.rule}: ${r.summary}`).join("\n");
    return make("div", { title }, savingText(total));
  }
}

function markersFor(rewrites: Rewrite[], text: Text): RangeSet<Savings> {
  const lines = new Map<number, Rewrite[]>();
  for (const rewrite of rewrites) {
    if (rewrite.line < 1 || rewrite.line > text.lines) continue;
    lines.set(rewrite.line, [...(lines.get(rewrite.line) ?? []), rewrite]);
  }
  const markers = [...lines].map(([line, its]) => new Savings(its).range(text.line(line).from));
  return RangeSet.of(markers, true);
}

const markers = StateField.define<RangeSet<Savings>>({
  create: () => RangeSet.empty,
  update(old, transaction) {
    const effect = transaction.effects.find((given) => given.is(setRewrites));
    return effect ? markersFor(effect.value, transaction.newDoc) : old.map(transaction.changes);
  },
});

/** The style sheet shows these after the code, in whatever room the line leaves. */
const ruleNames = EditorView.decorations.compute([markers], (state) => {
  const lines = [];
  for (const cursor = state.field(markers).iter(); cursor.value; cursor.next()) {
    const rules = [...new Set(cursor.value.rewrites.map(({ rule }) => rule))].join(" · ");
    const { from } = state.doc.lineAt(cursor.from);
    lines.push(Decoration.line({ attributes: { "data-rules": rules } }).range(from));
  }
  return Decoration.set(lines);
});

export const margin: Extension = [
  markers,
  ruleNames,
  gutter({ class: "savings", side: "after", markers: (view) => view.state.field(markers) }),
];
