// Files that several tests start from.

/** A game that the workbench has never heard of. */
export const OWN_GAME = {
  "rules/sailor.rules": `// One of a ship's crew.
sheet Sailor
enum Post { Deck, Rigging }
input name: Text
/// How much they can take.
input grit: Int in 1..=10
input post: Post = Deck
output stamina = 2 * grit as "grit" + (if post == Rigging then 3 as "rigging" else 0)
output haul = odds(r + grit for r in 2d6)
`,
};

export const BLESSED = `// A blessing adds to the AC.
extends Creature
/// What the gods add.
input blessing: Int in 0..=5 = 0
override ac = base + blessing as "blessing"
`;

export const SERGEANT = `Creature(extends: "archetypes/guard.ron", name: "Sergeant", level: 4)\n`;

export const HOSTILE = `<img src=x onerror=alert(1)><script>alert(2)</script>`;
