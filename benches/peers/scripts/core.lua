-- The core workload, tuned: tables as upvalues, sets as arrays of 0 and 1, no loops or branches,
-- one reused table of results. The host fills in the tables, and HALF and QUARTER with its Lua's fastest floor division.

---@alias Numbers integer[]
---@class Creature
---@field scores Numbers
---@field saves Numbers
---@field skills Numbers
---@field level integer
---@field size integer
---@field race integer
---@field armor integer
---@field shield integer
---@field main_hand integer
---@field off_hand integer
---@field cr integer

local min, max = math.min, math.max
--TABLES

---@param c Creature
---@param out Numbers
---@return integer
local function derive(c, out)
    local scores, saves, skills, level = c.scores, c.saves, c.skills, c.level
    local pb = 2 + QUARTER(level - 1)
    local str = HALF(scores[1] - 10)
    local dex = HALF(scores[2] - 10)
    local con = HALF(scores[3] - 10)
    local int = HALF(scores[4] - 10)
    local wis = HALF(scores[5] - 10)
    local cha = HALF(scores[6] - 10)
    out[1], out[2], out[3], out[4], out[5], out[6] = str, dex, con, int, wis, cha
    local sum, v = str + dex + con + int + wis + cha, 0
    v = str + saves[1] * pb; out[7] = v; sum = sum + v
    v = dex + saves[2] * pb; out[8] = v; sum = sum + v
    v = con + saves[3] * pb; out[9] = v; sum = sum + v
    v = int + saves[4] * pb; out[10] = v; sum = sum + v
    v = wis + saves[5] * pb; out[11] = v; sum = sum + v
    v = cha + saves[6] * pb; out[12] = v; sum = sum + v
    v = dex + skills[1] * pb; out[13] = v; sum = sum + v
    v = wis + skills[2] * pb; out[14] = v; sum = sum + v
    v = int + skills[3] * pb; out[15] = v; sum = sum + v
    v = str + skills[4] * pb; out[16] = v; sum = sum + v
    v = cha + skills[5] * pb; out[17] = v; sum = sum + v
    v = int + skills[6] * pb; out[18] = v; sum = sum + v
    v = wis + skills[7] * pb; out[19] = v; sum = sum + v
    v = cha + skills[8] * pb; out[20] = v; sum = sum + v
    v = int + skills[9] * pb; out[21] = v; sum = sum + v
    v = wis + skills[10] * pb; out[22] = v; sum = sum + v
    v = int + skills[11] * pb; out[23] = v; sum = sum + v
    v = wis + skills[12] * pb; out[24] = v; sum = sum + v
    v = cha + skills[13] * pb; out[25] = v; sum = sum + v
    v = cha + skills[14] * pb; out[26] = v; sum = sum + v
    v = int + skills[15] * pb; out[27] = v; sum = sum + v
    v = dex + skills[16] * pb; out[28] = v; sum = sum + v
    v = dex + skills[17] * pb; out[29] = v; sum = sum + v
    v = wis + skills[18] * pb; out[30] = v; sum = sum + v
    local armor, first, second = c.armor, c.main_hand, c.off_hand
    local die = hit_die[c.size]
    local hp = max(1, HALF(level * (die + 1)) + level * con)
    local ac = armor_base[armor] + min(max(dex, least_dex[armor]), most_dex[armor]) + 2 * c.shield
    local a, b = max(str + no_str[first], dex + no_dex[first]), max(str + no_str[second], dex + no_dex[second])
    local hit_a, damage_a, hit_b, damage_b = pb + a, average[first] + a, pb + b, average[second] + b
    local passive, speed, xp = 10 + out[24], race_speed[c.race], cr_xp[c.cr]
    out[31], out[32], out[33], out[34], out[35], out[36] = pb, die, hp, ac, hit_a, damage_a
    out[37], out[38], out[39], out[40], out[41] = hit_b, damage_b, passive, speed, xp
    return sum + pb + die + hp + ac + hit_a + damage_a + hit_b + damage_b + passive + speed + xp
end

---@param creatures Creature[]
---@param count integer
---@param out Numbers
---@return integer
local function derive_all(creatures, count, out)
    local sum = 0
    for i = 1, count do
        sum = sum + derive(creatures[i], out)
    end
    return sum
end

return derive, derive_all
