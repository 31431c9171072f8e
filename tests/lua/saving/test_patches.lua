-- A save outlives a patch that edits its graph.
local equal = expect.equal
local note, take = notebook()

local function says(word)
    return function(_, why)
        note(why and word .. " " .. why or word)
    end
end

local function graph(attack, options, handlers)
    local states = { State { name = "idle", onenter = says("idle") }, State { name = "wary" } }
    if attack then
        attack.name = "attack"
        table.insert(states, State(attack))
    end
    return StateGraph("pig", states, {}, "idle", handlers, options)
end

-- Saves on frame 10 of the attack, and loads that into the later graph.
local function patch(old, new, prepare)
    local original, copy = spawn(old), spawn(new)
    original.sg:GoToState("attack")
    step(10)
    original.sg.mem.kept, original.sg.statemem.fleeting = 1, 2
    FunctionOrValue(prepare, original)
    local bytes = original:SaveMachine()
    original:Remove()
    take()
    copy:LoadMachine(bytes)
    return copy
end

local function timeline(frames, are_named)
    local entries = {}
    for name, frame in pairs(frames) do
        table.insert(entries, FrameEvent(frame, says(name), are_named and name or nil))
    end
    return graph { timeline = entries }
end

test("retimed entries fire once each, though they cross the saved frame", function()
    patch(timeline { a = 8, b = 15 }, timeline { a = 12, b = 15 })
    step(10)
    equal(take(), "b")
    patch(timeline { a = 2, b = 15 }, timeline { a = 2, b = 9 })
    step(1)
    equal(take(), "b")
end)

test("with more or fewer entries, those after the saved frame are to come", function()
    patch(timeline { a = 10, d = 15 }, timeline { z = 3, a = 10, c = 11, d = 15 })
    step(10)
    equal(take(), "c d")
end)

test("named entries are known though others come and go", function()
    patch(timeline({ a = 2, b = 15 }, true), timeline({ b = 15, c = 18 }, true))
    step(10)
    equal(take(), "b c")
    patch(timeline({ a = 8, b = 15 }, true), timeline({ z = 3, a = 8 }, true))
    step(10)
    equal(take(), "")
    patch(timeline({ a = 2, b = 15 }, true), timeline({ a = 2, z = 3, b = 9, c = 11 }, true))
    step(1)
    equal(take(), "b c")
end)

test("an entry that has fired never does again, wherever it is put", function()
    patch(timeline({ a = 8, b = 15, c = 19 }, true), timeline({ b = 12, a = 14, c = 19 }, true))
    step(10)
    equal(take(), "c")
end)

local function with_window(from, to, entries)
    local window = Window {
        name = "w",
        from = from,
        to = to,
        lifts = { "busy" },
        onopen = says("open"),
        onclose = says("close"),
    }
    return graph { tags = { "busy" }, windows = { window }, timeline = entries }
end

test("an open window closes once, wherever it has gone", function()
    local extra = { FrameEvent(1, print) }
    local inst = patch(with_window(5, 15), with_window(2, 8, extra))
    step(1)
    equal(take(), "close end")
    expect.tag(inst, "busy")
    inst = patch(with_window(5, 15), with_window(12, 18, extra))
    step(20)
    equal(take(), "close end")
    expect.tag(inst, "busy")
    inst = patch(with_window(5, 15), graph { tags = { "busy" } })
    expect.tag(inst, "busy")
    equal(inst.sg:IsWindowOpen("w"), false)
end)

test("a state that has gained an onupdate gets it", function()
    patch(
        graph {},
        graph {
            onupdate = function(_, dt)
                note(tostring(dt == FRAMES))
            end,
        }
    )
    step(1)
    equal(take(), "true")
end)

test("a state that is gone gives way to the default, and only `mem` is kept", function()
    local inst = patch(with_window(5, 15), graph(nil))
    equal(take(), "idle")
    assert(inst.sg.mem.kept == 1 and inst.sg.statemem.fleeting == nil)
    expect.no_tag(inst, "busy")
end)

test("or to the state that onerror chooses", function()
    local function onerror(_, fault)
        note(fault.message)
        return "wary"
    end
    expect.state(patch(graph {}, graph(nil, { onerror = onerror })), "wary")
    expect.contains(take(), "state 'attack' was removed")
end)

test("a state that a controller file renames is found by its id", function()
    local inst = patch("saving/before.controller.json", "saving/after.controller.json")
    expect.state(inst, "lunge")
    expect.near(inst.sg.timeinstate, 10 * FRAMES)
end)

test("and so is a layer", function()
    local inst = patch(
        "saving/before.controller.json",
        "saving/after.controller.json",
        function(old)
            old.Animator:CrossFade("wave", 10 * FRAMES, "arms")
            old.sg:Layer("arms").mem.waves = 3
            step(4)
        end
    )
    expect.state(inst, "wave", "hands")
    expect.near(inst.Animator:GetCurrentState("hands").progress, 0.4)
    equal(inst.sg:Layer("hands").mem.waves, 3)
end)

test("the dead stay put", function()
    local inst = patch(graph { tags = { "dead" } }, graph(nil))
    step(5)
    equal(take(), "")
    expect.tag(inst, "dead")
    local again = spawn(graph(nil))
    again:LoadMachine(inst:SaveMachine())
    expect.tag(again, "dead")
end)

test("parameters and layers go by name, and an edited weight wins", function()
    local function layer(name, weight)
        return Layer {
            name = name,
            weight = weight,
            states = { State { name = "a" }, State { name = "b" } },
        }
    end
    local old = graph({}, {
        parameters = { Int("gone"), Float("kept"), Float("retyped") },
        layers = { layer("gone"), layer("kept"), layer("edited") },
    })
    local new = graph({}, {
        parameters = { Int("retyped", 4), Float("kept") },
        layers = { layer("edited", 0.75), layer("new"), layer("kept") },
    })
    local inst = patch(old, new, function(original)
        for _, name in ipairs { "kept", "retyped" } do
            original.Animator:SetFloat(name, 0.5)
        end
        for _, name in ipairs { "kept", "edited" } do
            original.Animator:SetLayerWeight(name, 0.25)
            original.Animator:Play("b", name)
        end
    end)
    assert(inst.Animator:Get("kept") == 0.5 and inst.Animator:Get("retyped") == 4)
    assert(
        inst.Animator:GetLayerWeight("kept") == 0.25
            and inst.Animator:GetLayerWeight("edited") == 0.75
    )
    expect.state(inst, "b", "kept")
    expect.state(inst, "a", "new")
end)

test("a pending action whose Action is gone is dropped", function()
    local bite = Action { id = "BITE" }
    local inst = patch(
        graph({}, nil, { ActionHandler(bite, "attack") }),
        graph {},
        function(original)
            original:PushBufferedAction(BufferedAction(original, nil, bite))
        end
    )
    expect.state(inst, "attack")
    equal(inst:GetBufferedAction(), nil)
end)

test("another rig keeps the blend, without its captured pose", function()
    local duelist = require("duelist")
    local original, copy = duelist.spawn(), duelist.spawn()
    copy.AnimState:SetRig(
        Rig { joints = { { name = "arm" } }, clips = { Clip { name = "rest", length = 1 } } }
    )
    for _, state in ipairs { "run", "idle" } do
        original.Animator:CrossFade(state, 10 * FRAMES)
        step(4)
    end
    duelist.load(copy, duelist.save(original))
    expect.near(copy.Animator:GetCurrentState().progress, 0.4)
    equal(copy.AnimState:GetJointPosition("arm"), 0)
    windup.diagnostics() -- of the clips that this rig lacks
end)
