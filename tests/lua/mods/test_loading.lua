local lab = require("lab")

local function wrap_hit(text)
    return function(sg)
        sg:WrapEntry("attack", "hit", lab.adds(text))
    end
end

local function is_listed(name)
    for _, mod in ipairs(windup.mods()) do
        if mod.name == name then
            return true
        end
    end
    return false
end

lab.test("a mod applies once, whether it or the graph came first", function()
    local early = lab.spawn()
    for _ = 1, 3 do
        assert(lab.edit("a", wrap_hit("a")))
    end
    expect.equal(lab.swing(early), "enter . . ! hit a ! ! . exit")
    expect.equal(lab.swing(lab.spawn()), "enter . . ! hit a ! ! . exit")
end)

lab.test("hooks run by kind, then priority, then name, then as registered", function()
    local function main(env)
        local name = env.modname
        env.AddStategraphPostInit("dummy", function(sg)
            lab.note(name .. ":" .. sg.actionhandlers[ACTIONS.POKE].deststate())
            sg.states.extra.onenter()
            sg.events.waved.fn()
        end)
        env.AddStategraphPostInit("dummy", lab.says("then"))
        env.AddStategraphState("dummy", State { name = "extra", onenter = lab.says(name) })
        env.AddStategraphEvent("dummy", EventHandler("waved", lab.says(name)))
        env.AddStategraphActionHandler("dummy", ActionHandler(ACTIONS.POKE, name))
    end
    for _, name in ipairs { "b", "urgent", "a" } do
        assert(lab.load(name, main))
    end
    lab.take()
    lab.graph()
    expect.equal(lab.take(), "urgent:b b b then a:b b b then b:b b b then")
    expect.equal(windup.diagnostics()[1].code, "mod-conflict")
    expect.equal(windup.mods()[1].name, "urgent")
end)

