local JOINTS = { { name = "hand", parent = "arm", position = { 1, 0 } }, { name = "arm" } }

-- An entity that has played the tracks for so many frames.
local function play(frames, ...)
    local inst = CreateEntity()
    inst.AnimState:SetRig(Rig({
        joints = JOINTS,
        morphs = { "smile", { name = "frown", weight = 0.25 } },
        clips = { Clip({ name = "go", tracks = { ... } }) },
    }))
    inst.AnimState:PlayAnimation("go")
    windup.step(frames)
    return inst.AnimState
end

local function check_hand(anim, x, y, z)
    local hand = { anim:GetJointPosition("hand") }
    expect.near(hand[1], x)
    expect.near(hand[2], y)
    expect.near(hand[3], z)
end

local function clip_of(track)
    return Clip({ name = "go", tracks = { track } })
end

test("a rig lists its clips in order", function()
    local rig = Rig({
        clips = { Clip({ name = "b", length = 2 }), Clip({ events = { { 0.5, "creak" } } }) },
    })
    expect.equal(#rig.clips, 2)
    expect.equal(rig.clips[1].name, "b")
    expect.equal(rig.clips[1].length, 2)
    expect.equal(rig.clips[2].name, "clip1")
    expect.equal(rig.clips[2].length, 0.5)
end)

test("each property of a joint is animated, in each of its forms", function()
    check_hand(
        play(15, { joint = "arm", position = { { 0, { 0, 0 } }, { 1, { 2, 4, 6 } } } }),
        2,
        2,
        3
    )
    check_hand(play(15, { joint = "arm", angle = { { 0, 0 }, { 1, 540 } } }), 0, -1, 0)
    check_hand(play(0, { joint = "arm", rotation = { { 0, { 0, 1, 0, 1 } } } }), 0, 0, -1)
    check_hand(play(15, { joint = "arm", scale = { { 0, 2 }, { 1, { 4, 1 } } } }), 3, 0, 0)
    expect.equal(
        play(0, { joint = "arm", scale = { { 0, { 4, 2 } } } }):GetJointMatrix("arm")[11],
        1
    )
end)

test("each ease has its name", function()
    for ease, expected in pairs({
        linear = 0.2,
        step = 0,
        ["in"] = 0.04,
        out = 0.36,
        in_out = 0.104,
        back = 0.7058,
        cubic = 0.104 + 2 * 0.128 - 3 * 0.032,
        [{ 1 / 3, 1, 2 / 3, 1 }] = 0.488,
    }) do
        local keys = { { 0, 0, ease, out_tangent = 2 }, { 1, 1, in_tangent = 3 } }
        local anim = play(6, { morph = "smile", weight = keys })
        expect.near(anim:GetMorphWeight("smile"), expected)
        expect.near(anim:GetMorphWeight("frown"), 0.25)
    end
end)

test("images are relative to the rig's file, and a missing one warns once", function()
    local rig = assert(windup.load_rig("tests/lua/rig/puppet.lua"))
    local warning = expect.diagnostic("bad-image", "puppet.lua:2:", "tests/lua/rig/art/absent.png")
    expect.equal(warning.severity, "warning")
    expect.equal(warning.count, 1)
    expect.equal(rig.clips[1].length, 2)
end)

test("one clip can go into two rigs", function()
    local swap = clip_of({ part = "arm", image = { { 1, "art/corners.png" } } })
    for _ = 1, 2 do
        local rig = Rig({ joints = JOINTS, parts = { { name = "arm" } }, clips = { swap } })
        expect.equal(rig.clips[1].length, 1)
    end
end)

test("an unknown key warns with the nearest match", function()
    Rig({ joint = {} })
    expect.diagnostic("unknown-key", "test_rig.lua:", "'joint'", "did you mean 'joints'?")
    Rig({ joints = { { name = "arm", parnet = "hip" } } })
    expect.diagnostic("unknown-key", "joint 'arm'", "did you mean 'parent'?")
    clip_of({ joint = "arm", angel = {} })
    expect.diagnostic("unknown-key", "clip 'go', track 1", "did you mean 'angle'?")
    clip_of({ joint = "arm", angle = { { 0, 0, in_tangnet = 1 } } })
    expect.diagnostic("unknown-key", "angle of 'arm': key 1", "did you mean 'in_tangent'?")
end)

test("a wrong type raises at the author's line", function()
    for _, case in ipairs({
        { Rig, 7, "must be a table" },
        { Rig, { pixels_per_unit = 0 }, "above 0" },
        { Rig, { joints = { "arm" } }, "joint 1 must be a table" },
        { Rig, { parts = { {} } }, "part 1: 'name' must be a string" },
        {
            Rig,
            { joints = { { name = "a", position = { 1, "2" } } } },
            "'position' must be { x, y }",
        },
        { Rig, { parts = { { name = "a", image = 1 } } }, "'image' must be a file's path" },
        { Rig, { clips = { { name = "go" } } }, "must be a Clip{}" },
        { Rig, { mirror = { "arm_l", "arm_r" } }, "item 1 of 'mirror' must be two names" },
        { Rig, { joints = JOINTS, mirror = { { "arm", "hnad" } } }, "did you mean 'hand'?" },
        { Rig, { feet = { 1 } }, "item 1 of 'feet' must be a string" },
        { Rig, { joints = JOINTS, feet = { "hand" } }, "needs a parent and a grandparent" },
        { Clip, { name = "go", loop = 1 }, "clip 'go': 'loop' must be a boolean" },
        { Clip, { events = { { "creak", 1 } } }, "event 1 must be { time, name }" },
        { clip_of, { part = "arm", angle = {} }, "'angle' needs a 'joint'" },
        { clip_of, { joint = "arm", angle = { 0, 20 } }, "key 1 must be { time, value }" },
        { clip_of, { joint = "arm", angle = { { 0, {} } } }, "key 1's value must be a number" },
        { clip_of, { joint = "arm", angle = { { 0, 0, "inout" } } }, "did you mean 'in_out'?" },
        { clip_of, { joint = "arm", angle = { { 0, 0, { 1 } } } }, "{ x1, y1, x2, y2 }" },
    }) do
        expect.raises(function()
            case[1](case[2])
        end, "test_rig.lua:", case[3])
    end
end)

test("a rig's errors come together, each at its own line", function()
    local message = expect.raises(function()
        local go = clip_of({ joint = "hnad", angle = { { 1, 0 }, { 0, 0 / 0 } } })
        Rig({ joints = { { name = "hand", parent = "hand" } }, clips = { go } })
    end, "cycle", "did you mean 'hand'?", "sorted", "NaN")
    local lines = {}
    for line in message:gmatch("test_rig.lua:(%d+):") do
        lines[#lines + 1] = tonumber(line)
    end
    expect.equal(#lines, 4)
    expect.equal(lines[1] > lines[2], true) -- the Rig call is below clip_of's Clip call
end)

test("a mirrored state swaps the pairs that are listed, or else those named so", function()
    local function moved_joint(mirror)
        local inst = CreateEntity()
        inst.AnimState:SetRig(Rig({
            joints = { { name = "arm_l" }, { name = "arm_r" }, { name = "tail" } },
            mirror = mirror,
            clips = { clip_of({ joint = "arm_l", position = { { 0, { 2, 0 } } } }) },
        }))
        local states = { State({ name = "idle", motion = "go", mirror = true }) }
        inst:SetStateGraph(StateGraph("mirrored", states, {}, "idle"))
        for _, joint in ipairs({ "arm_l", "arm_r", "tail" }) do
            if inst.AnimState:GetJointPosition(joint) == -2 then
                return joint
            end
        end
    end
    expect.equal(moved_joint(nil), "arm_r")
    expect.equal(moved_joint({ { "tail", "arm_l" } }), "tail")
    expect.equal(moved_joint({}), "arm_l")
end)

test("a script cannot reach a rig's finalizer", function()
    expect.equal(getmetatable(Rig({})), "Rig")
end)
