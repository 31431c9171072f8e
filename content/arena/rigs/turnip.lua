-- Food, waiting in the ground. See rigs/puppet for the notation.

local Puppet = require("rigs/puppet")
local wave = require("rigs/keys").wave

local turnip = Puppet.new("turnip", {
    { name = "root" },
    { name = "soil", on = "root", order = 5 },
    { name = "bulb", on = "root", order = 4 },
    { name = "leaf", on = "bulb", at = { 0, 46 }, order = 3 },
    { name = "left_leaf", on = "bulb", at = { -4, 45 }, angle = 40, order = 1, image = "leaf" },
    { name = "right_leaf", on = "bulb", at = { 4, 45 }, angle = -42, order = 2, image = "leaf" },
})

turnip:loop("idle_loop", 60, {
    bulb_stretch = wave(30, 0.015, 8, 1),
    leaf = wave(60, 5, 15),
    left_leaf = wave(60, 6, 20, 40),
    right_leaf = wave(60, 6, 10, -42),
})

turnip:clip("grow", 12, {
    soil_size = { [0] = 0.1, [3] = 1.15, [6] = 1 },
    bulb_size = { [0] = 0.01, [2] = 0.2, [5] = 1.05 },
    bulb_stretch = { [4] = 1.35, [8] = 0.82, [10] = 1.05 },
    bulb_y = { [2] = 0, [5] = 18, [8] = 0 },
    left_leaf = { [0] = 4, [5] = 8, [9] = 62 },
    right_leaf = { [0] = -4, [5] = -8, [9] = -64 },
})

return turnip:rig()
