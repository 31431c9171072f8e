local check = require("check")
local stage = require("stage")

check.test("a graph's file is run once and shared, and each entity has its own instance", function()
    local runs = 0
    package.preload["stategraphs/SGshared"] = function()
        runs = runs + 1
        return StateGraph("shared", { State { name = "idle" } }, {}, "idle")
    end
    local one, two = CreateEntity(), CreateEntity()
    one:SetStateGraph("SGshared")
    two:SetStateGraph("SGshared")
    check.equal(runs, 1)
    check.equal(one.sg.sg, two.sg.sg)
    assert(one.sg ~= two.sg and one.sg.mem ~= two.sg.mem)
    check.equal(one.sg.inst, one)
end)

check.test("the default state is entered at once", function()
    local log = stage.log()
    local inst = stage.spawn({ State { name = "first", onenter = log.mark("enter") } })
    check.equal(log.take(), "enter")
    check.equal(inst.sg.currentstate, inst.sg.sg.states.first)
end)

check.test("replacing or clearing the graph, or removing the entity, skips onexit", function()
    local log = stage.log()
    local function spawn()
        local timeline = { FrameEvent(1, log.mark("entry")) }
        return stage.spawn({ State { name = "a", onexit = log.mark("exit"), timeline = timeline } })
    end
    local replaced, cleared = spawn(), spawn()
    replaced:SetStateGraph(StateGraph("other", { State { name = "b" } }, {}, "b"))
    cleared:ClearStateGraph()
    spawn():Remove()
    windup.step(2)
    check.equal(log.take(), "")
    check.equal(stage.state(replaced), "b")
    check.equal(cleared.sg, nil)
end)

check.test("statemem lasts for a state, and mem and a script's fields for the instance", function()
    local sg = stage.spawn_idle().sg
    local statemem = sg.statemem
    statemem.target, sg.mem.count, sg.my_field = "pig", 1, 2
    sg:GoToState("idle")
    check.equal(next(sg.statemem), nil)
    check.equal(statemem.target, "pig")
    check.equal(sg.mem.count, 1)
    check.equal(sg.my_field, 2)
end)

check.test("laststate and InNewState tell a change from a repeat", function()
    local sg = stage.spawn_idle({ State { name = "walk" } }).sg
    sg:GoToState("walk")
    check.equal(sg.laststate.name, "idle")
    check.equal(sg:InNewState(), true)
    sg:GoToState("walk")
    check.equal(sg.laststate.name, "walk")
    check.equal(sg:InNewState(), false)
end)

check.test("questions about states and tags get booleans", function()
    local sg = stage.spawn_idle().sg
    check.equal(sg:HasState("idle"), true)
    check.equal(sg:HasState("fly"), false)
    check.equal(sg:HasStateTag("idle"), true)
    check.equal(sg:HasStateTag("busy"), false)
    check.equal(sg:HasAnyStateTag("busy", "idle"), true)
    check.equal(sg:HasAnyStateTag({ "busy", "idle" }), true)
    check.equal(sg:HasAnyStateTag("busy", "moving"), false)
    check.equal(sg:HasAnyStateTag({ "busy", "moving" }), false)
end)

check.test("added and removed tags last until the next switch", function()
    local sg = stage.spawn_idle().sg
    sg:AddStateTag("alert")
    sg:RemoveStateTag("idle")
    assert(sg:HasStateTag("alert") and sg.tags.alert)
    assert(not sg:HasStateTag("idle") and not sg.tags.idle)
    assert(sg.currentstate.tags.idle and not sg.currentstate.tags.alert)
    sg:GoToState("idle")
    assert(sg:HasStateTag("idle") and not sg:HasStateTag("alert"))
end)

check.test("the time in a state is current, even while nothing updates it", function()
    windup.step(7)
    local sg = stage.spawn_idle().sg
    local start = GetTime()
    windup.step(45)
    check.near(sg:GetTimeInState(), 1.5)
    check.near(sg.timeinstate, 1.5)
    check.near(sg.statestarttime, start)
end)

check.test("onenter sees the new state's age", function()
    local age
    local function measure(inst)
        age = inst.sg:GetTimeInState()
    end
    local inst = stage.spawn_idle({ State { name = "walk", onenter = measure } })
    windup.step(30)
    inst.sg:GoToState("walk")
    check.equal(age, 0)
end)

check.test("PlayRandomAnim picks evenly, and passes loop on", function()
    local inst = stage.give_clips(stage.spawn_idle(), { a = 2, b = 2 })
    local picks_of_a = 0
    for _ = 1, 1000 do
        inst.sg:PlayRandomAnim({ "a", "b" }, true)
        picks_of_a = picks_of_a + (inst.AnimState:IsCurrentAnimation("a") and 1 or 0)
    end
    check.near(picks_of_a, 500, 120)
    windup.step(3)
    check.equal(inst.AnimState:AnimDone(), false)
end)

check.test("an instance describes itself for debugging", function()
    local sg = stage.spawn_idle().sg
    check.contains(tostring(sg), "test", "idle")
    check.equal(type(sg:GetDebugTable()), "table")
    check.equal(type(sg.RenderDebugUI), "function")
end)

check.finish()
