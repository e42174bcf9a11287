// Works out each exported actor's figures by Foundry's rules, and expects ours.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { derive, roll } from "./foundry-rules.js";
import { BESTIARY, CHOSEN, HOSTILE, REGENT, asShown, creaturesOf, exported, results, rulec, scratch, withoutEntities } from "./support.js";

const vocabulary = JSON.parse(readFileSync(new URL("foundry-vocabulary.json", import.meta.url), "utf8"));
const SKILLS = {
  acr: "Acrobatics", ani: "AnimalHandling", arc: "Arcana", ath: "Athletics", dec: "Deception", his: "History", ins: "Insight",
  itm: "Intimidation", inv: "Investigation", med: "Medicine", nat: "Nature", prc: "Perception", prf: "Performance",
  per: "Persuasion", rel: "Religion", slt: "SleightOfHand", ste: "Stealth", sur: "Survival",
};

function actors(...words) {
  const folder = mkdtempSync(join(scratch, "actors-"));
  rulec("eval", ...words, "--template", "foundry", "-o", folder);
  return readdirSync(folder).sort().map((file) => JSON.parse(readFileSync(join(folder, file), "utf8")));
}
const actor = (...words) => JSON.parse(exported("foundry", ...words));
const item = (owner, name) => owner.items.find((one) => one.name === name).system;
const activities = (system) => Object.values(system.activities);
const inAnyOrder = (list) => list.map((one) => JSON.stringify(one)).sort();

function damageOf({ damage, type }) {
  const word = { "hit points": "healing", "temporary hit points": "temphp" }[type?.toLowerCase()] ?? type?.toLowerCase();
  return { ...roll(damage), types: vocabulary.words["damage type"].includes(word) ? [word] : [] };
}

/** A creature's figures, in the shape that `derive` gives. */
function figuresOf(creature) {
  const { attacks, feature_stats: features, spellcasting_stats: castings } = creature;
  const casting = castings.find(({ name }) => name === "Spellcasting") ?? castings[0];
  return {
    ac: creature.ac,
    initiative: creature.initiative,
    saves: Object.fromEntries(Object.entries(creature.save_bonuses).map(([ability, bonus]) => [ability.toLowerCase(), bonus])),
    skills: Object.fromEntries(Object.entries(SKILLS).map(([key, skill]) => [key, creature.skill_bonuses[skill]])),
    passivePerception: creature.passive_perception,
    casting: casting ? { dc: casting.dc, toHit: casting.to_hit } : null,
    attacks: attacks.map((attack) => ({
      toHit: attack.to_hit,
      damage: [...(attack.damage === null ? [] : [attack]), ...attack.plus.filter(({ when }) => !when)].map(damageOf),
      versatile: attack.versatile && damageOf(attack.versatile),
      distances: [attack.reach, attack.range, attack.long_range],
    })),
    dcs: features.filter(({ save }) => save).map(({ save, or_save, dc, half }) => ({
      abilities: [save, or_save].filter(Boolean).map((ability) => ability.toLowerCase()),
      dc,
      half: half ?? false,
    })),
    otherRolls: [
      ...attacks.flatMap(({ instead, plus, riders }) => [...instead, ...plus.filter(({ when }) => when), ...riders]),
      ...features.flatMap(({ rolls }) => rolls),
    ].map(damageOf),
  };
}

const comparable = (figures) =>
  ({ ...figures, attacks: inAnyOrder(figures.attacks), dcs: inAnyOrder(figures.dcs), otherRolls: inAnyOrder(figures.otherRolls) });

/** Each leaf's path and value. Positions, and the keys of abilities, skills, slots and activities, become `*`. */
function leaves(value, path = "") {
  if (value === null || typeof value !== "object") return [[path, value]];
  const isOpen = Array.isArray(value) || /^system\.(abilities|skills|spells)$|\.activities$/.test(path);
  return Object.entries(value).flatMap(([key, part]) => leaves(part, `${path}${path && "."}${isOpen ? "*" : key}`));
}

function assertKnownToFoundry(one) {
  for (const [path, value] of leaves(one)) {
    const kind = vocabulary.inActors[path] ?? vocabulary.inSource[path];
    assert.ok(kind, `${one.name}: no such key as ${path}`);
    const isRight = kind in vocabulary.words ? vocabulary.words[kind].includes(value) : value === null || typeof value === kind;
    assert.ok(isRight, `${one.name}: ${path} is ${JSON.stringify(value)}, which is no ${kind}`);
  }
  for (const ids of [one.items.map(({ _id }) => _id), ...one.items.map(({ system }) => Object.keys(system.activities ?? {}))]) {
    assert.equal(new Set(ids.filter((id) => /^[a-zA-Z0-9]{16}$/.test(id))).size, ids.length);
  }
}

const SAMPLE = ["data/archetypes", "data/monsters/adult_red_dragon.ron", "data/monsters/vampire.ron", "data/monsters/wyvern.ron"];
const bestiary = actors(...BESTIARY);
const collections = {
  "the bestiary": [BESTIARY, 647, bestiary],
  "elite creatures": [[...SAMPLE, "--with", "rules/variants/elite.rules"], 20],
  "creatures under a house rule that changes every formula": [[...SAMPLE, "--with", "tests/export/upheaval.rules"], 20],
  "characters": [["data/party"], 4],
  "chosen figures and an author's own words": [[CHOSEN, REGENT], 2],
};

