local limit = require("limit")

local list, try = limit.list, limit.try

local function spawn(states, events)
    local inst = CreateEntity()
    inst:SetStateGraph(StateGraph("small", states, events or {}, states[1].name))
    return inst
end

local function in_callback(fn)
    CreateEntity():DoTaskInTime(0, fn)
    windup.step(1)
end

-- An empty loop takes one instruction for each turn.
local function spin(millions)
    for _ = 1, millions * 1000000 - 10000 do
    end
end

try("millions of instructions in a callback", 50, function(millions)
    in_callback(function()
        spin(millions)
    end)
end)

-- Each entity has a budget of its own, so all but the last spend before they call the next.
try("millions of instructions in a chain", 200, function(millions)
    local function link(left)
        spin(math.min(left, 45))
        if left > 45 then
            local inst = CreateEntity()
            inst:ListenForEvent("go", function()
                link(left - 45)
            end)
            inst:PushEvent("go")
        end
    end
    in_callback(function()
        link(millions)
    end)
end, "endless loop")

try("switches within switches", 80, function(count)
    local left = count
    local function again(inst)
        left = left - 1
        if left > 0 then
            inst.sg:GoToState("b")
        end
    end
    spawn({ State { name = "a" }, State { name = "b", onenter = again } }).sg:GoToState("b")
    assert(left == 0 or count > 80)
end, "endless switching: b -> b")

try("switches in an update", 1000, function(count)
    local left = count
    local function again(inst)
        left = left - 1
        if left >= 0 then
            inst.sg:GoToState("b")
        end
    end
    spawn({ State { name = "a" }, State { name = "b", timeline = { FrameEvent(0, again) } } }).sg:GoToState(
        "b"
    )
    windup.step(1)
end, "endless switching: b -> b")

try("events pushed from listeners", 90, function(depth)
    local inst = CreateEntity()
    inst:ListenForEvent("echo", function(_, left)
        if left > 1 then
            inst:PushEvent("echo", left - 1)
        end
    end)
    inst:PushEvent("echo", depth)
end, "endless event pushing: echo -> echo")

try("events that handlers push", 10000, function(count)
    local left = count
    local function again(inst)
        left = left - 1
        if left >= 0 then
            inst:PushEvent("echo")
        end
    end
    spawn({ State { name = "a" } }, { EventHandler("echo", again) }):PushEvent("echo")
    windup.step(1)
end, "endless event pushing: echo -> echo")

try("pending tasks", 10000, function(count)
    local inst, done = CreateEntity(), 0
    for _ = 1, count do
        inst:DoTaskInTime(0, function()
            done = done + 1
        end)
    end
    windup.step(1)
    assert(done == count)
end)

try("entities made in a tick", 50000, function(count)
    in_callback(function()
        list(count, function()
            return CreateEntity()
        end)
    end)
end)
