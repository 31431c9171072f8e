-- The loaded mods, each with the number key that switches it on and off.
local notices = require("studio.notices")
local replay = require("replay")

local modbar = {}

-- A number key is the scene's unless a mod has it.
---@param key string
---@param down boolean
---@return boolean is_taken
function modbar.on_key(key, down)
    local mod = key:find("^%d$") and windup.mods()[tonumber(key)] or nil
    if mod and down then
        notices.guard(function()
            local ok, problem = replay.switch_mod(mod.name, not mod.enabled)
            if not ok then
                error(problem, 0)
            end
        end)
    end
    return mod ~= nil
end

return modbar
