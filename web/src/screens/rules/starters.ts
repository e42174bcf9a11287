// New rules files. Each starts as a small example that works, and opens at once.

import { engine } from "../../engine";
import { BUILT_IN } from "../../engine/types";
import { baseName, slug, stem } from "../../store/names";
import { go } from "../../store/route";
import { work } from "../../store/work";

const FIRST_HOUSE_RULE = `// A house rule: everyone is a little harder to hit.
extends Creature

// \`base\` is what the rules gave before. Point at any name to see what it means.
override ac = base + 1 as "house rule"
`;

function add(file: string, others: Record<string, string>, houseRules: readonly string[]): void {
  work.change({ files: others, houseRules });
  go("rules", file);
}

/** It starts switched off, since the example is not yet what the user means. */
export function startHouseRule(name: string, sheet?: string): void {
  const file = work.freePath(`rules/${slug(name)}.rules`);
  const text = sheet ? `// A house rule.\nextends ${sheet}\n\n// Write: override NAME = FORMULA\n` : FIRST_HOUSE_RULE;
  add(file, { [file]: text }, work.houseRules.value);
}

/** The copy takes the original's place among the house rules that are on. It needs its own copy of each table. */
export async function copyHouseRule(original: string): Promise<void> {
  const read = async (file: string): Promise<string | null> => engine.read(work.project.value, file);
  const file = work.freePath(`rules/my_${baseName(original)}`);
  const files: Record<string, string> = {};
  let text = (await read(original)) ?? "";
  for (const [mention, table = ""] of text.matchAll(/\bfrom "([^"*]+)"/g)) {
    const copy = work.freePath(`data/tables/my_${baseName(table)}`);
    files[copy] = (await read(`${BUILT_IN}data/${table}`)) ?? "";
    text = text.replace(mention, `from "${copy.slice("data/".length)}"`);
  }
  add(file, { ...files, [file]: text }, [...work.houseRules.value.filter((rule) => rule !== original), file]);
}

/** A sheet for a game of one's own, with one character to try it on. */
export function startSheet(name: string): void {
  const file = work.freePath(`rules/${slug(name)}.rules`);
  const words = stem(file).replace(/(?:^|_)(.)/gu, (_, letter: string) => letter.toUpperCase());
  const sheet = /^\p{Lu}/u.test(words) ? words : `Game${words}`;
  const rules = `// A game of your own. Its inputs make the form, and its outputs are worked out from them.
sheet ${sheet}

input name: Text

/// How many dice they roll.
input grit: Int in 1..=5 = 2

output stamina = 10 + 3 * grit

/// The best of their dice.
output best_die = keep_highest(grit, 1d6, 1)
`;
  const example = work.freePath(`data/${stem(file)}_example.ron`);
  add(file, { [file]: rules, [example]: `${sheet}(name: "First ${sheet}", grit: 3)\n` }, work.houseRules.value);
}
