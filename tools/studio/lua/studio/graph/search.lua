-- The field that finds a node by name, and its list of matches.
local draw = require("studio.draw")
local find = require("studio.graph.matches")
local numbers = require("studio.numbers")
local theme = require("studio.theme")
local ui = require("studio.ui")

local rect = ui.rect

local search = { ID = "graph/search" }

local LIST = "graph/matches"
local WIDTH, MOST_ROWS, PADDING = 300, 9, 4
local FIELD = { placeholder = "Find a state", tip = "Find a state, a group or a handler (Ctrl+F)" }
local KIND = { size = 11, colour = theme.dim, align = 1 }

---@type { chart: GraphChart?, query: string?, nodes: ChartNode[], row: integer, has_moved: boolean? }
local found = { nodes = {}, row = 1 }

---@param inner Rect
---@return ChartNode? picked
local function draw_rows(inner)
    local picked
    for index, node in ipairs(found.nodes) do
        local row = rect.cut_top(inner, ui.ROW)
        if rect.overlaps(row, draw.visible()) then
            if ui.touch(LIST .. "/" .. node.id, row).is_pressed then
                picked = node
            end
            if index == found.row or (ui.hovered() or {}).id == LIST .. "/" .. node.id then
                draw.box(row, index == found.row and theme.hovered or theme.control, 3)
            end
            row = rect.inset(row, ui.GAP, 0)
            rect.cut_right(row, ui.label(row, node.kind, KIND), ui.GAP)
            ui.label(row, node.path and node.id or node.name)
        end
    end
    return picked
end

---@param field Rect
---@param pick fun(node: ChartNode)
local function draw_list(field, pick)
    local height = numbers.clamp(#found.nodes, 1, MOST_ROWS) * ui.ROW + 2 * PADDING
    local area = rect.new(field.x + field.width - WIDTH, field.y + field.height + 3, WIDTH, height)
    draw.box(rect.inset(area, -1), theme.line, 6)
    draw.box(area, theme.header, 5)
    ui.touch(LIST .. "/frame", area)
    area = rect.inset(area, PADDING)
    if not found.nodes[1] then
        ui.label(rect.inset(area, ui.GAP, 0), "Nothing has that name.", ui.DIM)
    elseif found.has_moved then
        ui.reveal(LIST, area, (found.row - 1) * ui.ROW, found.row * ui.ROW)
    end
    ui.scroll(LIST, area, function(inner)
        local picked = draw_rows(inner)
        if picked then
            pick(picked)
        end
    end)
end

---@param chart GraphChart
---@param query string
local function update(chart, query)
    found.has_moved = ui.arrow() ~= 0
    if chart ~= found.chart or query ~= found.query then
        found =
            { chart = chart, query = query, nodes = find(chart, query), row = 1, has_moved = true }
    end
    found.row = numbers.clamp(found.row + ui.arrow(), 1, #found.nodes)
end

---@param area Rect
---@param chart GraphChart
---@param pick fun(node: ChartNode)
function search.draw(area, chart, pick)
    local was_focused = ui.focused() == search.ID
    local query, is_done, is_entered = ui.field(search.ID, area, "", FIELD)
    local is_on_bar = (ui.hovered() or {}).id == LIST .. "/bar"
    if not was_focused then
        found.query = nil
        return
    elseif is_done and not is_entered and is_on_bar then
        ui.focus(search.ID, query)
    end
    update(chart, query)
    if is_entered and found.nodes[found.row] then
        pick(found.nodes[found.row])
    else
        ui.float(function()
            draw_list(area, pick)
        end)
    end
end

return search
