-- Draws a scene: its backdrop, its entities from back to front, and what it lays under and over.
local View = require("studio.view")
local draw = require("studio.draw")
local labels = require("studio.labels")
local shot = require("studio.shot")
local theme = require("studio.theme")

local stage = {}

-- The part of the world that is always in sight, in units, and the origin's height within it.
local WIDTH, HEIGHT = 12.8, 7.2
local ORIGIN_DOWN = 0.72

-- A backdrop grows about this line to fill a region of another shape, so the ground stays put.
local HORIZON_DOWN = 0.38

-- Leaves the backdrop some edge to spare when the scene shakes.
local OVERSCAN = 1.02

-- The camera that fits the whole stage in a region.
---@param width number
---@param height number
---@return Camera
function stage.camera(width, height)
    local unit = math.min(width / WIDTH, height / HEIGHT)
    return { x = width / 2, y = height / 2 + (ORIGIN_DOWN - 0.5) * HEIGHT * unit, unit = unit }
end

---@param view View
local function draw_backdrop(view)
    local camera = view.camera
    local horizon = camera.y - (ORIGIN_DOWN - HORIZON_DOWN) * HEIGHT * camera.unit
    if not view.scene.backdrop then
        draw.rect(0, 0, view.width, view.height, theme.paper)
        draw.rect(0, horizon, view.width, view.height - horizon, theme.dark_paper)
        return
    end
    local picture = view:Picture(view.scene.backdrop)
    local aspect = picture.width / picture.height
    local height = OVERSCAN
        * math.max(
            math.max(WIDTH * camera.unit, view.width) / aspect,
            horizon / HORIZON_DOWN,
            (view.height - horizon) / (1 - HORIZON_DOWN)
        )
    draw.image(picture, camera.x, horizon + (0.5 - HORIZON_DOWN) * height, height * aspect)
end

---@param view View
---@param inst table
local function draw_shadow(view, inst)
    if inst.shadow and view.scene.shadow then
        local x, _, z = view:Position(inst)
        local across, down = view:Project(x, 0, z)
        draw.image(view:Picture(view.scene.shadow), across, down, inst.shadow * view.camera.unit)
    end
end

---@param view View
---@param inst table
local function draw_body(view, inst)
    local x, y = view:Above(inst, 0)
    local wide, tall = inst.Transform:GetScale()
    local unit = view.camera.unit
    local angle = view:Angle(inst)
    if angle then
        shot.draw(shot.of_entity(inst, angle, 1, view.fraction), { x = x, y = y, unit = unit })
    else
        draw.entity(inst, view.fraction, x, y, unit * wide * view:Facing(inst), unit * tall)
    end
end

---@param view View
local function shake(view)
    local camera = view.camera
    local x, y = view.scene.shake(view.time)
    view.camera =
        { x = camera.x + x * camera.unit, y = camera.y - y * camera.unit, unit = camera.unit }
end

-- Each step goes through `guard`, so that one broken entity or layer need not hide the rest.
---@param fields table What View.new takes.
---@param guard fun(fn: function?, ...: any)
function stage.draw(fields, guard)
    local view = View.new(fields)
    if view.scene.stage then
        return guard(view.scene.stage, view)
    end
    local scene, entities = view.scene, view:BackToFront()
    guard(scene.shake and shake, view)
    guard(draw_backdrop, view)
    guard(scene.underlay, view)
    for _, inst in ipairs(entities) do
        guard(draw_shadow, view, inst)
    end
    for _, inst in ipairs(entities) do
        guard(draw_body, view, inst)
    end
    guard(labels.draw, view)
    guard(scene.overlay, view)
end

return stage
