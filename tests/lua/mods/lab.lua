-- What the mod tests share. The mods "a", "b" and "urgent" run whatever a test gives them.

local lab = {}

lab.note, lab.take = notebook()

ACTIONS.POKE = Action {
    id = "POKE",
    fn = function()
        return true
    end,
}

local mains = {}

function lab.run_main(env)
    mains[env.modname](env)
end

function lab.load(name, main)
    mains[name] = main
    return windup.load_mod("fixtures/" .. name)
end

-- A mod with one hook, for the graph that lab.graph makes.
function lab.edit(name, edit, graph_name)
    return lab.load(name, function(env)
        env.AddStategraphPostInit(graph_name or "dummy", edit)
    end)
end

function lab.says(text)
    return function()
        lab.note(text)
    end
end

-- A wrapper that speaks after what it wraps.
function lab.adds(text)
    return function(old, ...)
        local result = old(...)
        lab.note(text)
        return result
    end
end

function lab.graph(name)
    local attack = State {
        name = "attack",
        onenter = lab.says("enter"),
        onexit = lab.says("exit"),
        timeline = { FrameEvent(3, lab.says("hit"), "hit") },
        windows = { Window { name = "active", from = 2, to = 5, tags = { "hitting" } } },
        events = { EventHandler("parried", lab.says("parried")) },
    }
    local states = {
        State { name = "idle" },
        attack,
        Group { name = "moves", default = "walk", states = { State { name = "walk" } } },
    }
    local events = { EventHandler("poked", lab.says("poked")) }
    name = name or "dummy"
    return StateGraph(name, states, events, "idle", { ActionHandler(ACTIONS.POKE, "attack") }, {
        layers = { Layer { name = "face", default = "calm", states = { State { name = "calm" } } } },
    })
end

function lab.spawn(graph)
    local inst = CreateEntity()
    inst.note = lab.note
    inst:SetStateGraph(graph or lab.graph())
    return inst
end

-- What a whole attack says, with a dot for each tick.
function lab.swing(inst)
    lab.take()
    inst.sg:GoToState("attack")
    for _ = 1, 6 do
        lab.note(inst.sg:HasStateTag("hitting") and "!" or ".")
        windup.step(1)
    end
    inst.sg:GoToState("idle")
    return lab.take()
end

lab.PLAIN_SWING = "enter . . ! hit ! ! . exit"

function lab.report()
    local lines = {}
    for index, change in ipairs(windup.mod_report()) do
        lines[index] = change.text
    end
    return table.concat(lines, "\n")
end

function lab.test(name, body)
    test(name, body)
    local mods = windup.mods()
    for index = #mods, 1, -1 do
        assert(windup.enable_mod(mods[index].name, false))
    end
    windup.diagnostics()
    lab.take()
end

return lab
