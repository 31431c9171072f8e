-- What the reload tests share: a graph and a rig that can be rewritten under an entity.
local live = {}

function live.define(name, source)
    assert(windup.reload(name, source))
end

local RIG = [[
    local function slide(name, joint, from, to)
        local keys = { { 0, { from, 0, 0 } }, { 1, { to, 0, 0 } } }
        return Clip{ name = name, length = 1, tracks = { { joint = joint, position = keys } } }
    end
    return Rig{
        joints = { %s { name = "root" }, { name = "arm", parent = "root" },
            { name = "leg", parent = "root" }, { name = "foot", parent = "leg" } },
        clips = { %s slide("ramp", "arm", 0, 30), slide("low", "arm", 10, 10),
            slide("high", "arm", 40, 40), slide("kick", "leg", 5, 65) },
    }]]

-- The extras go first, so that they change the numbers of all the rest.
function live.rig(extra_joints, extra_clips)
    live.define("rigs/live", RIG:format(extra_joints or "", extra_clips or ""))
    return require("rigs/live")
end

-- The graph starts in its first state or group.
function live.graph(states, options, events, actionhandlers)
    local source = [[
        local states = { %s }
        return StateGraph("live", states, { %s }, states[1].name, { %s }, { %s })]]
    live.define(
        "stategraphs/SGlive",
        source:format(states, events or "", actionhandlers or "", options or "")
    )
end

function live.spawn()
    local inst = CreateEntity()
    inst.AnimState:SetRig(package.loaded["rigs/live"] or live.rig())
    inst:SetStateGraph("SGlive")
    return inst
end

function live.x(inst, joint)
    return (inst.AnimState:GetJointPosition(joint))
end

function live.path(inst, layer)
    local state = inst.Animator:GetCurrentState(layer)
    return state.next_path or state.path
end

return live
