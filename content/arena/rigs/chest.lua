-- A clockwork chest, seen from the front. See rigs/puppet for the notation.

local Puppet = require("rigs/puppet")
local keys = require("rigs/keys")

local wave = keys.wave

-- The lid swings away from the viewer: its outside flattens, and then its lining rises.
local chest = Puppet.new("chest", {
    { name = "root" },
    { name = "box", on = "root", order = 4 },
    { name = "key", on = "box", at = { 84, 52 }, order = 1 },
    { name = "gear", on = "box", at = { -14, 44 }, order = 6 },
    { name = "pinion", on = "box", at = { 30, 52 }, angle = 12, order = 5 },
    { name = "lid", on = "box", at = { 0, 96 }, order = 7 },
    { name = "lining", on = "box", at = { 0, 94 }, order = 2, opacity = 0 },
    { name = "hoard", on = "box", at = { 0, 92 }, order = 3, opacity = 0 },
    { name = "glint", on = "hoard", at = { -24, 32 }, order = 8, opacity = 0 },
})

chest:loop("locked", 30, {})

chest:clip("rattle", 12, {
    box = { [2] = 4, [4] = -4, [6] = 3, [8] = -2, [10] = 1 },
    box_y = { [2] = 8, [3] = 2, [4] = 7, [5] = 1, [6] = 5, [7] = 0, [8] = 3, [10] = 1 },
    lid = { [3] = -3, [5] = 3, [7] = -2, [9] = 1 },
    lid_y = { [3] = 4, [5] = 3, [7] = 2, [9] = 0 },
    gear = { [2] = 10, [5] = -6, [8] = 4 },
    pinion = { [2] = -2, [5] = 20, [8] = 7 },
    key = { [3] = -10, [6] = 8, [9] = -4 },
})

chest:loop("winding", 20, {
    box_stretch = wave(10, 0.012, 2, 1),
    lid_y = wave(5, 0.8, 2, 0.8),
    key_height = wave(20, 1, 0),
    gear = keys.steady(-360 / 20),
    pinion = keys.steady(360 / 20),
})

chest:hold("opening", 18, {
    box_stretch = { [4] = 0.88, [7] = 1.12, [11] = 0.95, [14] = 1.02, [18] = 1 },
    box_y = { [5] = 0, [8] = 12, [11] = 0 },
    gear = { [12] = -360 },
    pinion = { [12] = 372 },
    lid_y = { [5] = 0, [7] = 22 },
    lid_height = { [4] = 0.9, [5] = 1, [8] = 0.4 },
    lid_opacity = { [7] = 1, [8] = 0 },
    lining_opacity = { [5] = 0, [6] = 1 },
    lining_height = { [5] = 0.2, [7] = 0.5, [10] = 1.22, [13] = 0.9, [16] = 1.03, [18] = 1 },
    hoard_opacity = { [5] = 0, [6] = 1 },
    hoard_height = { [6] = 0.3, [11] = 1.25, [15] = 1 },
})

chest:loop("open", 40, {
    lid_opacity = 0,
    lining_opacity = 1,
    hoard_opacity = 1,
    glint = { [40] = -180 },
    glint_x = { [16] = 0, [20] = 62, [36] = 62 },
    glint_y = { [16] = 0, [20] = -8, [36] = -8 },
    glint_size = { [0] = 0.1, [7] = 1.1, [15] = 0.1, [21] = 0.1, [27] = 0.8, [35] = 0.1 },
    glint_opacity = { [2] = 1, [13] = 1, [15] = 0, [21] = 0, [23] = 1, [33] = 1, [35] = 0 },
})

chest:clip("closing", 12, {
    box_stretch = { [3] = 1.04, [6] = 1, [7] = 0.87, [10] = 1.04 },
    lid_y = { [0] = 22, [5] = 22, [6] = 0, [7] = 0, [9] = 5, [11] = 0 },
    lid_height = { [0] = 0.4, [4] = 0.4, [6] = 1 },
    lid_opacity = { [0] = 0, [4] = 0, [5] = 1 },
    lining_opacity = { [0] = 1, [5] = 1, [6] = 0 },
    lining_height = { [2] = 1.12, [4] = 0.7, [6] = 0.2 },
    hoard_opacity = { [0] = 1, [5] = 1, [6] = 0 },
    hoard_height = { [3] = 1, [6] = 0.3 },
    gear = { [6] = 0, [8] = 20 },
})

return chest:rig()
