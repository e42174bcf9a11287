// The TextMate grammars, run by VS Code's own tokeniser.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const root = new URL("../../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");

await oniguruma.loadWASM(readFileSync(new URL("../node_modules/vscode-oniguruma/release/onig.wasm", import.meta.url)));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => JSON.parse(read(`editors/vscode/syntaxes/${scope.split(".")[1]}.tmLanguage.json`)),
});
const rules = await registry.loadGrammar("source.rulec");
const data = await registry.loadGrammar("source.ron");

// Each piece that is not blank with its innermost scope, and how many scopes are still open at the end.
function tokenise(text, grammar = rules) {
  let state = textmate.INITIAL;
  const pieces = text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map((token) => [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1).replace(/\.\w+$/, "")]);
  });
  return { pieces: pieces.filter(([piece]) => piece.trim()), open: state.depth - 1 };
}

for (const [folder, extension, grammar] of [
  ["rules", ".rules", rules],
  ["tests/language/cases", ".rules", rules],
  ["data/tables", ".ron", data],
  ["data/archetypes", ".ron", data],
]) {
  test(`every character in ${folder} has a scope, and none is left open`, () => {
    const names = readdirSync(new URL(folder, root), { recursive: true }).filter((name) => name.endsWith(extension));
    assert.ok(names.length > 5);
    for (const name of names) {
      const { pieces, open } = tokenise(read(`${folder}/${name}`), grammar);
      assert.deepEqual(pieces.filter(([, scope]) => /^(source|meta|invalid)/.test(scope)), [], name);
      assert.equal(open, 0, name);
    }
  });
}

test("every keyword of the language is one", () => {
  const keywords = read("src/language/syntax/grammar.pest").match(/^keyword\s*=[^}]*/m)[0].match(/(?<=")[a-z]+(?=")/g);
  assert.ok(keywords.includes("override"));
  for (const keyword of keywords) {
    assert.match(tokenise(keyword).pieces[0][1], /^(keyword|storage|constant\.language)/, keyword);
  }
});

test("pieces get the scopes that themes know", () => {
  for (const [text, piece, scope] of [
    ["/// The book.", "/// The book.", "comment.line.documentation"],
    ["a // 2", "// 2", "comment.line.double-slash"],
    ["2d6 + 1", "2d6", "constant.numeric.dice"],
    ...["4d6kh3", "2d20kl1", "5d6dl2", "1d6!", "2d%", "4dF", "4d6!kh3"].map((dice) => [dice, dice, "constant.numeric.dice"]),
    ["1d6!=2", "!=", "keyword.operator"],
    ["A { ..a, b: 1 }", "..", "keyword.operator"],
    ['hint spells = "a"', "hint", "storage.type"],
    ["hint and a", "hint", "variable.other"],
    ["Odds<Int>", "Odds", "support.type"],
    ["d20", "d20", "variable.other"],
    ["1..=20", "..=", "keyword.operator"],
    ["0.7", "0.7", "constant.numeric"],
    ["fn épée(n: Int) = n", "épée", "entity.name.function"],
    ["enum Int { A }", "Int", "entity.name.type"],
    ["x?.table", "table", "variable.other.member"],
    ["record R { input: Int }", "input", "variable.other.member"],
    ['test "a" = true', "test", "storage.type"],
    ['warn a else "b"', "warn", "storage.type"],
    ["let test = hint", "test", "variable.other"],
    ["fold(a = 0, a for b in c)", "fold", "keyword.control"],
    ["fold(a == 0)", "fold", "entity.name.function"],
    ['13 as "mail"', "as", "keyword.operator.word"],
    ["iffy", "iffy", "variable.other"],
    ['"a // b"', "a // b", "string.quoted.double"],
    ['"a {count({1: 2}) + n} b"', "n", "variable.other"],
    ['"a {f("b")} c"', " c", "string.quoted.double"],
    ['"a \\{ b"', "\\{", "constant.character.escape"],
    ['use "{a}.rules"', '"{a}.rules"', "string.quoted.double"],
    ['"unclosed {a\nlet', "let", "storage.type"],
  ]) {
    assert.equal(tokenise(text).pieces.find(([found]) => found === piece)?.[1], scope, text);
  }
});
