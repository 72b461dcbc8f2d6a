// Colours only. Whether the code is right is for the real parser to say.
import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const KEYWORD =
  /^(and|break|do|else|elseif|end|for|function|goto|if|in|local|not|or|repeat|return|then|until|while)$/;
const NUMBER = /^(0x[\da-f]*\.?[\da-f]*|0b[01]*\.?[01]*|\d+\.?\d*|\.\d+)/i;
const NAME = /^[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*/;
const STRING = /^("(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?)/;

interface State {
  long?: { kind: "comment" | "string"; closer: string } | undefined;
}

function readToken(stream: StringStream, state: State, builtins: Set<string>): string | null {
  const opener = !state.long && stream.match(/^(--)?\[(=*)\[/);
  if (Array.isArray(opener)) {
    state.long = { kind: opener[1] ? "comment" : "string", closer: `]${opener[2]}]` };
  }
  if (state.long) {
    const { kind, closer } = state.long;
    if (stream.skipTo(closer) && stream.match(closer)) state.long = undefined;
    else stream.skipToEnd();
    return kind;
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^(--|\/\/).*/)) return "comment";
  if (stream.match(STRING)) return "string";
  if (stream.match(/^\.\.\.?/)) return "operator";
  if (stream.match(NUMBER)) return "number";
  if (stream.match(/^::[^:]*::/)) return "keyword";
  if (stream.match(NAME)) {
    const name = stream.current();
    if (KEYWORD.test(name)) return "keyword";
    if (/^(nil|true|false)$/.test(name)) return "atom";
    return builtins.has(name) ? "variableName.standard" : null;
  }
  return stream.next() === "?" ? "variableName.standard" : "operator";
}

export function pico8(builtins: string[]): Extension {
  const names = new Set(builtins);
  return StreamLanguage.define<State>({
    startState: () => ({}),
    token: (stream, state) => readToken(stream, state, names),
    languageData: { commentTokens: { line: "--" } },
  });
}

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, class: "code-keyword" },
    { tag: tags.number, class: "code-number" },
    { tag: tags.atom, class: "code-atom" },
    { tag: tags.string, class: "code-string" },
    { tag: tags.comment, class: "code-comment" },
    { tag: tags.operator, class: "code-operator" },
    { tag: tags.standard(tags.variableName), class: "code-builtin" },
  ]),
);
