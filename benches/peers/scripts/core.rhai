// The core workload, unrolled, in locals and operators, which are Rhai's fast paths. The host passes its tables and the
// creature's fields as variables.
let pb = 2 + ((level - 1) >> 2);
let str = (scores[0] - 10) >> 1;
let dex = (scores[1] - 10) >> 1;
let con = (scores[2] - 10) >> 1;
let int = (scores[3] - 10) >> 1;
let wis = (scores[4] - 10) >> 1;
let cha = (scores[5] - 10) >> 1;
let die = hit_die[size - 1];
let hp = ((level * (die + 1)) >> 1) + level * con;
let least = least_dex[armor - 1];
let most = most_dex[armor - 1];
let a = str + no_str[main_hand - 1];
let b = str + no_str[off_hand - 1];
let other = dex + no_dex[main_hand - 1];
if other > a { a = other; }
other = dex + no_dex[off_hand - 1];
if other > b { b = other; }
let perception = wis + skills[11] * pb;
[
    str, dex, con, int, wis, cha,
    str + saves[0] * pb, dex + saves[1] * pb, con + saves[2] * pb,
    int + saves[3] * pb, wis + saves[4] * pb, cha + saves[5] * pb,
    dex + skills[0] * pb, wis + skills[1] * pb, int + skills[2] * pb,
    str + skills[3] * pb, cha + skills[4] * pb, int + skills[5] * pb,
    wis + skills[6] * pb, cha + skills[7] * pb, int + skills[8] * pb,
    wis + skills[9] * pb, int + skills[10] * pb, perception,
    cha + skills[12] * pb, cha + skills[13] * pb, int + skills[14] * pb,
    dex + skills[15] * pb, dex + skills[16] * pb, wis + skills[17] * pb,
    pb, die, if hp < 1 { 1 } else { hp },
    armor_base[armor - 1] + (if dex < least { least } else if dex > most { most } else { dex }) + 2 * shield,
    pb + a, average[main_hand - 1] + a, pb + b, average[off_hand - 1] + b,
    10 + perception, race_speed[race - 1], cr_xp[cr - 1],
]
