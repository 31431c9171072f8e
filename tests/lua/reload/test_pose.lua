-- No reload makes the pose jump.
local live = require("live")
local equal, near, x = expect.equal, expect.near, live.x

local STATES = [[
    State{ name = "ramp", motion = "ramp", loop = true },
    State{ name = "high", motion = "high" },
    State{ name = "kick", motion = "kick", write_defaults = false },
    State{ name = "tree", motion = Blend1D{ param = "mix", { 0, "ramp" }, { 1, "high" } } },]]
local OPTIONS = [[
    parameters = { Float("mix", 0.25) },
    layers = {
        Layer{ name = "echo", sync = "base", weight = 0.5, blending = "additive", reference = "rest",
            motions = { ramp = "kick", high = "low", tree = "kick" } },
    }]]

-- Blends that interrupt each other, into and out of a tree and a state that holds its values.
local FADES = { [3] = "high", [6] = "tree", [9] = "kick", [22] = "ramp", [25] = "kick" }

local function poses_with(reload)
    live.rig()
    live.graph(STATES, OPTIONS)
    local inst, poses = live.spawn(), {}
    for tick = 1, 40 do
        if FADES[tick] then
            inst.Animator:CrossFade(FADES[tick], 10 * FRAMES)
        end
        reload(tick)
        table.insert(poses, x(inst, "arm"))
        table.insert(poses, x(inst, "leg"))
        windup.step(1)
    end
    inst:Remove()
    return poses
end

local function check_unnoticed(reload)
    local expected, actual = poses_with(function() end), poses_with(reload)
    for index, value in ipairs(expected) do
        near(actual[index], value)
    end
end

test("a graph that is renumbered at every tick poses as if it were not", function()
    check_unnoticed(function(tick)
        live.graph((tick % 2 == 0 and [[State{ name = "extra" },]] or "") .. STATES, OPTIONS)
    end)
end)

test("so does a rig that is reloaded with the same joints", function()
    check_unnoticed(function()
        live.rig()
    end)
end)

test("and one that gains and loses joints and clips", function()
    check_unnoticed(function(tick)
        local joints = {}
        for index = 1, tick % 11 do
            joints[index] = ([[{ name = "extra%d" },]]):format(index)
        end
        live.rig(table.concat(joints), tick % 2 == 0 and [[Clip{ name = "x", length = 2 },]] or "")
    end)
end)

test("a rig that a script kept is the new one, and a placed joint stays", function()
    local kept = live.rig()
    live.graph(STATES, OPTIONS)
    local inst = live.spawn()
    inst.Animator:PlaceJoint("foot", { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 99, 0, 0, 1 })
    live.rig()
    live.rig([[{ name = "tail", position = { 7, 0 } },]], [[Clip{ name = "wag", length = 1 },]])
    near(x(inst, "tail"), 7)
    near(x(inst, "foot"), 99)
    equal(kept.clips[1].name, "wag")
    equal(windup.reload("rigs/live", "return {}"), false)
    near(x(inst, "tail"), 7)
end)

local LOW = [[State{ name = "idle", motion = "low" }]]
local TREE =
    [[State{ name = "idle", motion = Blend1D{ param = "mix", { 0, "low" }, { 1, "high" } } }]]
local MIX = [[parameters = { Float("mix", 0.5) }]]
local LAYER =
    [[layers = { Layer{ name = "top", states = { State{ name = "s", motion = "high" } } } }]]

local CHANGES = {
    { "another clip", { LOW }, { [[State{ name = "idle", motion = "high" }]] }, 10, 40 },
    { "a tree for a clip", { LOW }, { TREE, MIX }, 10, 25 },
    { "a tree that is gone", { TREE, MIX }, { [[State{ name = "x", motion = "low" }]] }, 25, 10 },
    { "an added layer", { LOW }, { LOW, LAYER }, 10, 40 },
    { "a removed layer", { LOW, LAYER }, { LOW }, 40, 10 },
}

for _, change in ipairs(CHANGES) do
    local what, old, new, from, to = table.unpack(change)
    test(what .. " is eased into", function()
        live.graph(table.unpack(old))
        local inst = live.spawn()
        windup.step(2)
        live.graph(table.unpack(new))
        near(x(inst, "arm"), from)
        for _ = 1, 6 do
            local before = x(inst, "arm")
            windup.step(1)
            near(x(inst, "arm"), before, math.abs(to - from) / 3)
        end
        near(x(inst, "arm"), to)
    end)
end
