// Colours rules and data by their words alone. What a name means is the engine's to say, in a hover.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const TOKENS: [RegExp, string | null][] = [
  [/^\/\/.*/, "comment"],
  [/^"(\\.|[^"\\])*"?/, "string"],
  [/^\d[\w%]*(\.\d+)?/, "number"],
  [/^(true|false|none|None)\b/, "number"],
  [/^(sheet|extends?|use|enum|record|table|let|input|output|fn|require|override)\b(?!\s*:)/, "keyword"],
  [/^(if|then|else|match|for|in|and|or|not|fail|base)\b(?!\s*:)/, "keyword"],
  [/^(warn|test|hint|from|as)(?=\s+[^\s=:])/, "keyword"],
  [/^\p{Lu}[\p{L}\p{N}_]*/u, "typeName"],
  [/^[\p{L}_][\p{L}\p{N}_]*/u, null],
];

export const language = StreamLanguage.define({
  name: "rulec",
  languageData: { commentTokens: { line: "//" } },
  token(stream) {
    const found = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[1] ?? null;
  },
});

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
    { tag: tags.string, color: "var(--good)" },
    { tag: tags.number, color: "var(--blue)" },
    { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
    { tag: tags.typeName, color: "var(--purple)" },
  ]),
);
