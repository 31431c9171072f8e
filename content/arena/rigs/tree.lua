-- A fir to chop. It falls toward +x and leaves its stump. See rigs/puppet for the notation.

local Puppet = require("rigs/puppet")
local wave = require("rigs/keys").wave

local tree = Puppet.new("tree", {
    { name = "root" },
    { name = "stump", on = "root", order = 1 },
    { name = "trunk", on = "root", at = { 0, 65 }, order = 2 },
    { name = "skirt", on = "trunk", at = { 0, 132 }, order = 3 },
    { name = "boughs", on = "skirt", at = { 0, 108 }, order = 4 },
    { name = "crown", on = "boughs", at = { 0, 100 }, order = 5 },
    { name = "chips", on = "root", at = { 0, 100 }, order = 6, opacity = 0 },
})

tree:loop("idle_loop", 120, {
    trunk = wave(120, 0.5, 30),
    skirt = wave(120, 0.9, 38),
    boughs = wave(120, 1.4, 46),
    crown = wave(60, 1.8, 24),
})

-- The shock runs up the tree, a frame later in each tier.
tree:clip("chopped", 12, {
    trunk = { [1] = -3.5, [4] = 2.4, [7] = -1.2, [10] = 0.5 },
    skirt = { [1] = 3, [3] = -4, [6] = 3, [9] = -1.4 },
    skirt_stretch = { [2] = 0.95, [5] = 1.03, [8] = 0.99 },
    boughs = { [2] = 4, [4] = -5, [7] = 3.5, [10] = -1.5 },
    crown = { [2] = 6, [5] = -8, [8] = 6, [10] = -2 },
    chips_opacity = { [1] = 1, [7] = 1, [11] = 0 },
    chips_size = { [0] = 0.4, [3] = 1.2, [12] = 1.7 },
    chips_y = { [4] = 18, [12] = -44 },
})

local fading = { [24] = 1, [30] = 0 }

tree:hold("fall", 30, {
    trunk = { [3] = 4, [8] = -7, [13] = -32, [17] = -86, [20] = -77, [23] = -86 },
    trunk_x = { [8] = 0, [17] = 44, [23] = 56 },
    trunk_y = { [4] = 0, [12] = 12, [17] = -14, [20] = 0, [23] = -18 },
    skirt = { [4] = 2, [15] = 6, [18] = -5, [21] = 2, [25] = -3 },
    skirt_width = { [16] = 1, [18] = 0.66, [21] = 0.86, [24] = 0.72 },
    boughs = { [5] = 2, [16] = 9, [19] = -8, [22] = 3, [26] = -4 },
    crown = { [5] = -3, [16] = 14, [19] = -14, [23] = 6, [27] = -5 },
    trunk_opacity = { [23] = 1, [27] = 0 },
    skirt_opacity = fading,
    boughs_opacity = fading,
    crown_opacity = fading,
    chips_opacity = { [16] = 0, [17] = 1, [24] = 1, [29] = 0 },
    chips_x = 300,
    chips_y = { [16] = -20, [22] = 70, [30] = 10 },
    chips_size = { [16] = 1, [20] = 2, [30] = 2.5 },
})

-- Springs from the stump, each tier opening after the one below.
tree:clip("grow", 20, {
    trunk_opacity = { [0] = 0, [1] = 1 },
    trunk_height = { [0] = 0.05, [7] = 1.16, [12] = 0.93, [16] = 1.02 },
    trunk_width = { [0] = 0.8, [7] = 0.88, [12] = 1.05 },
    skirt_size = { [0] = 0.01, [2] = 0.05, [9] = 1.1, [14] = 0.97 },
    boughs_size = { [0] = 0.6, [5] = 0.7, [12] = 1.1, [16] = 0.97 },
    crown_size = { [0] = 0.6, [8] = 0.7, [14] = 1.14, [18] = 0.97 },
})

return tree:rig()
