-- The course of an edge: making one between any two boxes, and measuring one.
local rect = require("studio.ui.rect")

local route = {}

---@alias Point { x: number, y: number }

---@class Route
---@field points Point[]
---@field label Rect? The room that is kept for its label.

local STEPS = 24
local LANE = 36
local DETOURS = { 0, 40, -40, 80, -80, 140, -140 }
local LOOP_RADIUS, LOOP_STEPS = 7, 10

---@param box Rect
---@return Point
function route.middle(box)
    return { x = box.x + box.width / 2, y = box.y + box.height / 2 }
end

---@param points Point[]
---@return Rect
function route.bounds(points)
    local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
    for _, point in ipairs(points) do
        left, right = math.min(left, point.x), math.max(right, point.x)
        top, bottom = math.min(top, point.y), math.max(bottom, point.y)
    end
    return { x = left, y = top, width = right - left, height = bottom - top }
end

---@param from Point
---@param to Point
---@return number
function route.distance(from, to)
    return math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2)
end

---@param from Point
---@param to Point
---@param share number
---@return Point
function route.between(from, to, share)
    return { x = from.x + (to.x - from.x) * share, y = from.y + (to.y - from.y) * share }
end

local between = route.between

-- Adds a curve to `points`.
---@param points Point[]
---@param start Point
---@param pull Point
---@param finish Point
---@param steps integer
---@return Point[] points
function route.curve(points, start, pull, finish, steps)
    for step = 0, steps do
        local share = step / steps
        table.insert(
            points,
            between(between(start, pull, share), between(pull, finish, share), share)
        )
    end
    return points
end

-- Where a line from a box's middle to a point leaves the box.
---@param box Rect
---@param point Point
---@return Point
local function border(box, point)
    local middle = route.middle(box)
    local across = math.abs(point.x - middle.x) * 2 / box.width
    local down = math.abs(point.y - middle.y) * 2 / box.height
    return between(middle, point, 1 / math.max(across, down, 1))
end

---@param from Rect
---@param to Rect
---@param bend number How far to the left of the straight line its pull lies.
---@return Point[]
local function arc(from, to, bend)
    local start, finish = route.middle(from), route.middle(to)
    local pull, share =
        between(start, finish, 0.5), bend / math.max(route.distance(start, finish), 1)
    pull.x, pull.y = pull.x + (finish.y - start.y) * share, pull.y - (finish.x - start.x) * share
    return route.curve({}, border(from, pull), pull, border(to, pull), STEPS)
end

-- Round a box's bottom right corner, away from the arrows that arrive.
---@param box Rect
---@param lane integer
---@return Point[]
local function loop(box, lane)
    local points, radius = {}, LOOP_RADIUS + 4 * lane
    for step = 0, LOOP_STEPS do
        local angle = math.pi * (1 + 1.5 * step / LOOP_STEPS)
        points[step + 1] = {
            x = box.x + box.width + math.cos(angle) * radius,
            y = box.y + box.height - math.sin(angle) * radius,
        }
    end
    return points
end

---@param points Point[]
---@param obstacles Rect[]
---@return integer
local function count_collisions(points, obstacles)
    local bounds, count = route.bounds(points), 0
    for _, box in ipairs(obstacles) do
        for index = 2, rect.overlaps(box, bounds) and #points - 1 or 0 do
            count = count + (rect.contains(box, points[index].x, points[index].y) and 1 or 0)
        end
    end
    return count
end

-- An arc that goes round the obstacles if it can.
---@param from Rect
---@param to Rect
---@param lane integer From 0. Edges with the same ends and different lanes keep apart.
---@param obstacles Rect[]
---@return Route
function route.direct(from, to, lane, obstacles)
    if from == to then
        return { points = loop(from, lane) }
    end
    local best, fewest = {}, math.huge
    for _, detour in ipairs(DETOURS) do
        local points = arc(from, to, detour + (lane + 0.5) * LANE)
        local collisions = count_collisions(points, obstacles)
        if collisions < fewest then
            best, fewest = points, collisions
        end
        if collisions == 0 then
            break
        end
    end
    return { points = best }
end

-- Halfway along a direct route.
---@param course Route
---@param size Size?
function route.hang_label(course, size)
    local middle = course.points[STEPS / 2 + 1]
    course.label = size
        and rect.new(middle.x - size.width / 2, middle.y - size.height / 2, size.width, size.height)
end

---@param points Point[]
---@return number
function route.length(points)
    local length = 0
    for index = 2, #points do
        length = length + route.distance(points[index - 1], points[index])
    end
    return length
end

-- The first part of a course.
---@param points Point[]
---@param length number
---@return Point[]
function route.cut(points, length)
    local kept = { points[1] }
    for index = 2, #points do
        local step = route.distance(points[index - 1], points[index])
        if step > 0 and step >= length then
            kept[index] = between(points[index - 1], points[index], math.max(length, 0) / step)
            break
        end
        kept[index], length = points[index], length - step
    end
    return kept
end

---@param points Point[]
---@param point Point
---@return number
function route.distance_to(points, point)
    local least = math.huge
    for index = 2, #points do
        local from, to = points[index - 1], points[index]
        local along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y)
        local share = along / math.max(route.distance(from, to) ^ 2, 1e-9)
        local nearest = between(from, to, math.max(0, math.min(share, 1)))
        least = math.min(least, route.distance(nearest, point))
    end
    return least
end

return route
