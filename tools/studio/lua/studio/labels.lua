-- The card above an entity's head: its state, frame and tags, and a ruler of the state's timeline.
local draw = require("studio.draw")
local theme = require("studio.theme")

local labels = {}

---@class Label
---@field inst table
---@field tags string[]
---@field x number Of its middle.
---@field y number Of its top.
---@field width number

local HEIGHT = 56
local MIN_WIDTH = 150
local PADDING = 9
local GAP = 6
local USUAL_ENTITY_HEIGHT = 2

local STATE = { size = 15, bold = true }
local FRAME = { size = 13, align = 1 }
local TAG = { size = 12, colour = theme.faint_ink }
local BUSY_TAG = { size = 12, colour = theme.red, bold = true }

---@param tag string
---@return TextStyle
local function style_of(tag)
    return tag == "busy" and BUSY_TAG or TAG
end

---@param sg table
---@return string[]
local function sorted_tags(sg)
    local tags = {}
    for tag in pairs(sg.tags) do
        table.insert(tags, tostring(tag))
    end
    table.sort(tags)
    return tags
end

---@param view View
---@param inst table
---@return Label
local function lay_out(view, inst)
    local tags, tags_width = sorted_tags(inst.sg), -GAP
    for _, tag in ipairs(tags) do
        tags_width = tags_width + draw.text_width(tag, style_of(tag)) + GAP
    end
    local heading_width = draw.text_width(inst.sg.currentstate.name, STATE)
        + draw.text_width(" frame 00", FRAME)
    local width = math.max(MIN_WIDTH, math.max(heading_width, tags_width) + 2 * PADDING)
    local x, y = view:Above(inst, inst.height or USUAL_ENTITY_HEIGHT)
    return { inst = inst, tags = tags, x = x, y = math.max(y - HEIGHT - GAP, GAP), width = width }
end

-- Slides neighbours apart, gradually as their heights come to overlap, and keeps all in sight.
---@param list Label[]
---@param room number
local function spread(list, room)
    table.sort(list, function(a, b)
        return a.x < b.x
    end)
    for i = 2, #list do
        local first, second = list[i - 1], list[i]
        local across = (first.width + second.width) / 2 + GAP - (second.x - first.x)
        local down = HEIGHT + 3 * GAP - math.abs(first.y - second.y)
        local push = math.max(across, 0) * math.max(0, math.min(down / (3 * GAP), 1)) / 2
        first.x, second.x = first.x - push, second.x + push
    end
    for _, label in ipairs(list) do
        local margin = label.width / 2 + GAP
        label.x = math.max(margin, math.min(label.x, room - margin))
    end
end

-- The ruler is as long as the clip, or the timeline if that is longer.
---@param inst table
---@param x number
---@param y number
---@param width number
---@param colour Colour
local function draw_ruler(inst, x, y, width, colour)
    local timeline = inst.sg.currentstate.timeline
    local last_entry = #timeline > 0 and timeline[#timeline].time or 0
    local length = math.max(inst.AnimState:GetCurrentAnimationLength(), last_entry, FRAMES)
    draw.rect(x, y - 2, width, 4, theme.dark_paper, 2)
    draw.rect(x, y - 2, width * math.min(inst.sg:GetTimeInState() / length, 1), 4, colour, 2)
    for _, entry in ipairs(timeline) do
        local at = x + width * entry.time / length
        draw.line(at, y - 4, at, y + 4, 2, theme.ink)
    end
end

---@param label Label
local function draw_label(label)
    local sg = label.inst.sg
    local is_busy = sg:HasStateTag("busy")
    local x, y, inner = label.x - label.width / 2 + PADDING, label.y, label.width - 2 * PADDING
    local frame = math.floor(sg:GetTimeInState() / FRAMES + 0.5)
    draw.card(x - PADDING, y, label.width, HEIGHT, is_busy and theme.red or theme.ink)
    draw.text(sg.currentstate.name, x, y + 15, STATE)
    draw.text("frame " .. frame, x + inner, y + 15, FRAME)
    draw_ruler(label.inst, x, y + 46, inner, is_busy and theme.red or theme.green)
    for _, tag in ipairs(label.tags) do
        x = x + draw.text(tag, x, y + 32, style_of(tag)) + GAP
    end
end

-- Labels each entity that has a stategraph and is not tagged "nolabel".
---@param view View
function labels.draw(view)
    local list = {}
    for _, inst in ipairs(windup.entities()) do
        if inst.sg and inst.sg.currentstate and not inst:HasTag("nolabel") then
            table.insert(list, lay_out(view, inst))
        end
    end
    spread(list, view.width)
    for _, label in ipairs(list) do
        draw_label(label)
    end
end

return labels
