// What Foundry's dnd5e system 5.3 works out from an NPC's data. It knows nothing of rulec or of its templates.

import assert from "node:assert/strict";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** A formula as its dice and its constant. It reads only the terms that it knows. */
export function roll(formula, data = {}) {
  const result = { dice: [], constant: 0 };
  for (const term of String(formula).replaceAll(" - ", " + -").split(" + ").filter(Boolean)) {
    if (/^-?\d+d\d+$/.test(term)) {
      result.dice.push(term);
      continue;
    }
    const factors = term.split(" * ").map((factor) => (factor.startsWith("@") ? data[factor] : Number(factor)));
    assert.ok(factors.every(Number.isInteger), `no such term: ${term}`);
    result.constant += factors.reduce((product, factor) => product * factor);
  }
  return result;
}

function armorClass(actor, mods) {
  const { calc, flat } = actor.system.attributes.ac;
  const equipped = actor.items.filter((item) => item.type === "equipment" && item.system.equipped).map((item) => item.system);
  const shield = equipped.find((item) => item.type.value === "shield")?.armor.value ?? 0;
  const worn = equipped.find((item) => ["light", "medium", "heavy"].includes(item.type.value));
  const dexterity = worn?.type.value === "heavy" ? 0 : Math.min(mods.dex, worn?.armor.dex ?? Infinity);
  const bases = {
    natural: flat,
    default: (worn?.armor.value ?? 10) + dexterity,
    mage: 13 + mods.dex,
    unarmoredMonk: 10 + mods.dex + mods.wis,
    unarmoredBarb: 10 + mods.dex + mods.con,
    unarmoredBard: 10 + mods.dex + mods.cha,
  };
  return calc === "flat" ? flat : bases[calc] + shield;
}

export function derive(actor) {
  const { abilities, attributes, bonuses, details, skills } = actor.system;
  const mapped = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
  const mods = mapped(abilities, (ability) => Math.floor((ability.value - 10) / 2));
  const prof = details.cr === null ? 0 : Math.floor((Math.max(details.cr, 1) + 7) / 4);
  const data = { "@prof": prof, ...Object.fromEntries(Object.entries(mods).map(([key, mod]) => [`@abilities.${key}.mod`, mod])) };
  const number = (formula) => roll(formula, data).constant;
  const dc = (ability) => 8 + prof + mods[ability] + number(bonuses.spell.dc);

  function damage(part, modifier = 0) {
    const dice = part.number ? `${part.number}d${part.denomination}` : "";
    const result = roll(part.custom?.enabled ? part.custom.formula : [dice, part.bonus].filter(Boolean).join(" + "), data);
    return { ...result, constant: result.constant + (result.dice.length > 0 ? modifier : 0), types: part.types };
  }

  function attack({ system: weapon }, { attack, damage: { includeBase, parts } }) {
    const isSpell = attack.type.classification === "spell";
    const general = bonuses[`${attack.type.value[0]}${isSpell ? "sak" : "wak"}`]?.attack ?? "";
    const derived = [mods[attack.ability], weapon.proficient === 0 ? 0 : prof, number(general)];
    const modifier = isSpell && weapon.type.value === "natural" ? 0 : mods[attack.ability];
    const keepsRange = weapon.type.value === "natural" || weapon.type.value.endsWith("R") || weapon.properties.includes("thr");
    return {
      toHit: number(attack.bonus) + (attack.flat ? 0 : sum(derived)),
      damage: [...(includeBase ? [damage(weapon.damage.base, modifier)] : []), ...parts.map((part) => damage(part))],
      versatile: weapon.properties.includes("ver") ? damage(weapon.damage.versatile, modifier) : null,
      distances: [weapon.range.reach, ...(keepsRange ? [weapon.range.value, weapon.range.long] : [null, null])],
    };
  }

  const activities = (type) =>
    actor.items.flatMap((item) => Object.values(item.system.activities ?? {}).filter((one) => one.type === type).map((one) => [item, one]));
  const skillTotals = mapped(skills, (skill) => mods[skill.ability] + Math.floor(skill.value * prof) + number(skill.bonuses.check));
  const caster = attributes.spellcasting;
  return {
    ac: armorClass(actor, mods),
    initiative: mods.dex + number(attributes.init.bonus),
    saves: mapped(abilities, (ability, key) => mods[key] + ability.proficient * prof + number(ability.bonuses.save)),
    skills: skillTotals,
    passivePerception: 10 + skillTotals.prc + number(skills.prc.bonuses.passive),
    casting: caster ? { dc: dc(caster), toHit: prof + mods[caster] + number(bonuses.rsak.attack) } : null,
    attacks: activities("attack").map(([item, activity]) => attack(item, activity)),
    dcs: activities("save").map(([, { save, damage }]) => ({
      abilities: save.ability,
      dc: save.dc.calculation ? dc(save.dc.calculation) : number(save.dc.formula),
      half: damage.onSave === "half",
    })),
    otherRolls: [
      ...[...activities("save"), ...activities("damage")].flatMap(([, activity]) => activity.damage.parts),
      ...activities("heal").map(([, activity]) => activity.healing),
    ].map((part) => damage(part)),
  };
}
