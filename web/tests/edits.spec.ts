// A form's edits as text, with no page: what is written, and that the form then shows what was asked for.

import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { initSync } from "../engine/pkg/rulec.js";
import { answers } from "../src/engine/answers";
import type { Edit, FilledForm, JsonObject, Outcome, Project } from "../src/engine/types";
import { ROOT } from "./programs";

const FILE = "data/x.ron";
const projectOf = (text: string): Project => ({ files: { [FILE]: text }, houseRules: [] });
const formOf = (text: string): FilledForm => succeeded(answers.form(projectOf(text), FILE));
const edited = (text: string, ...edits: Edit[]): string => succeeded(answers.edit(projectOf(text), FILE, edits));
const evaluated = (text: string): JsonObject => succeeded(answers.evaluate(projectOf(text), FILE)).values;

function succeeded<T>({ value, diagnostics }: Outcome<T>): T {
  if (value === null) throw new Error(diagnostics.map(({ message }) => message).join("\n"));
  return value;
}

test.beforeAll(() => initSync({ module: readFileSync(join(ROOT, "web/engine/pkg/rulec_bg.wasm")) }));

test("values are written as a person would type them, and comments stay", () => {
  const text = edited(
    '(extends: "guard", own_attacks: [(name: "Bite" /* sharp */, dice: "1d4")])',
    { set: ["own_attacks", 0, "dice"], to: "2d6" },
    { set: ["cr"], to: "2" },
    { set: ["features", 0], to: { name: 'A "b"\n', area: { Line: [30, 5] } } },
    { set: ["spellcasting", 0], to: { ability: "Int" } },
    { set: ["spellcasting", 0, "per_day", "2", 0], to: "Fly" },
    { set: ["armor"], to: null },
  );
  expect(text).toContain('(name: "Bite" /* sharp */, dice: "2d6")');
  for (const part of ["cr: 2", String.raw`"A \"b\"\n"`, "area: Line(30, 5)", 'per_day: {2: ["Fly"]}', "armor: None"]) {
    expect(text).toContain(part);
  }
});

test("a formatted file stays formatted as it grows", () => {
  const feature = (name: string): JsonObject => ({ name, text: "It does a thing that takes many words to tell." });
  const text = edited('Creature(extends: "guard")\n', { set: ["features"], to: [feature("One"), feature("Two")] });
  expect(text).toMatch(/^ {8}\(name: "One", .*\n {8}\(name: "Two", /m);
});

test("several edits of a built-in file all reach its text", () => {
  const edits = [
    { set: ["name"], to: "Watchman" },
    { set: ["level"], to: 4 },
  ];
  const text = succeeded(answers.edit(projectOf("()"), "<built-in>/data/archetypes/guard.ron", edits));
  expect(evaluated(text)).toMatchObject({ name: "Watchman", hp: 22 });
});

test("a variant changes one key of an inherited map, drops another, and inherits again", () => {
  const parent = '(extends: "adult_red_dragon")';
  const text = edited(parent, { set: ["speeds", "Fly"], to: 10 }, { remove: ["speeds", "Climb"] });
  expect(text).toContain("speeds: {Fly: 10}");
  expect(evaluated(text).speeds).toEqual({ Walk: 40, Fly: 10 });
  expect(evaluated(edited(text, { reset: "speeds" })).speeds).toEqual({ Walk: 40, Climb: 40, Fly: 80 });
  expect(evaluated(edited('(extends: "guard")', { remove: ["shield"] })).ac).toBe(14);
});

test("an inherited item keeps its place when it is renamed, and a blank one replaces no other", () => {
  const parent = '(extends: "troll")';
  const [first, ...rest] = formOf(parent).values.features as JsonObject[];
  const text = edited(parent, { set: ["features", 0, "name"], to: "Charge" }, { set: ["features", 3], to: {} });
  expect(formOf(text).values.features).toEqual([{ ...first, name: "Charge" }, ...rest, {}]);
  expect(formOf(edited(parent, { remove: ["features", 0] })).values.features).toEqual(rest);
});

test("a member that is written in place keeps its sheet", () => {
  const party = 'party: [Player(name: "Bo", level: 5, armor_class: 16, hit_points: 44)]';
  const text = edited(`Encounter(${party}, foes: [(creature: "ogre")])`, { set: ["party", 0, "saves"], to: ["Dex"] });
  expect(text).toMatch(/Player\(.*saves: \[Dex\]/s);
  expect(evaluated(text).xp).toBe(450);
});

test("an error's path counts among the inherited items, in the rules' spelling", () => {
  const { diagnostics } = answers.evaluate(projectOf('(extends: "troll", Features: [(name: "Z", Cost: 0)])'), FILE);
  expect(diagnostics[0]?.places[0]?.path).toEqual(["features", 3, "cost"]);
});

test("every input of a shipped creature can be written back as the form shows it", () => {
  for (const name of ["lich", "vampire", "ancient_gold_dragon", "werewolf", "srd51/archetypes/archmage"]) {
    const variant = `(extends: "${name}")`;
    const { form, values } = formOf(variant);
    const text = edited(`${form.sheet}()`, ...Object.entries(values).map(([input, to]) => ({ set: [input], to })));
    expect(evaluated(text)).toEqual(evaluated(variant));
  }
});
