-- States, groups, links, layers and parameters that come, go and change under an entity.
local live = require("live")
local equal, path = expect.equal, live.path

local note, take = notebook()
package.loaded.note = note

local function group(name, states)
    local source = [[Group{ name = "%s", states = { %s },
        onenter = function() require("note")("+%s") end,
        onexit = function() require("note")("-%s") end },]]
    return source:format(name, states, name, name)
end

local IDLE, JAB = [[State{ name = "idle" },]], [[State{ name = "jab", tags = { "busy" } },]]

test("an added state and link work at once, and a removed link does not", function()
    live.graph(IDLE)
    local inst = live.spawn()
    local linked =
        [[State{ name = "idle", transitions = { Transition{ to = "jab", when = "go" } } },]]
    live.graph(linked .. JAB, [[parameters = { Bool("go") }]])
    inst.Animator:SetBool("go", true)
    windup.step(1)
    equal(path(inst), "jab")
    inst.sg:GoToState("idle")
    live.graph(IDLE .. JAB, [[parameters = { Bool("go") }]])
    windup.step(3)
    equal(path(inst), "idle")
end)

test("an added onupdate runs from the next tick", function()
    live.graph(IDLE)
    local inst = live.spawn()
    windup.step(10)
    live.graph([[State{ name = "idle", onupdate = function(inst, dt) inst.dt = dt end }]])
    windup.step(1)
    expect.near(inst.dt, FRAMES)
end)

test("parameters are kept by name and type", function()
    live.graph(IDLE, [[parameters = { Float("a"), Float("b"), Int("c"), Trigger("t") }]])
    local animator = live.spawn().Animator
    animator:SetFloat("a", 1.5)
    animator:SetFloat("b", 2.5)
    animator:SetInt("c", 3)
    animator:SetTrigger("t")
    live.graph(IDLE, [[parameters = { Trigger("t"), Int("d", 4), Int("b", 9), Float("a", 7) }]])
    equal(animator:Get("a"), 1.5)
    equal(animator:Get("b"), 9)
    equal(animator:Get("d"), 4)
    equal(animator:Get("t"), true)
    expect.raises(function()
        animator:Get("c")
    end, "'c'")
end)

test("a group that stays is not entered again, and is left once", function()
    live.graph(IDLE .. group("combat", JAB))
    local inst = live.spawn()
    inst.sg:GoToState("jab")
    live.graph(IDLE .. group("other", [[State{ name = "x" }]]) .. group("combat", JAB))
    equal(path(inst), "combat/jab")
    inst.sg:GoToState("idle")
    equal(take(), "+combat -combat")
end)

test("a group that is renamed, or becomes a state, is left", function()
    for _, replacement in ipairs { group("fight", JAB), [[State{ name = "combat" }]] } do
        live.graph(IDLE .. group("combat", JAB))
        local inst = live.spawn()
        inst.sg:GoToState("jab")
        live.graph(IDLE .. replacement)
        windup.step(10)
        equal(take(), "+combat -combat")
        equal(path(inst), "idle")
        equal(inst.sg:HasStateTag("busy"), false)
        inst:Remove()
    end
end)

test("a state that becomes a group is left, and the group entered", function()
    live.graph([[State{ name = "idle", onexit = function(_, _, why) require("note")(why) end }]])
    local inst = live.spawn()
    live.graph(group("idle", JAB))
    equal(take(), "reload +idle")
    equal(path(inst), "idle/jab")
end)

test("the group that a blend is leaving is left once, even if it is removed", function()
    live.graph(IDLE .. group("combat", JAB))
    local inst = live.spawn()
    inst.sg:GoToState("jab")
    inst.Animator:CrossFade("idle", 10 * FRAMES)
    windup.step(3)
    live.graph(IDLE)
    windup.step(20)
    equal(take(), "+combat -combat")
end)

