local limit = require("limit")

local list, try = limit.list, limit.try

local rig = Rig {
    joints = list(40, function(index)
        return {
            name = "j" .. index,
            parent = index > 1 and "j" .. index - 1 or nil,
            position = { 1, 0 },
        }
    end),
    clips = {
        Clip {
            name = "walk",
            length = 1,
            tracks = { { joint = "j1", angle = { { 0, 0 }, { 1, 90 } } } },
        },
    },
}

local function state(name, transitions)
    return State { name = name, transitions = transitions }
end

-- Runs the graph, and takes it through a save.
local function play(states, options)
    local inst = CreateEntity()
    inst.AnimState:SetRig(rig)
    inst:SetStateGraph(StateGraph("large", states, {}, states[1].name, nil, options))
    windup.step(2)
    inst.sg:Explain()
    inst:LoadMachine(inst:SaveMachine())
    return inst
end

local function bools(count)
    return list(count, function(index)
        return Bool("p" .. index, true)
    end)
end

try("parameters", 4096, function(count)
    local inst = play(
        { state("a", { Transition { to = "b", when = "p" .. count } }), state("b") },
        { parameters = bools(count) }
    )
    assert(inst.sg.currentstate.name == "b")
end)

try("layers", 64, function(count)
    local inst = play({ state("a") }, {
        layers = list(count - 1, function(index)
            return Layer {
                name = "l" .. index,
                states = { State { name = "a", motion = "walk" } },
            }
        end),
    })
    assert(inst.sg:Layer("l63").currentstate.name == "a")
end)

try("states", 16384, function(count)
    local inst = play(list(count, function(index)
        return State { name = "s" .. index, tags = { "t" .. index } }
    end))
    inst.sg:GoToState("s" .. count)
    assert(inst.sg:HasStateTag("t" .. count))
end)

try("links", 65536, function(count)
    local links = list(count, function(index)
        return { to = "b", when = index == count and "p1" or "not p1" }
    end)
    assert(
        play({ state("a", links), state("b") }, { parameters = bools(1) }).sg.currentstate.name
            == "b"
    )
end)

try("depth of groups", 64, function(depth)
    local node = state("leaf")
    for _ = 1, depth do
        node = Group { name = "g", states = { node } }
    end
    assert(play({ node }).sg.currentstate.name == "leaf")
end)

try("conditions", 64, function(count)
    local when = list(count, function(index)
        return "p" .. index
    end)
    local inst = play(
        { state("a", { Transition { to = "b", when = when } }), state("b") },
        { parameters = bools(count) }
    )
    assert(inst.sg.currentstate.name == "b")
end)

try("motions", 256, function(count)
    local children = list(count - 1, function(index)
        return { { index % 16, index / 16 }, "walk" }
    end)
    children.param = { "x", "x" }
    play({ State { name = "a", motion = Blend2D(children) } }, { parameters = { Float("x", 3) } })
end)

try("depth of trees", 16, function(depth)
    local motion = "walk"
    for _ = 1, depth do
        motion = Blend1D { param = "x", { 0, motion } }
    end
    play({ State { name = "a", motion = motion } }, { parameters = { Float("x") } })
end)

try("bytes in a state's name", 255, function(size)
    play { state(("x"):rep(size)) }
end)

try("a state's speed", 1000, function(speed)
    play { State { name = "a", motion = "walk", loop = true, speed = speed } }
end)

try("time scale", 1000, function(scale)
    play({ State { name = "a", motion = "walk", loop = true } }).sg:SetTimeScale(scale)
    windup.step(2)
end)

try("a clip's speed", 1000, function(speed)
    play({ State { name = "a", motion = "walk", loop = true } }).AnimState:SetDeltaTimeMultiplier(
        speed
    )
    windup.step(2)
end)

try("a duration", 1000000000, function(seconds)
    play({ state("a"), State { name = "b", motion = "walk" } }).Animator:CrossFade("b", seconds)
    windup.step(2)
end, "1e+09")

try("IK goals", 32, function(count)
    local inst = play({ State { name = "a", motion = "walk" } }, { ik_pass = true })
    for index = 1, count do
        inst.Animator:SetIKGoal("base", "j" .. index + 2, { 1, 1, 0 })
    end
end)

try("depth of saved tables", 100, function(depth)
    local inst = play { state("a") }
    for _ = 2, depth do
        inst.sg.mem = { inst.sg.mem }
    end
    inst:LoadMachine(inst:SaveMachine())
end)