lab.test("the habits of the game's mods work", function()
    local inst = lab.spawn()
    assert(windup.load_mod("fixtures/classic/"))
    expect.equal(lab.swing(inst), "hello enter . bare . ! hit again ! ! . exit")
    inst:PushEvent("poked")
    windup.step(1)
    expect.equal(lab.take(), "poked ouch")
    inst:AddTag("calm")
    inst:PushBufferedAction(BufferedAction(inst, nil, ACTIONS.POKE))
    expect.equal(inst.sg.currentstate.name, "idle")
    expect.equal(_G.secret, nil)
    expect.equal(_G.CLASSIC.name, "classic")
    expect.contains(_G.CLASSIC.root, "fixtures/classic/")
    local mods = windup.mods()
    expect.equal(mods[#mods].name, "Classic")
    expect.equal(mods[#mods].priority, -1.5)
end)

lab.test("each mod has its own globals", function()
    assert(lab.load("a", function(env)
        env.shared = 1
    end))
    assert(lab.load("b", function(env)
        expect.equal(env.shared, nil)
        expect.equal(env.GLOBAL.shared, nil)
    end))
end)

lab.test("a swing under way keeps its timeline and onexit when a mod comes or goes", function()
    local inst = lab.spawn()
    inst.sg:GoToState("attack")
    windup.step(3)
    assert(lab.edit("a", function(sg)
        sg:MoveEntry("attack", "hit", 5)
        sg:WrapCallback("attack", "onexit", lab.adds("a"))
    end))
    windup.step(4)
    inst.sg:GoToState("attack")
    windup.step(4)
    expect.equal(lab.take(), "enter hit exit enter")
    assert(windup.enable_mod("a", false))
    windup.step(1)
    inst.sg:GoToState("idle")
    expect.equal(lab.take(), "hit exit a")
    expect.equal(lab.swing(inst), lab.PLAIN_SWING)
    assert(windup.enable_mod("a", true))
    expect.equal(lab.swing(inst), "enter . . ! ! ! hit . exit a")
end)

lab.test("an entity leaves a state that goes with its mod", function()
    local inst = lab.spawn()
    assert(lab.load("a", function(env)
        local dance = State { name = "dance", tags = { "busy" }, onexit = lab.says("bow") }
        env.AddStategraphState("dummy", dance)
    end))
    inst.sg:GoToState("dance")
    assert(windup.enable_mod("a", false))
    expect.equal(lab.take(), "bow")
    expect.equal(inst.sg.currentstate.name, "idle")
    expect.equal(inst.sg:HasStateTag("busy"), false)
    windup.diagnostics()
end)

lab.test("a state that two graphs share changes only in the one that is hooked", function()
    local shared = lab.graph().states.attack
    local function graph(name)
        return StateGraph(name, { State { name = "idle" }, shared }, {}, "idle")
    end
    assert(lab.edit("a", wrap_hit("a")))
    expect.contains(lab.swing(lab.spawn(graph("dummy"))), "hit a")
    expect.equal(lab.swing(lab.spawn(graph("other"))), lab.PLAIN_SWING)
end)

lab.test("one mod's wrap of another's state does not pile up or stay behind", function()
    local inst = lab.spawn()
    local dance = State { name = "dance", onenter = lab.says("dance") }
    assert(lab.edit("a", function(sg)
        sg.states.dance = dance
    end))
    for _ = 1, 2 do
        assert(lab.edit("b", function(sg)
            sg:WrapCallback("dance", "onenter", lab.adds("b"))
        end))
    end
    inst.sg:GoToState("dance")
    local ok, message = windup.enable_mod("a", false)
    expect.equal(ok, false)
    expect.contains(message, "mod 'b'", "no state or group 'dance'")
    assert(windup.enable_mod("b", false))
    inst.sg:GoToState("dance")
    expect.equal(lab.take(), "dance b dance")
end)

lab.test("a graph that is reloaded gets the mods afresh", function()
    local inst = lab.spawn("SGogre")
    assert(lab.load("a", function(env)
        env.AddStategraphPostInit("ogre", function(sg)
            sg:WrapCallback("idle", "onenter", lab.adds("a"))
        end)
    end))
    assert(windup.reload("stategraphs/SGogre"))
    inst.sg:GoToState("idle")
    assert(windup.enable_mod("a", false))
    inst.sg:GoToState("idle")
    expect.equal(lab.take(), "a")
end)

lab.test("a mod's scripts add and replace graphs and components, while it is on", function()
    local ogre = lab.spawn("SGogre")
    expect.equal(CreateEntity():AddComponent("health").maker, nil)
    assert(lab.load("urgent", function(env)
        env.AddStategraphState("ogre", State { name = "nap" })
    end))
    assert(windup.load_mod("fixtures/overhaul"))
    expect.equal(ogre.sg:HasState("roar") and ogre.sg:HasState("nap"), true)
    expect.equal(lab.spawn("SGimp").sg.sg.name, "imp")
    expect.equal(CreateEntity():AddComponent("health").maker, "overhaul")
    expect.contains(lab.report(), "overhaul supplied components/health")

    assert(windup.load_mod("fixtures/rival"))
    expect.equal(CreateEntity():AddComponent("health").maker, "rival")
    windup.step(1)
    expect.diagnostic("mod-conflict", "'rival'", "components/health", "'overhaul'")

    assert(windup.enable_mod("rival", false))
    assert(windup.enable_mod("overhaul", false))
    expect.equal(ogre.sg:HasState("roar"), false)
    expect.equal(CreateEntity():AddComponent("health").maker, nil)
    expect.raises(function()
        lab.spawn("SGimp")
    end, "cannot find")
end)

lab.test("a mod that fails leaves no hook, script or listing", function()
    local ogre = lab.spawn("SGogre")
    local before = require("stategraphs/SGogre")
    local ok, message = windup.load_mod("fixtures/broken")
    expect.equal(ok, false)
    expect.contains(message, "broken/modmain.lua:3:", "absent.lua")
    expect.equal(require("stategraphs/SGogre"), before)
    assert(windup.reload("stategraphs/SGogre"))
    expect.equal(ogre.sg:HasState("leftover") or ogre.sg:HasState("sulk"), false)
    expect.equal(is_listed("broken"), false)
end)

local FAULTS = {
    {
        "raises",
        "oops",
        function()
            error("oops")
        end,
    },
    {
        "never returns",
        "endless loop",
        function()
            while true do
            end
        end,
    },
    {
        "breaks a link",
        "'nowhere'",
        function(sg)
            sg:AddLink("idle", Transition { to = "nowhere", exit_time = 1 })
        end,
    },
    {
        "wrecks the graph",
        "malformed",
        function(sg)
            sg.layers = nil
        end,
    },
}

for _, fault in ipairs(FAULTS) do
    local function faulty(sg)
        sg:RemoveEntry("attack", "hit")
        fault[3](sg)
    end

    lab.test("a hook that " .. fault[1] .. " leaves the mod's last version running", function()
        local inst = lab.spawn()
        assert(lab.edit("a", wrap_hit("a")))
        local ok, message = lab.edit("a", faulty)
        expect.equal(ok, false)
        expect.contains(message, "tests/lua/mods/", "mod 'a'", "graph 'dummy'", fault[2])
        expect.equal(lab.swing(inst), "enter . . ! hit a ! ! . exit")
    end)

    lab.test("a hook that " .. fault[1] .. " on a later graph is left out of it", function()
        local name = "later " .. fault[1]
        assert(lab.edit("a", faulty, name))
        assert(lab.edit("b", function(sg)
            sg:WrapCallback("attack", "onenter", lab.adds("b"))
        end, name))
        local inst = lab.spawn(lab.graph(name))
        local pending = windup.diagnostics()
        expect.equal(#pending, 1)
        expect.equal(pending[1].severity, "error")
        expect.contains(pending[1].message, "mod 'a'", fault[2])
        expect.equal(lab.swing(inst), "enter b . . ! hit ! ! . exit")
    end)
end

lab.test("a graph's own error is not blamed on a mod", function()
    assert(lab.edit("a", function() end))
    local message = expect.raises(function()
        local link = Transition { to = "nowhere", exit_time = 1 }
        StateGraph("dummy", { State { name = "idle", transitions = { link } } }, {}, "idle")
    end, "nowhere")
    expect.equal(message:find("mod 'a'"), nil)
end)

lab.test("wrong folders, names and calls are refused with a reason", function()
    local function refused(text, ok, message)
        expect.equal(ok, false)
        expect.contains(message, text)
    end
    local function calling(name, ...)
        local arguments = { ... }
        return lab.load("b", function(env)
            env[name](unpack(arguments))
        end)
    end
    refused("no modmain.lua", windup.load_mod("fixtures/absent"))
    refused("modinfo.lua:1: 'priority' must be a number", windup.load_mod("fixtures/badinfo"))
    refused("'a' is already loaded", windup.load_mod("fixtures/twin"))
    refused("did you mean 'urgent'", windup.enable_mod("urgnt", false))
    refused("outside the mod's folder", calling("modimport", "../a/modmain"))
    refused("imports itself", calling("modimport", "modmain"))
    refused("must be a State", calling("AddStategraphState", "dummy", {}))
    refused("the graph's name", calling("AddStategraphPostInit", print))
end)

lab.test("a hook that comes after modmain warns", function()
    local late
    assert(lab.load("a", function(env)
        late = env.AddStategraphPostInit
    end))
    late("dummy", lab.says("late"))
    expect.diagnostic("late-edit", "test_loading.lua")
    lab.graph()
    expect.equal(lab.take(), "")
end)