test("a layer that comes enters its default, and one that goes leaves its groups", function()
    local function layer(name)
        return ([[Layer{ name = "%s", states = { %s } },]]):format(name, group(name, IDLE))
    end
    live.graph(IDLE, "layers = {" .. layer("upper") .. "}")
    local inst = live.spawn()
    inst.sg:Layer("upper").mem.kept = true
    live.graph(IDLE, "layers = {" .. layer("face") .. layer("upper") .. "}")
    equal(take(), "+upper +face")
    equal(inst.sg:Layer("upper").mem.kept, true)
    live.graph(IDLE, "layers = {" .. layer("face") .. "}")
    equal(take(), "-upper")
    equal(path(inst, "face"), "face/idle")
end)

test("an open window closes once, whether its state stays or goes", function()
    local SWING = [[State{ name = "swing", windows = { Window{ name = "active", from = 1, to = 5,
        tags = { "hitting" }, onclose = function(_, why) require("note")(why) end } } }]]
    for why, states in pairs { ["end"] = [[State{ name = "swing" }]], reload = "" } do
        live.graph(IDLE .. SWING)
        local inst = live.spawn()
        inst.sg:GoToState("swing")
        windup.step(2)
        live.graph(IDLE .. states)
        windup.step(10)
        equal(inst.sg:HasStateTag("hitting"), false)
        inst:Remove()
        equal(take(), why)
    end
end)

test("a queued event reaches the new handler", function()
    local HANDLER = [[EventHandler("poke", function() require("note")("%s") end)]]
    live.graph(IDLE, nil, HANDLER:format("old"))
    live.spawn():PushEvent("poke")
    live.graph(IDLE, nil, HANDLER:format("new"))
    windup.step(2)
    equal(take(), "new")
end)

test("a waiting action starts, even if the file made its Action anew", function()
    local states = IDLE .. JAB .. [[State{ name = "chop" }]]
    local HANDLER = [[ActionHandler(Action{ id = "CHOP" }, "chop")]]
    live.graph(states, nil, nil, HANDLER)
    local inst = live.spawn()
    inst.sg:GoToState("jab")
    equal(
        inst:RequestAction(BufferedAction(inst, nil, (next(inst.sg.sg.actionhandlers))), 1),
        false
    )
    live.graph(states, nil, nil, HANDLER)
    inst.sg:GoToState("idle")
    windup.step(1)
    equal(path(inst), "chop")
end)

test("a suspended entity starts over after any reload, unless it is dead", function()
    live.define("helper", "return function() error('broken') end")
    live.graph([[State{ name = "idle", tags = { "busy" }, onenter = function(inst)
        require("helper")(inst) end }]])
    local inst, corpse = live.spawn(), live.spawn()
    corpse:AddTag("dead")
    equal(inst.is_suspended and corpse.is_suspended, true)
    windup.diagnostics()
    live.define("helper", "return function(inst) inst.sg:RemoveStateTag('busy') end")
    equal(inst.is_suspended or corpse.is_suspended, nil)
    equal(inst.sg:HasStateTag("busy"), false)
    equal(corpse.sg:HasStateTag("busy"), true)
end)

test("the common states are reloaded into the graphs that use them", function()
    local COMMON = [[CommonStates = { Idle = function()
        return State{ name = "idle", tags = { "%s" } } end }]]
    live.define("stategraphs/commonstates", COMMON:format("old"))
    live.graph([[require("stategraphs/commonstates") and CommonStates.Idle()]])
    local inst = live.spawn()
    live.define("stategraphs/commonstates", COMMON:format("new"))
    inst.sg:GoToState("idle")
    equal(inst.sg:HasStateTag("new"), true)

    local failing = "CommonStates.Idle, ACTIONS.NEW, Stray = nil, 1, 2"
    equal(windup.reload("stategraphs/commonstates", failing), false)
    equal(type(_G.CommonStates.Idle), "function")
    equal(ACTIONS.NEW or _G.Stray, nil)
end)

test("a graph that did without a module gets it once that loads", function()
    live.graph(
        [[State{ name = "idle", tags = { pcall(require, "late") and "with" or "without" } }]]
    )
    local inst = live.spawn()
    live.define("late", "return {}")
    inst.sg:GoToState("idle")
    equal(inst.sg:HasStateTag("with"), true)
end)
