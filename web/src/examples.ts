// What the workbench starts with. Apart from the screen for printed blocks, only this file speaks of a game.

import { BUILT_IN } from "./engine/types";

export const FIRST_FILE = `${BUILT_IN}data/archetypes/guard.ron`;

/** The values that the library lists, and filters by, for any sheet that has them. */
export const COLUMNS = [
  { name: "cr", title: "Challenge", short: "CR ", unless: "has_cr" },
  { name: "type", title: "Type", short: "" },
  { name: "edition", title: "Edition", short: "SRD " },
];

interface Starter {
  title: string;
  about: string;
  /** The inputs of a new file, so that it shows something at once. */
  inputs: string[];
}

const scores = "abilities: {Str: 10, Dex: 10, Con: 10, Int: 10, Wis: 10, Cha: 10}";
const monster = ["size: Medium", 'type: "humanoid"', "level: 2", "cr: 1", scores, "speeds: {Walk: 30}"];

/** By sheet, in the order offered. Any other sheet follows under its own name, and starts empty. */
export const STARTERS = new Map<string, Starter>(
  Object.entries({
    Creature: { title: "Creature", about: "A monster or an NPC, by the 2024 rules.", inputs: monster },
    Creature51: { title: "Creature (2014)", about: "The same, by the 2014 rules.", inputs: monster },
    Encounter: {
      title: "Encounter",
      about: "A party against some foes, and how hard that is.",
      inputs: ["levels: [3, 3, 3, 3]", "foes: []"],
    },
    Duel: {
      title: "Duel",
      about: "Two creatures trade blows, with exact odds.",
      inputs: ['attacker: "monsters/ogre.ron"', 'defender: "archetypes/knight.ron"'],
    },
    Yardstick: {
      title: "Yardstick",
      about: "How a creature stands among the book's of its rating.",
      inputs: ['creature: "monsters/ogre.ron"'],
    },
    Player: {
      title: "Player",
      about: "A player's character in a few figures, for encounters. It has no ability scores.",
      inputs: ["level: 3", "armor_class: 15", "hit_points: 24"],
    },
    Character: {
      title: "Character",
      about: "A character with ability scores, a species and classes.",
      inputs: ["race: Human", "classes: [(class: Fighter, level: 1)]", scores],
    },
    D20: {
      title: "Character (d20)",
      about: "A character by the 3.5 rules.",
      inputs: [scores, "attack_progression: Average"],
    },
  }),
);

/** What a case's numbers start as, where the least that is allowed would be absurd. */
export const FIRST_PAYLOADS = new Map([
  ["Cone", [15]],
  ["Cube", [15]],
  ["Cylinder", [10, 20]],
  ["Emanation", [10]],
  ["Line", [30, 5]],
  ["Sphere", [20]],
]);

export const FIRST_DICE = ["3d6", "4d6kh3"];

export const DICE_HINTS =
  "Advantage is `2d20kh1`. Half damage is `odds(floor(r / 2) for r in 8d6)`. " +
  "The chance to reach 15 is `chance(r >= 15 for r in 1d20 + 5)`.";

export const DICE_EXAMPLES = [
  { title: "Advantage", expressions: ["1d20", "2d20kh1", "2d20kl1"] },
  { title: "Ability scores", expressions: FIRST_DICE },
  { title: "Greatsword or greataxe", expressions: ["2d6 + 3", "1d12 + 3"] },
  { title: "Fireball, and half", expressions: ["8d6", "odds(floor(r / 2) for r in 8d6)"] },
  { title: "Exploding dice", expressions: ["1d6!", "1d8!"] },
  { title: "Fate dice", expressions: ["4dF"] },
  { title: "Counting successes", expressions: ["repeat(6, odds(if r >= 8 then 1 else 0 for r in 1d10))"] },
  {
    title: "+5 to hit AC 16",
    expressions: ["chance(r + 5 >= 16 for r in 1d20)", "chance(r + 5 >= 16 for r in 2d20kh1)"],
  },
];

/** What the built-in templates are called. Any other goes by its own name. */
export const EXPORTS = new Map([
  ["markdown", "Markdown"],
  ["homebrewery", "The Homebrewery"],
  ["obsidian", "Obsidian (Fantasy Statblocks)"],
  ["5etools", "5etools"],
  ["foundry", "Foundry VTT"],
  ["improved-initiative", "Improved Initiative"],
  ["html", "Web page"],
  ["text", "Plain text"],
  ["json", "JSON"],
]);
