local rink = require("rink")

local LONG = 30 * 30

local function to_idle(inst)
    inst.sg:GoToState("idle")
end

local function hold(fields, prepare)
    fields.name, fields.tags = fields.name or "held", fields.tags or { "busy" }
    local inst = rink.spawn { State { name = "idle" }, State(fields) }
    local clips = { Clip { name = "short", length = 1 }, Clip { name = "long", length = 100 } }
    inst.AnimState:SetRig(Rig { joints = { { name = "root" } }, clips = clips })
    inst.sg:GoToState(fields.name)
    if prepare then
        prepare(inst)
    end
    windup.step(LONG)
    return inst
end

local function play(clip)
    return function(inst)
        inst.AnimState:PlayAnimation(clip)
    end
end

test("an entity with no way out is named once", function()
    local inst = hold { onenter = play("short") }
    local warning = expect.diagnostic("stuck", tostring(inst), "'held'", "test_stuck.lua:")
    expect.equal(warning.severity, "warning")
    expect.equal(warning.count, 1)
    inst.sg:GoToState("held")
    windup.step(LONG)
end)

test("so is one that waits for a clip that it never played", function()
    hold { events = { EventHandler("animover", to_idle) } }
    expect.diagnostic("stuck")
end)

test("so is one whose last timeline entry has passed", function()
    hold { timeline = { TimeEvent(15, tostring) } }
    expect.diagnostic("stuck")
end)

test("so is one that was made busy long after its switch", function()
    hold({ tags = {} }).sg:AddStateTag("busy")
    windup.step(LONG)
    expect.diagnostic("stuck")
end)

-- stylua: ignore
for _, case in ipairs {
    { "not busy", { tags = {} } },
    { "in its death state", { name = "death" } },
    { "dead", {}, function(inst) inst:AddTag("dead") end },
    { "sleeping", { tags = { "busy", "sleeping" } } },
    { "frozen", { tags = { "busy", "frozen" } } },
    { "waiting for an event", { events = { EventHandler("release", to_idle) } } },
    { "updating", { onupdate = tostring } },
    { "timing out", { ontimeout = to_idle }, function(inst) inst.sg:SetTimeout(100) end },
    { "short of an entry", { timeline = { TimeEvent(100, to_idle) } } },
    { "playing", { onenter = play("long"), events = { EventHandler("animover", to_idle) } } },
    { "waiting for a task", {}, function(inst) inst:DoTaskInTime(100, to_idle) end },
    { "linked", { transitions = { Transition { to = "idle", exit_time = 1000 } } } },
} do
    test("there is no warning for one that is " .. case[1], function()
        local inst = hold(case[2], case[3])
        expect.equal(inst.sg.currentstate.name, case[2].name)
        expect.equal(windup.diagnostics()[1], nil)
    end)
end
