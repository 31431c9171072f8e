-- The controls that go with a view: breadcrumbs, layers and zoom.
local draw = require("studio.draw")
local theme = require("studio.theme")
local ui = require("studio.ui")

local rect = ui.rect

local bars = {}

local CHEVRON, LAYER_CHOICE = 10, 120

-- The widest that a crumb can be, if all are to fit.
---@param widths number[]
---@param room number
---@return number
local function widest_fitting(widths, room)
    local sorted = table.move(widths, 1, #widths, 1, {})
    table.sort(sorted)
    for index, width in ipairs(sorted) do
        local share = room / (#sorted - index + 1)
        if width > share then
            return share
        end
        room = room - width
    end
    return math.huge
end

-- The ids are "graph/crumb/" and the level's.
---@param view GraphView
---@param room Rect
function bars.crumbs(view, room)
    local trail, names, widths = view:Board().level.trail, {}, {}
    for index, node in ipairs(trail) do
        local top = view.layers[2] and view:Layer().name or view.chart.name
        names[index] = index == 1 and top or node.name
        widths[index] = draw.text_width(names[index], index == #trail and ui.BOLD or ui.TEXT) + 12
    end
    local widest = widest_fitting(widths, room.width - CHEVRON * (#trail - 1))
    for index = 1, #trail - 1 do
        local area = rect.cut_left(room, math.min(widths[index], widest))
        local key = index == #trail - 1 and "Backspace" or nil
        local options = { is_flat = true, tip = "Go up to " .. names[index], key = key }
        if ui.button("graph/crumb/" .. trail[index].id, area, names[index], options) then
            view:Enter(trail[index].id)
        end
        local x, y = rect.middle(rect.cut_left(room, CHEVRON))
        ui.icon("right", x, y, theme.faint)
    end
    rect.cut_left(room, 6)
    rect.cut_left(room, ui.label(room, names[#trail], ui.BOLD), ui.GAP)
    ui.label(room, view:Layer().remark or "", ui.SMALL)
end

-- Tabs, or a list where those would not fit.
---@param view GraphView
---@param room Rect
function bars.layers(view, room)
    local names, ids, labels, width, shown = {}, {}, {}, 0.0, view:Layer().name
    for index, layer in ipairs(view.layers) do
        names[index], ids[layer.name] = layer.name, layer.id
        labels[layer.name] = layer.is_masked and layer.name .. " (masked)" or layer.name
        width = width + ui.button_width(labels[layer.name])
    end
    local picked
    if width > room.width then
        local area = rect.cut_left(room, LAYER_CHOICE)
        picked = ui.choice("graph/layer", area, shown, names, { tip = "The layer to show" })
    else
        picked = ui.tabs("graph/layer", room, names, shown, labels)
    end
    if picked and picked ~= shown then
        view:ChooseLayer(ids[picked])
    end
end

-- Cuts its buttons off the right of `room`.
---@param view GraphView
---@param room Rect
function bars.zoom(view, room)
    local way, wants_fit = ui.zoom("graph", room, { tip = "Show the whole level" })
    if way then
        view:Zoom(2 * way)
    elseif wants_fit then
        view:Fit()
    end
end

return bars
