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
import { BESTIARY, HOSTILE, REGENT, asShown, creaturesOf, exported, imported, results, withoutEntities } from "./support.js";

const hostile = creaturesOf("hostile", HOSTILE);
const harmless = creaturesOf("harmless", HOSTILE.map((text) => text.replace(/\S/gu, "a")));
const collections = {
  "the bestiary of both editions": BESTIARY,
  "imported creatures": [imported(REGENT, "data/archetypes", "data/srd51/monsters")],
  "a creature with every section": [REGENT],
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

for (const [name, files] of Object.entries(collections)) {
  const creatures = results(...files);

  test(`5etools' schema accepts ${name}`, () => {
    const file = JSON.parse(exported("5etools", ...files));
    assert.ok(isHomebrew(file), JSON.stringify(isHomebrew.errors?.slice(0, 5), null, 1));
    assert.deepEqual(
      file.monster.map((monster) => [monster.ac[0].ac, monster.hp.average, monster.str, monster.passive, monster.cr.cr]),
      creatures.map((creature) => [creature.ac, creature.hp, creature.abilities.Str, creature.passive_perception, creature.cr]),
    );
    const declared = file._meta.sources.map((source) => source.json);
    assert.ok(file.monster.every((monster) => declared.includes(monster.source)));
  });

  test(`a YAML parser reads ${name} from the Obsidian note`, () => {
    const blocks = statblocks(exported("obsidian", ...files));
    assert.deepEqual(
      blocks.map((block) => [withoutEntities(block.name).trim(), block.ac, block.hp, block.stats, block.cr]),
      creatures.map((creature) => [asShown(creature.name), creature.ac, creature.hp, Object.values(creature.abilities), creature.cr]),
    );
    for (const entry of blocks.flatMap((block) => [...(block.traits ?? []), ...(block.actions ?? [])])) {
      assert.deepEqual(Object.entries(entry).map(([key, value]) => [key, typeof value]), [["name", "string"], ["desc", "string"]]);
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
    assert.deepEqual(names, HOSTILE.map(asShown));
  });
}

test("hostile text is only text inside Obsidian's YAML", () => {
  const shown = (folder) => statblocks(exported("obsidian", folder)).flatMap((block) =>
    [block.name, block.languages, block.legendary_description, block.traits[0].desc].map((text) => tagsOf(readers.markdown.parse(text))));
  assert.deepEqual(shown(hostile), shown(harmless));
});
