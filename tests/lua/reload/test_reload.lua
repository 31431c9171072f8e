local equal = expect.equal

local function define(name, source)
    assert(windup.reload(name, source))
end

local function spawn(name)
    local inst = CreateEntity()
    inst:SetStateGraph(name)
    return inst
end

local function attack_graph(hit_frame, damage)
    local source = [[
        return StateGraph("live", {
            State{ name = "idle" },
            State{ name = "attack", tags = { "busy" },
                onenter = function(inst) inst.sg:SetTimeout(30 * FRAMES) end,
                timeline = { FrameEvent(%d, function(inst) inst.dealt = inst.dealt + %d end) },
                onexit = function(inst) inst.left_by = %d end,
                ontimeout = function(inst) inst.sg:GoToState("idle") end },
        }, {}, "idle")]]
    return source:format(hit_frame, damage, damage)
end

local function attacker()
    define("stategraphs/SGlive", attack_graph(13, 1))
    local inst = spawn("SGlive")
    inst.dealt = 0
    inst.sg:GoToState("attack")
    return inst
end

test("a swing under way keeps its timeline and onexit; the next has the new ones", function()
    local inst = attacker()
    inst.sg.mem.kept, inst.sg.statemem.kept = true, true
    windup.step(15)
    define("stategraphs/SGlive", attack_graph(20, 100))
    equal(inst.sg:HasStateTag("busy"), true)
    equal(inst.sg.statemem.kept, true)
    expect.near(inst.sg:GetTimeInState(), 15 * FRAMES)
    windup.step(15)
    equal(inst.dealt, 1)
    equal(inst.left_by, 1)
    equal(inst.sg.currentstate.name, "idle")

    inst.sg:GoToState("attack")
    windup.step(19)
    equal(inst.dealt, 1)
    windup.step(11)
    equal(inst.dealt, 101)
    equal(inst.left_by, 100)
    equal(inst.sg.mem.kept, true)
end)

test("a blow that a reload moves into the past still lands", function()
    local inst = attacker()
    windup.step(10)
    define("stategraphs/SGlive", attack_graph(5, 100))
    windup.step(3)
    equal(inst.dealt, 1)
end)

test("a broken file changes nothing and names its line", function()
    local inst = attacker()
    local graph = inst.sg.sg
    local BROKEN = {
        ["local a = 1\nreturn StateGraph("] = "SGlive.lua:2:",
        ["\n\nerror('boom')"] = "SGlive.lua:3: boom",
        ["return 7"] = "no longer returns a StateGraph",
        ["\nwhile true do end"] = "SGlive.lua:2: endless loop",
    }
    for source, message in pairs(BROKEN) do
        local ok, problem = windup.reload("stategraphs/SGlive", source)
        equal(ok, false)
        expect.contains(problem, message)
    end
    equal(require("stategraphs/SGlive"), graph)
    windup.step(13)
    equal(inst.dealt, 1)
end)

test("an entity whose state was deleted leaves by its onexit, for the default", function()
    local inst = attacker()
    define(
        "stategraphs/SGlive",
        [[return StateGraph("live", { State{ name = "idle" } }, {}, "idle")]]
    )
    equal(inst.left_by, 1)
    equal(inst.sg.currentstate.name, "idle")
    equal(inst:HasTag("busy"), false)
    windup.step(20)
    equal(inst.dealt, 0)
end)

test("a graph that was kept from before a reload gives the new one", function()
    local old = attacker().sg.sg
    define("stategraphs/SGlive", attack_graph(1, 5))
    equal(spawn(old).sg.sg, require("stategraphs/SGlive"))
end)

test("reloading a module runs the graphs that need it again, and nothing else", function()
    define("tuning", "return { mood = 'calm' }")
    define("scene", "require('tuning'); windup.announce('scene', nil, 'ran')")
    define(
        "stategraphs/SGtuned",
        [[local mood = require("tuning").mood
        return StateGraph("tuned", { State{ name = "idle" } },
            { EventHandler("ask", function(inst) inst.mood = mood end) }, "idle")]]
    )
    local inst, scene_runs = spawn("SGtuned"), 0
    local stop = windup.observe(function(kind)
        scene_runs = scene_runs + (kind == "scene" and 1 or 0)
    end)
    define("tuning", "return { mood = 'cross' }")
    stop()
    inst:PushEventImmediate("ask")
    equal(inst.mood, "cross")
    equal(scene_runs, 0)

    equal(windup.reload("tuning", "return 1"), false)
    equal(require("tuning").mood, "cross")
end)

test("a reload is refused in the middle of a tick", function()
    attacker():DoTaskInTime(0, function()
        windup.reload("stategraphs/SGlive")
    end)
    windup.step(1)
    expect.diagnostic("script-error", "windup.reload cannot be called from a callback")
end)
