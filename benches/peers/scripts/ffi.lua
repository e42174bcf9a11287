-- Copies creatures into C structs for LuaJIT. Index 0 goes unused, so that `core.lua` runs on them unchanged.

local ffi = require("ffi")
ffi.cdef [[
    typedef struct {
        int32_t scores[7], saves[7], skills[19];
        int32_t level, size, race, armor, shield, main_hand, off_hand, cr;
    } Creature;
]]

---@type table[]
local creatures = ...
local structs = ffi.new("Creature[?]", #creatures + 1)
for i, creature in ipairs(creatures) do
    for name, value in pairs(creature) do
        if type(value) == "table" then
            for j, number in ipairs(value) do structs[i][name][j] = number end
        else
            structs[i][name] = value
        end
    end
end
return structs, ffi.new("int32_t[42]")