for (const [name, [words, least, made]] of Object.entries(collections)) {
  test(`Foundry works out our figures for ${name}`, () => {
    const [all, creatures] = [made ?? actors(...words), results(...words)];
    assert.ok(all.length >= least && all.length === creatures.length);
    const byName = new Map(all.map((one) => [`${one.name} ${one.system.source.rules}`, one]));
    for (const creature of creatures) {
      const key = `${creature.name} ${creature.edition === "5.1" ? 2014 : 2024}`;
      const one = byName.get(key);
      assert.deepEqual({ key, ...comparable(derive(one)) }, { key, ...comparable(figuresOf(creature)) });
      assert.equal(one.system.attributes.hp.max, creature.hp);
      assertKnownToFoundry(one);
    }
  });
}

test("the books' creatures leave their figures to Foundry", () => {
  const rolls = bestiary.flatMap(({ items }) => items.flatMap(({ system }) => Object.values(system.activities ?? {})));
  const shareOf = (list, isLive) => list.filter(isLive).length / list.length;
  assert.ok(shareOf(bestiary, ({ system }) => system.attributes.ac.calc !== "flat") > 0.98);
  assert.ok(shareOf(rolls.filter(({ attack }) => attack), ({ attack }) => !attack.flat && !attack.bonus) > 0.98);
  assert.ok(shareOf(rolls.filter(({ save }) => save), ({ save }) => save.dc.calculation) > 0.98);
});

test("a score that is changed in Foundry moves the guard's figures", () => {
  const guard = actor("data/archetypes/guard.ron");
  Object.assign(guard.system.abilities.str, { value: 18 });
  Object.assign(guard.system.abilities.dex, { value: 20 });
  const { ac, attacks: [spear] } = derive(guard);
  // A chain shirt's 13, at most 2 of Dexterity, and a shield; Strength +4 and proficiency +2.
  assert.deepEqual([ac, spear.toHit, spear.damage[0].constant], [17, 6, 4]);
});

test("the adult red dragon has its breath, its legendary actions and its spells", () => {
  const dragon = actor("data/monsters/adult_red_dragon.ron");
  const breath = item(dragon, "Fire Breath");
  assert.deepEqual(breath.uses.recovery, [{ period: "recharge", formula: "5", type: "recoverAll" }]);
  const [{ target: { template }, consumption }] = activities(breath);
  assert.deepEqual([template.type, template.size, consumption.targets[0].type], ["cone", "60", "itemUses"]);
  assert.deepEqual([dragon.system.resources.legact.max, dragon.system.resources.legres.max], [3, 3]);
  assert.deepEqual(activities(item(dragon, "Pounce"))[0].activation, { type: "legendary", value: 1 });
  assert.match(item(dragon, "Multiattack").description.value, /three Rend attacks/);
  assert.match(item(dragon, "Spellcasting").description.value, /DC 20.*Fireball/);
  assert.deepEqual([dragon.system.traits.di.value, dragon.system.traits.languages.value], [["fire"], ["common", "draconic"]]);
  assert.equal(dragon.prototypeToken.width, 3);

  const old = actor("data/srd51/monsters/adult_red_dragon.ron");
  assert.deepEqual(activities(item(old, "Wing Attack"))[0].activation, { type: "legendary", value: 2 });
});

test("a defense or a language takes effect only as far as its words say", () => {
  const traits = (setting) => actor("data/archetypes/guard.ron", "--set", setting).system.traits;
  assert.deepEqual(traits("resistances=cold; piercing and slashing from nonmagical attacks that aren't silvered").dr,
    { value: ["cold", "piercing", "slashing"], bypasses: ["mgc", "sil"], custom: "" });
  assert.deepEqual(traits("resistances=bludgeoning; piercing from nonmagical attacks; fire while wet").dr,
    { value: ["bludgeoning"], bypasses: [], custom: "fire while wet; piercing from nonmagical attacks" });
  assert.deepEqual(traits("languages=Orc, understands Common, Elvish, and Giant; telepathy 60 ft.").languages,
    { value: ["orc"], custom: "understands Common, Elvish, and Giant", communication: { telepathy: { value: 60, units: "ft" } } });
});

test("hostile text is only text in an actor", () => {
  const texts = [...HOSTILE, "[[/r 1d20]] [[1d6]] @UUID[Actor.abc]{x} &Reference[prone] @Embed[a]"];
  const hostile = actors(creaturesOf("hostile", texts));
  const harmless = actors(creaturesOf("harmless", texts.map((text) => text.replace(/\S/gu, "a"))));
  const pages = (one) => [one.system.details.biography.value, ...one.items.map(({ system }) => system.description?.value ?? "")];
  const tags = (one) => pages(one).map((html) => html.match(/<[^>]*>/g));
  assert.deepEqual(hostile.map(tags), harmless.map(tags));
  for (const [index, one] of hostile.entries()) {
    assertKnownToFoundry(one);
    assert.equal(one.name, texts[index].trim());
    // Foundry's enrichers read the text of the parsed page.
    const shown = withoutEntities(pages(one).join("").replace(/<a .*?<\/a>/g, ""));
    assert.doesNotMatch(shown, /\[\[|[@&]\w+\[|\w:\/\//);
    const echo = withoutEntities(item(one, "Echo").description.value).replaceAll("\u2060", "");
    assert.ok(echo.includes(asShown(texts[index].split(/\r?\n/)[0])), echo);
  }
});
