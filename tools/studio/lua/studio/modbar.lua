-- The loaded mods, each with the number key that switches it on and off.
local draw = require("studio.draw")
local notices = require("studio.notices")
local replay = require("replay")
local theme = require("studio.theme")

local modbar = {}

local MOST_KEYS = 9
local MARGIN = 12
local PADDING = 10
local LINE_HEIGHT = 20
local ON = { size = 14, bold = true, colour = theme.green }
local OFF = { size = 14, colour = theme.faint_ink }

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

-- In the left corner above `bottom`.
---@param bottom number
function modbar.draw(bottom)
    local mods, lines, width = windup.mods(), {}, 0.0
    for index = 1, math.min(#mods, MOST_KEYS) do
        local mod = mods[index]
        lines[index] = ("%d  %s: %s"):format(index, mod.name, mod.enabled and "on" or "off")
        width = math.max(width, draw.text_width(lines[index], ON))
    end
    if not lines[1] then
        return
    end
    local height = #lines * LINE_HEIGHT + PADDING
    local top = bottom - MARGIN - height
    draw.card(MARGIN, top, width + 2 * PADDING, height, theme.ink)
    for index, line in ipairs(lines) do
        local y = top + PADDING / 2 + (index - 0.5) * LINE_HEIGHT
        draw.text(line, MARGIN + PADDING, y, mods[index].enabled and ON or OFF)
    end
end

return modbar
