-- The flat skeleton that a puppet's clips are worked out on: limbs that reach and ends that dangle.
-- Lengths are pixels of the art, +y is up, and angles are degrees counter-clockwise.

---One piece in one frame, relative to its parent.
---@class Placing
---@field x number
---@field y number
---@field angle number
---@field width number
---@field height number
---@field reach number How far a limb's end leaves its keyed pose for its guide, from 0 to 1.
---@field opacity number
---@field order number

---@alias Pose table<Piece, Placing>

local skeleton = {}

local cos, sin, RADIANS_A_DEGREE = math.cos, math.sin, math.rad(1)

local STIFFNESS, DAMPING = 0.3, 0.36 -- of a dangling piece, per frame
local AIR_DRAG = 1.1 -- degrees that it trails by for each pixel that it moves in a frame

local function rotate(x, y, degrees)
    if degrees == 0 then
        return x, y
    end
    local radians = degrees * RADIANS_A_DEGREE
    local cosine, sine = cos(radians), sin(radians)
    return x * cosine - y * sine, x * sine + y * cosine
end

---@param pose Pose
---@param piece Piece?
---@return number x, number y
local function to_model(pose, piece, x, y)
    if not piece then
        return x, y
    end
    local placing = pose[piece]
    x, y = rotate(x * placing.width, y * placing.height, placing.angle)
    return to_model(pose, piece.parent, x + placing.x, y + placing.y)
end

---@param pose Pose
---@param piece Piece?
---@return number x, number y
local function from_model(pose, piece, x, y)
    if not piece then
        return x, y
    end
    local placing = pose[piece]
    x, y = from_model(pose, piece.parent, x, y)
    x, y = rotate(x - placing.x, y - placing.y, -placing.angle)
    return x / placing.width, y / placing.height
end

---The angle of a piece as seen from the ancestor with that name, or from the ground.
---@param pose Pose
---@param piece Piece?
---@param ancestor string?
---@return number
local function total_angle(pose, piece, ancestor)
    if not piece or piece.name == ancestor then
        return 0
    end
    return pose[piece].angle + total_angle(pose, piece.parent, ancestor)
end

---The angle between sides `a` and `b` of a triangle. It opens flat if they cannot span `c`.
local function corner(a, b, c)
    local cosine = (a * a + b * b - c * c) / (2 * a * b)
    return math.deg(math.acos(math.max(-1, math.min(1, cosine))))
end

local function turn_towards(placing, angle, weight)
    placing.angle = placing.angle + weight * ((angle - placing.angle + 180) % 360 - 180)
end

---Bends the two pieces above `tip`, which hang straight down when unturned, to put it on its guide.
---@param pose Pose
---@param tip Piece
local function reach(pose, tip)
    local lower, upper = pose[tip.parent], pose[tip.parent.parent]
    local upper_length, lower_length = -lower.y, -pose[tip].y
    local x, y = from_model(pose, tip.parent.parent.parent, to_model(pose, tip.target, 0, 0))
    x, y = x - upper.x, y - upper.y
    local distance = math.sqrt(x * x + y * y)
    local aim = math.deg(math.atan(x, -y))
    local splay = corner(upper_length, distance, lower_length)
    local fold = corner(upper_length, lower_length, distance) - 180
    turn_towards(upper, aim + tip.bend * splay, pose[tip].reach)
    turn_towards(lower, tip.bend * fold, pose[tip].reach)
end

---Marks the pieces that `solve` and `dangle` may turn.
---@param pieces Piece[]
function skeleton.mark_solved(pieces)
    for _, piece in ipairs(pieces) do
        piece.is_solved = piece.level_with ~= nil or piece.dangle ~= nil
        if piece.target then
            piece.parent.is_solved, piece.parent.parent.is_solved = true, true
        end
    end
end

---Turns a pose as it was keyed into the angles that each joint needs.
---@param pose Pose
---@param pieces Piece[]
function skeleton.solve(pose, pieces)
    for _, piece in ipairs(pieces) do
        if piece.target and pose[piece].reach > 0 then
            reach(pose, piece)
        end
        if piece.level_with then
            pose[piece].angle = pose[piece].angle
                - total_angle(pose, piece.parent, piece.level_with)
        end
    end
end

---A piece's keyed angle on each frame, and how far the air would drag it from that.
---@param poses Pose[] From frame 0.
---@param piece Piece
---@return number[] keyed, number[] drags
local function pulls(poses, piece)
    local keyed, drags = {}, {}
    local last_x, last_y = to_model(poses[0], piece, 0, 0)
    for frame = 1, #poses do
        local x, y = to_model(poses[frame], piece, 0, 0)
        keyed[frame] = total_angle(poses[frame], piece)
        local sideways = rotate(x - last_x, y - last_y, -keyed[frame] - (piece.points or 0))
        drags[frame], last_x, last_y = AIR_DRAG * sideways, x, y
    end
    return keyed, drags
end

---How far a springy piece is behind its keyed angle on each frame.
---@param poses Pose[] From frame 0.
---@param piece Piece
---@param passes integer A loop is run several times, so that it ends as it begins.
---@return number[]
local function lag(poses, piece, passes)
    local angle, spin = total_angle(poses[0], piece), 0
    local lags, keyed, drags = {}, pulls(poses, piece)
    for _ = 1, passes do
        lags[0] = lags[#poses] or 0
        for frame = 1, #poses do
            spin = spin + (keyed[frame] - drags[frame] - angle) * STIFFNESS - spin * DAMPING
            angle = angle + spin
            lags[frame] = angle - keyed[frame]
        end
    end
    return lags
end

---Adds follow-through to a loose piece. Unless the clip loops, it dies away in the last frames.
---@param poses Pose[] From frame 0.
---@param piece Piece
---@param loop boolean
function skeleton.dangle(poses, piece, loop)
    for frame, degrees in pairs(lag(poses, piece, loop and 4 or 1)) do
        local fade = loop and 1 or math.min(1, (#poses - frame) / 4)
        local placing = poses[frame][piece]
        placing.angle = placing.angle + math.max(-60, math.min(60, degrees)) * piece.dangle * fade
    end
end

return skeleton
