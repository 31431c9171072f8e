-- The editor's window: the controller's items, and the drawer beside them.
local draw = require("studio.draw")
local frame = require("studio.ui.frame")
local input = require("studio.ui.input")
local notices = require("studio.notices")
local session = require("studio.editor.session")
local theme = require("studio.theme")
local ui = require("studio.ui")

local workspace = {}

local DRAWER_WIDTH = 340

local outline

---@param document table
function workspace.start(document)
    outline = require("runtime")("controller.model.outline").of(document)
end

---@return boolean carry_on
function workspace.handle_events()
    local is_open = true
    input.handle(function(event)
        is_open = is_open and event.kind ~= "quit"
    end)
    return is_open
end

---@param area Rect
local function draw_items(area)
    for _, place in ipairs(outline) do
        local item = place.item
        local label = ("%s %s"):format(place.kind, item.name or item.to or "to Exit")
        if ui.button("editor/item/" .. item.id, ui.rect.cut_top(area, ui.ROW, 2), label) then
            session.select { item.id }
        end
    end
end

function workspace.draw()
    frame.draw(function(area)
        draw.box(area, theme.panel)
        local drawer = ui.rect.cut_right(area, DRAWER_WIDTH, ui.GAP)
        notices.guard(draw.clip, drawer, require("studio.editor.drawer").draw, ui.rect.inset(drawer))
        ui.scroll("editor/items", area, draw_items)
        notices.draw(area)
    end)
end

return workspace
