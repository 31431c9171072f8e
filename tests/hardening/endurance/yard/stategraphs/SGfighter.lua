-- A little of everything that a graph can do. Every other version trades a state for a layer.
local version = require("tuning").version

local function count(name)
    return function(inst)
        inst.tally[name] = inst.tally[name] + 1
    end
end

local function rest(inst)
    inst.sg:GoToState("idle")
end

local function hold_guard(is_up)
    return function(inst)
        inst.tally.is_guard_up = is_up
    end
end

local combat = Group {
    name = "combat",
    tags = { "busy" },
    onenter = count("bouts"),
    states = {
        State {
            name = "swing",
            motion = "swing",
            onenter = function(inst)
                inst.sg.statemem.target = { strength = version }
            end,
            windows = {
                Window {
                    name = "guard",
                    from = 1,
                    to = 5,
                    tags = { "guarding" },
                    onopen = hold_guard(true),
                    onclose = hold_guard(false),
                },
            },
            timeline = {
                SoundFrameEvent(1, "whoosh"),
                FrameEvent(3, function(inst)
                    inst:PerformBufferedAction()
                end, "blow"),
            },
            events = { EventHandler("swish", count("swishes")), EventHandler("animover", rest) },
        },
        State {
            name = "hit",
            onenter = function(inst)
                inst.AnimState:PlayAnimation("run")
                inst.AnimState:PushAnimation("stand", false)
                inst.sg:SetTimeout(3 * FRAMES)
            end,
            ontimeout = rest,
        },
    },
}

local states = {
    State {
        name = "idle",
        motion = "stand",
        transitions = { Transition { to = "move", when = "speed > 0", duration = 4 * FRAMES } },
    },
    State {
        name = "move",
        motion = Blend1D { param = "speed", { 0, "stand" }, { 1, "run" } },
        loop = true,
        onupdate = count("strides"),
        transitions = { Transition { to = "idle", when = "speed < 0.01", duration = 2 * FRAMES } },
    },
    combat,
    version % 2 == 1 and State { name = "nap", motion = "stand", onexit = count("naps") } or nil,
}

local events = {
    EventHandler("version", function()
        return version
    end),
    EventHandler("attacked", function(inst)
        if not inst.sg:HasStateTag("busy") then
            inst.sg:GoToState("hit")
        end
    end),
}

local arms = Layer { name = "arms", states = { State { name = "sway", motion = "run" } } }

return StateGraph("fighter", states, events, "idle", {
    ActionHandler(ACTIONS.STRIKE, "swing"),
}, {
    parameters = { Float("speed") },
    layers = { version % 2 == 0 and arms or nil },
    blend = 2 * FRAMES,
})
