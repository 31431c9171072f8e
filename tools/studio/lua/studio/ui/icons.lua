-- Small pictures for buttons. They are shapes, since a font may lack the characters.
local draw = require("studio.draw")

local icons = {}

-- Convex shapes, as x, y, x, y... from the middle, in points.
---@type table<string, number[][]>
local SHAPES = {
    play = { { -4, -6, 6, 0, -4, 6 } },
    pause = { { -5, -5, -1, -5, -1, 5, -5, 5 }, { 1, -5, 5, -5, 5, 5, 1, 5 } },
    forward = { { -5, -5, -3, -5, -3, 5, -5, 5 }, { -1, -5, 6, 0, -1, 5 } },
    back = { { 5, -5, 3, -5, 3, 5, 5, 5 }, { 1, -5, -6, 0, 1, 5 } },
    first = { { -6, -5, -4, -5, -4, 5, -6, 5 }, { 5, -5, -4, 0, 5, 5 } },
    last = { { 6, -5, 4, -5, 4, 5, 6, 5 }, { -5, -5, 4, 0, -5, 5 } },
    up = { { -4, 2, 0, -3, 4, 2 } },
    down = { { -4, -2, 0, 3, 4, -2 } },
    right = { { -2, -4, 3, 0, -2, 4 } },
    plus = { { -5, -1, 5, -1, 5, 1, -5, 1 }, { -1, -5, 1, -5, 1, 5, -1, 5 } },
    minus = { { -5, -1, 5, -1, 5, 1, -5, 1 } },
    cross = { { -4.5, -3, -3, -4.5, 4.5, 3, 3, 4.5 }, { 4.5, -3, 3, -4.5, -4.5, 3, -3, 4.5 } },
    tick = { { -5, 0.5, -3.5, -1, 0, 2.5, -1.5, 4 }, { -1.5, 4, -3, 2.5, 3.7, -4.2, 5.2, -2.7 } },
}

---@param name string
---@param x number Of its middle.
---@param y number
---@param colour Colour
function icons.draw(name, x, y, colour)
    for _, shape in ipairs(SHAPES[name]) do
        local corners = {}
        for i = 1, #shape, 2 do
            corners[i], corners[i + 1] = x + shape[i], y + shape[i + 1]
        end
        draw.polygon(corners, colour)
    end
end

return icons
