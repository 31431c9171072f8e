-- The tab with every error and warning since the last save, the newest first.
local draw = require("studio.draw")
local notices = require("studio.notices")
local theme = require("studio.theme")
local ui = require("studio.ui")

local rect = ui.rect

local tab = { name = "Problems", is_of_the_run = true }

local MOST_SHOWN, MOST_BYTES = 40, 600

---@return string
function tab.label()
    local count = #notices.history
    return count > 0 and ("Problems (%d)"):format(count) or tab.name
end

---@param area Rect
---@param problem Problem
local function draw_problem(area, problem)
    local colour, text = problem.is_error and theme.bad or theme.accent, rect.inset(area)
    local place, message = problem.text:match("^(.-:%d+): (.*)")
    local heading = place or (problem.is_error and "Error" or "Warning")
    local times = problem.count > 1 and ("  (%d times)"):format(problem.count) or ""
    rect.cut_left(text, 3, 2 * ui.GAP)
    ui.paragraph(text, heading .. times, { size = 13, colour = colour })
    ui.paragraph(text, (message or problem.text):sub(1, MOST_BYTES), ui.TEXT)
    local whole = rect.cut_top(area, text.y - area.y, 2 * ui.GAP)
    draw.box(rect.cut_left(whole, 3), colour)
end

---@param area Rect
function tab.draw(area)
    local history = notices.history
    if not history[1] then
        ui.paragraph(area, "No errors or warnings since the last save.")
    end
    for i = #history, math.max(#history - MOST_SHOWN + 1, 1), -1 do
        draw_problem(area, history[i])
    end
    if #history > MOST_SHOWN then
        ui.paragraph(area, ("%d earlier ones are on standard error."):format(#history - MOST_SHOWN))
    end
end

return tab
