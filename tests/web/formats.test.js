// Gives each export to a reader that is not ours.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { Marked } from "marked";
import definitionLists from "marked-definition-lists";
import extendedTables from "marked-extended-tables";
import YAML from "yaml";

// The package exports only a tester that downloads schemas, so its validator is reached by path.
import { UtilAjv } from "./node_modules/5etools-utils/lib/UtilAjv.js";
import { BESTIARY, CHOSEN, HOSTILE, REGENT, asShown, creaturesOf, exported, imported, results, withoutEntities } from "./support.js";

const hostile = creaturesOf("hostile", HOSTILE);
const harmless = creaturesOf("harmless", HOSTILE.map((text) => text.replace(/\S/gu, "a")));
const collections = {
  "the bestiary of both editions": BESTIARY,
  "imported creatures": [imported(REGENT, "data/archetypes", "data/srd51/monsters")],
  "creatures with every section, and chosen figures": [REGENT, CHOSEN],
  "characters": ["data/party"],
  "hostile creatures": [hostile],
};

/** The homebrew schema, less its two references to the network, which are for maps. */
function homebrewSchema() {
  const folder = new URL("node_modules/5etools-utils/schema/brew/", import.meta.url);
  const offline = (key, value) => (key === "$id" || (key === "$ref" && value.startsWith("https:")) ? undefined : value);
  const ajv = UtilAjv.getValidator();
  for (const path of readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".json"))) {
    ajv.addSchema(JSON.parse(readFileSync(new URL(path, folder), "utf8"), offline), path);
  }
  return ajv.getSchema("homebrew.json");
}
const isHomebrew = homebrewSchema();

const statblocks = (note) =>
  new Marked().lexer(note).filter((token) => token.lang === "statblock").map((fence) => YAML.parse(fence.text));

const ratingOf = (creature) => (creature.has_cr ? creature.cr : undefined);

for (const [name, files] of Object.entries(collections)) {
  const creatures = results(...files);

  test(`5etools' schema accepts ${name}`, () => {
    const file = JSON.parse(exported("5etools", ...files));
    assert.ok(isHomebrew(file), JSON.stringify(isHomebrew.errors?.slice(0, 5), null, 1));
    assert.deepEqual(
      file.monster.map((monster) => [monster.ac[0].ac, monster.hp.average, monster.str, monster.passive, monster.cr?.cr]),
      creatures.map((creature) => [creature.ac, creature.hp, creature.abilities.Str, creature.passive_perception, ratingOf(creature)]),
    );
    const declared = file._meta.sources.map((source) => source.json);
    assert.ok(file.monster.every((monster) => declared.includes(monster.source)));
  });

  test(`a YAML parser reads ${name} from the Obsidian note`, () => {
    const blocks = statblocks(exported("obsidian", ...files));
    assert.deepEqual(
      blocks.map((block) => [block.name, block.ac, block.hp, block.stats, block.modifier, block.cr]),
      creatures.map((creature) => [creature.name, creature.ac, creature.hp, Object.values(creature.abilities), creature.initiative, ratingOf(creature)]),
    );
    for (const entry of blocks.flatMap((block) => [...(block.traits ?? []), ...(block.actions ?? [])])) {
      assert.deepEqual(Object.entries(entry).map(([key, value]) => [key, typeof value]), [["name", "string"], ["desc", "string"]]);
    }
    for (const entries of blocks.flatMap((block) => Object.values(block).filter((value) => value?.[0]?.desc))) {
      assert.equal(new Set(entries.map((entry) => entry.name)).size, entries.length, "the plugin keeps one entry of a name");
    }
  });

  test(`Improved Initiative gets the figures of ${name}`, () => {
    const { Creatures: ids, ...byKey } = JSON.parse(exported("improved-initiative", ...files));
    const blocks = Object.values(byKey);
    assert.deepEqual(Object.keys(byKey), ids.map((id) => `Creatures.${id}`));
    // The tracker adds `InitiativeModifier` to the Dexterity modifier.
    const initiative = (block) => Math.floor((block.Abilities.Dex - 10) / 2) + block.InitiativeModifier;
    assert.deepEqual(
      blocks.map((block) => [block.Name, block.AC.Value, block.HP.Value, block.Abilities, initiative(block), block.Challenge]),
      creatures.map((creature) => [creature.name, creature.ac, creature.hp, creature.abilities, creature.initiative, ratingOf(creature) ?? `${creature.level}`]),
    );
    for (const [index, { attacks, hit_dice, save_bonuses }] of creatures.entries()) {
      const { Actions, HP, Saves } = blocks[index];
      assert.equal(HP.Notes, `(${hit_dice})`);
      assert.ok(Saves.every(({ Name, Modifier }) => save_bonuses[Name] === Modifier));
      assert.ok(attacks.every(({ name, to_hit }) => Actions.some(({ Name, Content }) => Name.startsWith(name) && Content.includes(`${to_hit}`))));
    }
  });
}

test("the schema refuses a wrong file", () => {
  const file = JSON.parse(exported("5etools", REGENT));
  file.monster[0].size = ["Large"];
  assert.ok(!isHomebrew(file));
});

const readers = { markdown: new Marked(), homebrewery: new Marked(definitionLists(), extendedTables()) };
const tagsOf = (html) => html.match(/<[^>]*>/g);

for (const [template, reader] of Object.entries(readers)) {
  test(`the ${template} guard has its rows and its table`, () => {
    const html = reader.parse(exported(template, "data/srd51/archetypes/guard.ron"));
    assert.match(html, template === "markdown" ? /<li><strong>Armor Class<\/strong> 16/ : /<dt><strong>Armor Class<\/strong><\/dt>\s*<dd>16/);
    assert.match(html, /<td[^>]*>13 \(\+1\)<\/td>/);
    assert.match(html, /<em><strong>Spear\.<\/strong><\/em> <em>Melee or Ranged Weapon Attack:<\/em> \+3 to hit/);
  });

  test(`hostile text is only text in ${template}`, () => {
    const html = reader.parse(exported(template, hostile));
    assert.deepEqual(tagsOf(html), tagsOf(reader.parse(exported(template, harmless))));
    const names = [...html.matchAll(/<h2>(.*?)<\/h2>/g)].map(([, name]) => withoutEntities(name).trim());
    assert.deepEqual(names, [...HOSTILE.map(asShown), "Credits"]);
  });
}

test("hostile text is only text inside Obsidian's YAML", () => {
  const shown = (folder) => statblocks(exported("obsidian", folder)).flatMap((block) =>
    [block.traits[0].name, block.languages, block.legendary_description, block.traits[0].desc].map((text) => tagsOf(readers.markdown.parse(text))));
  assert.deepEqual(shown(hostile), shown(harmless));
});

test("hostile text is only text in what Improved Initiative shows as Markdown", () => {
  const shown = (folder) => Object.values(JSON.parse(exported("improved-initiative", folder))).filter((block) => block.Id).flatMap((block) =>
    [block.Description, block.AC.Notes, ...[...block.Traits, ...block.Actions].map((entry) => entry.Content)].map((text) => tagsOf(readers.markdown.parse(text))));
  assert.deepEqual(shown(hostile), shown(harmless));
});
