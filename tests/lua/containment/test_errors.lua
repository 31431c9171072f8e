local check = require("check")
local rink = require("rink")

local fail = rink.deed("local inst = ...\nreturn inst.missing.field")

for _, kind in ipairs(rink.KINDS) do
    check.test("an error in " .. kind[1] .. " is one diagnostic, and the owner recovers", function()
        local inst = rink.provoke(kind, fail)
        local fault = check.reported("script-error", "deed.lua:2:", "'missing'")
        check.equal(fault.count, 1)
        check.equal(fault.graph, "rink")
        check.contains(fault.message, "state '" .. fault.state .. "'")
        check.contains(fault.traceback, "deed.lua:2", "rink.lua")
        check.equal(inst.sg.currentstate.name, "idle")
        check.equal(inst:HasTag("busy"), false)
    end)
end

for source, text in pairs {
    ["error({})"] = "a table value",
    ["error()"] = "a nil value",
    ["error(42)"] = "42",
    ["error({ message = 'jammed' })"] = "jammed",
    ["error('no place', 0)"] = "no place",
    ["error(setmetatable({}, { __tostring = function() return 'told' end }))"] = "told",
    ["error(setmetatable({}, { __tostring = function(t) error(t) end }))"] = "a table value",
    ["local function f() return 1 + f() end f()"] = "stack overflow",
    ["local function f() ('x'):gsub('x', f) end f()"] = "stack overflow",
    ["coroutine.yield()"] = "yield",
} do
    check.test(source .. " is reported at its line", function()
        rink.survive(rink.deed(source))
        check.reported("script-error", "deed.lua:1:", text)
    end)
end

check.test("a callback cannot yield the coroutine that steps the world", function()
    local stepper = coroutine.create(rink.survive)
    assert(coroutine.resume(stepper, rink.deed("coroutine.yield()")))
    check.equal(coroutine.status(stepper), "dead")
    check.reported("script-error", "deed.lua:1:", "yield across")
end)

local function fragile(options, onenter_idle)
    local note, take = check.log()
    local function onclose(_, why)
        note("closed:" .. why)
    end
    local inst = rink.spawn({
        State { name = "idle", onenter = onenter_idle },
        State { name = "hurt" },
        State {
            name = "swing",
            tags = { "busy" },
            windows = { Window { name = "active", from = 0, onclose = onclose } },
            timeline = { FrameEvent(1, fail) },
            onupdate = function()
                note("update")
            end,
        },
    }, options)
    inst.sg:GoToState("swing")
    inst.bufferedaction = BufferedAction(inst, nil, Action { id = "HIT" })
    inst.bufferedaction:AddFailAction(function()
        note("failed")
    end)
    return inst, take
end

check.test("windows close, the action fails, and onerror chooses the state", function()
    local told
    local inst, take = fragile {
        onerror = function(_, diagnostic)
            told = diagnostic
            return "hurt"
        end,
    }
    windup.step(1)
    check.reported("script-error")
    check.equal(take(), "closed:error failed")
    check.equal(inst.sg.currentstate.name, "hurt")
    check.equal(told.state, "swing")
    check.equal(told.line, 2)
end)

local function check_suspended(inst, take, fault_count)
    windup.step(3)
    check.equal(#windup.diagnostics(), fault_count)
    check.equal(take(), "closed:error failed")
    check.equal(inst.is_suspended, true)
end

check.test("a dead entity is suspended, and not brought back to life", function()
    local inst, take = fragile()
    inst:AddTag("dead")
    check_suspended(inst, take, 1)
    check.equal(inst.sg.currentstate.name, "swing")
end)

check.test("an entity whose onerror fails is suspended", function()
    local inst, take = fragile { onerror = rink.deed("error('again')") }
    check_suspended(inst, take, 2)
end)

check.test("an entity whose default state fails is suspended until a reload", function()
    local is_mended = false
    local inst, take = fragile(nil, function(inst)
        assert(is_mended or not inst.sg.laststate, "again")
    end)
    check_suspended(inst, take, 2)
    is_mended = true
    assert(windup.reload("anything", "return {}"))
    check.equal(inst.is_suspended, nil)
end)

check.test("the entity that pushed an event carries on when a listener fails", function()
    local listener, finished = rink.spawn { State { name = "idle" } }, false
    listener:ListenForEvent("poke", fail)
    local pusher = rink.provoke(rink.KINDS[3], function()
        listener:PushEvent("poke")
        finished = true
    end)
    check.reported("script-error")
    check.equal(finished, true)
    check.equal(pusher.sg.currentstate.name, "busy")
end)

check.test("an observer's error is not the entity's", function()
    local inst = rink.spawn { State { name = "idle" }, State { name = "next" } }
    local stop = windup.observe(rink.deed("error('blind')"))
    inst.sg:GoToState("next")
    stop()
    check.reported("script-error", "deed.lua:1: blind")
    check.equal(inst.sg.currentstate.name, "next")
end)

check.test("repeats are counted, also from one taken list to the next", function()
    CreateEntity():DoPeriodicTask(0, rink.deed("error('once more')"))
    windup.step(5)
    local first = check.reported("script-error", "once more")
    check.equal(first.count, 5)
    check.equal(first.earlier, 0)
    for earlier = 5, 7 do
        windup.step(1)
        check.equal(check.reported("script-error", "once more").earlier, earlier)
    end
end)

check.finish()
