-- The strip that lists a scene's keys, and lights those that are held.
local draw = require("studio.draw")
local theme = require("studio.theme")

local keybar = { height = 44 }

local CAP_SIZE = 24
local CAP_GAP = 3
local MARGIN = 16

local CAP = { size = 12, bold = true, align = 0.5 }
local LABEL = { size = 14, colour = theme.paper }
local HINT = { size = 13, colour = theme.dark_paper, align = 1 }
local HELD = 0xf2b94bff

---@param entry { [integer]: string, label: string }
---@param x number
---@param middle number
---@param held table<string, boolean>
---@return number x Past its end.
local function draw_entry(entry, x, middle, held)
    for _, key in ipairs(entry) do
        local width = math.max(CAP_SIZE, draw.text_width(key, CAP) + 12)
        local y = middle - CAP_SIZE / 2 + (held[key] and 1 or -1)
        draw.rect(x, middle - CAP_SIZE / 2 + 2, width, CAP_SIZE, theme.faint_ink, 5)
        draw.rect(x, y, width, CAP_SIZE, held[key] and HELD or theme.paper, 5)
        draw.text(key, x + width / 2, y + CAP_SIZE / 2, CAP)
        x = x + width + CAP_GAP
    end
    return x + CAP_GAP + draw.text(entry.label, x + CAP_GAP, middle, LABEL) + MARGIN
end

-- Along the bottom of a region. The hint is left out if it does not fit.
---@param scene Scene
---@param width number
---@param height number
---@param held table<string, boolean>
function keybar.draw(scene, width, height, held)
    local x, middle = MARGIN, height - keybar.height / 2
    draw.rect(0, height - keybar.height, width, keybar.height, theme.ink)
    for _, entry in ipairs(scene.keys) do
        x = draw_entry(entry, x, middle, held)
    end
    x = draw_entry({ "Escape", label = "quit" }, x, middle, held)
    if scene.hint and x + draw.text_width(scene.hint, HINT) + MARGIN <= width then
        draw.text(scene.hint, width - MARGIN, middle, HINT)
    end
end

return keybar
