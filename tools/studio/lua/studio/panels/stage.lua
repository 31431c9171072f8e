-- The panel that shows the scene.
local draw = require("studio.draw")
local notices = require("studio.notices")
local stage = require("studio.stage")

local panel = {}

---@type Scene
local scene

---@param opened Scene
function panel.start(opened)
    scene = opened
end

---@param area Rect
---@param fraction number
function panel.draw(area, fraction)
    draw.inside(area, stage.draw, {
        scene = scene,
        width = area.width,
        height = area.height,
        camera = stage.camera(area.width, area.height),
        fraction = fraction,
    }, notices.guard)
end

return panel
