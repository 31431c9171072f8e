-- What a scene stands on: how much of it is in sight, and its backdrop or else a grid.
local draw = require("studio.draw")
local numbers = require("studio.numbers")
local theme = require("studio.theme")

local ground = {}

-- The part of the world that is always in sight, in units, and the origin's height within it.
local WIDTH, HEIGHT = 12.8, 7.2
local ORIGIN_DOWN = 0.72

-- Above a ground of the scene's own size, for those who stand at the back. In units.
local HEADROOM = 3

-- A backdrop grows about this line to fill a region of another shape, so the ground stays put.
local HORIZON_DOWN = 0.38

-- Leaves the backdrop some edge to spare when the scene shakes.
local OVERSCAN = 1.02

local NARROWEST_SQUARE = 56
local GRID = 0xd0c09fff

---@param view View
---@return Camera
function ground.camera(view)
    local size, width, height, down = view.scene.ground, WIDTH, HEIGHT, ORIGIN_DOWN
    if size then
        width, height = size[1], size[2] * view.depth + HEADROOM
        down = 0.5 + HEADROOM / height / 2
    end
    local unit = math.min(view.width / width, view.height / height)
    return { x = view.width / 2, y = view.height / 2 + (down - 0.5) * height * unit, unit = unit }
end

---@param view View
---@param camera Camera
---@return number y
local function horizon_of(view, camera)
    local size = view.scene.ground
    local above = size and size[2] * view.depth / 2 or (ORIGIN_DOWN - HORIZON_DOWN) * HEIGHT
    return camera.y - above * camera.unit
end

-- It fills the fitted view, and from there it pans and zooms with the world.
---@param view View
local function draw_backdrop(view)
    local camera, fitted = view.camera, view.fitted
    local picture = view:Picture(assert(view.scene.backdrop))
    local aspect, horizon = picture.width / picture.height, horizon_of(view, fitted)
    local filling = math.max(
        math.max(WIDTH * fitted.unit, view.width) / aspect,
        horizon / HORIZON_DOWN,
        (view.height - horizon) / (1 - HORIZON_DOWN)
    )
    local height = OVERSCAN * filling * camera.unit / fitted.unit
    local middle = horizon_of(view, camera) + (0.5 - HORIZON_DOWN) * height
    draw.image(picture, camera.x, middle, height * aspect)
end

-- Its squares are a whole number of units.
---@param view View
---@param top number
local function draw_grid(view, top)
    local camera = view.camera
    local doublings = math.ceil(math.log(NARROWEST_SQUARE / camera.unit, 2))
    local across = camera.unit * 2 ^ math.max(doublings, 0)
    local down = across * view.depth
    for x = camera.x % across, view.width, across do
        draw.box({ x = x, y = top, width = 1, height = view.height - top }, GRID)
    end
    for y = top + (camera.y - top) % down, view.height, down do
        draw.box({ x = 0, y = y, width = view.width, height = 1 }, GRID)
    end
end

---@param view View
local function draw_plain(view)
    local width, height = view.width, view.height
    local horizon = numbers.clamp(horizon_of(view, view.camera), 0, height)
    draw.box({ x = 0, y = 0, width = width, height = horizon }, theme.paper)
    draw.box({ x = 0, y = horizon, width = width, height = height - horizon }, theme.dark_paper)
    draw_grid(view, horizon)
end

---@param view View
function ground.draw(view)
    if not view.scene.backdrop or view.is_moved then
        draw_plain(view)
    end
    if view.scene.backdrop then
        draw_backdrop(view)
    end
end

return ground
