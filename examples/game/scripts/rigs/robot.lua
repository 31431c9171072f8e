local function stride(joint, angle)
    return { joint = joint, angle = { { 0, angle }, { 0.25, -angle }, { 0.5, angle } } }
end

local breath = { { 0, { 0, 0.8 }, "in_out" }, { 0.8, { 0, 0.77 }, "in_out" }, { 1.6, { 0, 0.8 } } }
local blow = {
    { 0, 40, "out" },
    { 7 * FRAMES, 150, "in" },
    { 10 * FRAMES, -25, "in_out" },
    { 20 * FRAMES, 40 },
}

return Rig {
    pixels_per_unit = 100,
    joints = {
        { name = "body", position = { 0, 0.8 } },
        { name = "near_leg", position = { -0.12, 0.4 } },
        { name = "far_leg", position = { 0.12, 0.4 } },
        { name = "hammer", parent = "body", position = { 0.1, -0.1 }, angle = 40 },
    },
    parts = {
        { name = "far_leg", image = "../art/leg.png", pivot = { 0.5, 0.9 } },
        { name = "near_leg", image = "../art/leg.png", pivot = { 0.5, 0.9 } },
        { name = "body", image = "../art/body.png" },
        { name = "hammer", image = "../art/hammer.png", pivot = { 0.05, 0.5 } },
    },
    clips = {
        Clip { name = "idle", loop = true, tracks = { { joint = "body", position = breath } } },
        Clip {
            name = "walk",
            loop = true,
            tracks = { stride("near_leg", 30), stride("far_leg", -30) },
        },
        Clip { name = "swing", tracks = { { joint = "hammer", angle = blow } } },
    },
}
