/** A block with two slips: its hit points, and its attack bonus. */
export const EXAMPLE = `Lamp Lighter
Small humanoid, neutral good

Armor Class 13 (leather armor)
Hit Points 12 (3d6 + 3)
Speed 25 ft.

STR DEX CON INT WIS CHA
8 (-1) 14 (+2) 12 (+1) 10 (+0) 13 (+1) 10 (+0)

Senses passive Perception 11
Challenge 1/8 (25 XP)

Actions
Hot Pole. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 4 (1d4 + 2) fire damage.
`;
