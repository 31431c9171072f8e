-- The strip that lists a scene's keys, and lights those that are held.
local draw = require("studio.draw")
local theme = require("studio.theme")

local keybar = {}

local HEIGHT = 44
local ROW_HEIGHT = 30
local CAP_SIZE = 24
local CAP_GAP = 3
local MARGIN = 16

local CAP = { size = 12, bold = true, align = 0.5 }
local LABEL = { size = 14, colour = theme.paper }
local HINT = { size = 13, colour = theme.dark_paper, align = 1 }
local HELD = 0xf2b94bff
local QUIT = { "Escape", label = "quit" }

---@alias KeyEntry { [integer]: string, label: string }

---@param key string
---@return number
local function cap_width(key)
    return math.max(CAP_SIZE, draw.text_width(key, CAP) + 12)
end

---@param entry KeyEntry
---@return number
local function entry_width(entry)
    local width = CAP_GAP + draw.text_width(entry.label, LABEL)
    for _, key in ipairs(entry) do
        width = width + cap_width(key) + CAP_GAP
    end
    return width
end

-- Entries flow from the left, and start a new row when one would not fit.
---@param scene Scene
---@param width number
---@return { entry: KeyEntry, x: number, row: integer }[] places, integer last_row, number end_x
local function lay_out(scene, width)
    local places, x, row = {}, MARGIN, 0
    for i = 1, #scene.keys + 1 do
        local entry = scene.keys[i] or QUIT
        local room = entry_width(entry) + MARGIN
        if i > 1 and x + room > width then
            x, row = MARGIN, row + 1
        end
        places[i] = { entry = entry, x = x, row = row }
        x = x + room
    end
    return places, row, x
end

---@param entry KeyEntry
---@param x number
---@param middle number
---@param held table<string, boolean>
local function draw_entry(entry, x, middle, held)
    for _, key in ipairs(entry) do
        local width = cap_width(key)
        local y = middle - CAP_SIZE / 2 + (held[key] and 1 or -1)
        draw.rect(x, middle - CAP_SIZE / 2 + 2, width, CAP_SIZE, theme.faint_ink, 5)
        draw.rect(x, y, width, CAP_SIZE, held[key] and HELD or theme.paper, 5)
        draw.text(key, x + width / 2, y + CAP_SIZE / 2, CAP)
        x = x + width + CAP_GAP
    end
    draw.text(entry.label, x + CAP_GAP, middle, LABEL)
end

---@param scene Scene
---@param width number
---@return number height, number extra How much of it is due to rows after the first.
function keybar.measure(scene, width)
    local _, last_row = lay_out(scene, width)
    return HEIGHT + last_row * ROW_HEIGHT, last_row * ROW_HEIGHT
end

-- Along the bottom of a region. The hint is left out if it does not fit.
---@param scene Scene
---@param width number
---@param height number
---@param held table<string, boolean>
function keybar.draw(scene, width, height, held)
    local places, last_row, end_x = lay_out(scene, width)
    local top = height - HEIGHT - last_row * ROW_HEIGHT
    draw.rect(0, top, width, height - top, theme.ink)
    for _, place in ipairs(places) do
        draw_entry(place.entry, place.x, top + HEIGHT / 2 + place.row * ROW_HEIGHT, held)
    end
    if scene.hint and end_x + draw.text_width(scene.hint, HINT) + MARGIN <= width then
        draw.text(scene.hint, width - MARGIN, height - HEIGHT / 2, HINT)
    end
end

return keybar
