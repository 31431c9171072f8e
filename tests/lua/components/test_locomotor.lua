local fixture = require("fixture")

local CHOP = Action {
    id = "CHOP",
    distance = 2,
    fn = function()
        return true
    end,
}

local function follow_the_wish(inst)
    if not inst.sg:HasStateTag("busy") then
        local wants_to_move = inst.components.locomotor:WantsToMoveForward()
        if wants_to_move ~= inst.sg:HasStateTag("moving") then
            inst.sg:GoToState(wants_to_move and "move" or "idle")
        end
    end
end

local function halt(inst)
    inst.components.locomotor:StopMoving()
end

local function drive(inst)
    local locomotor = inst.components.locomotor
    if locomotor:WantsToRun() then
        locomotor:RunForward()
    else
        locomotor:WalkForward()
    end
end

local graph = StateGraph("walker", {
    State { name = "idle", tags = { "idle", "canrotate" }, onenter = halt },
    State { name = "move", tags = { "moving", "canrotate" }, onenter = drive },
    State { name = "chop", tags = { "busy" }, onenter = halt },
}, { EventHandler("locomote", follow_the_wish) }, "idle", { ActionHandler(CHOP, "chop") })

local function spawn()
    local inst = fixture.spawn("health", "locomotor")
    local locomotor = inst.components.locomotor
    locomotor.walkspeed, locomotor.runspeed = 3, 6
    inst:SetStateGraph(graph)
    return locomotor, inst
end

-- Sends the walker to chop a tree `distance` away. `failures` takes a "fail" for each failure.
local function send_to_chop(inst, distance)
    local note, failures = notebook()
    local tree = CreateEntity()
    tree.Transform:SetPosition(distance, 0, 0)
    local action = BufferedAction(inst, tree, CHOP)
    action:AddFailAction(function()
        note("fail")
    end)
    inst.components.locomotor:PushAction(action)
    return action, failures
end

test("the wish alone moves nothing", function()
    local inst = fixture.spawn("locomotor")
    local events = fixture.watch(inst, "locomote")
    inst.components.locomotor:RunInDirection(90)
    assert(
        inst.components.locomotor:WantsToMoveForward() and inst.components.locomotor:WantsToRun()
    )
    expect.equal(events(), "locomote")
    windup.step(10)
    fixture.check_position(inst, 0, 0, 0)
end)

test("it walks or runs in a direction until it is stopped", function()
    local locomotor, inst = spawn()
    locomotor:WalkInDirection(90)
    windup.step(11)
    locomotor:Stop()
    windup.step(10)
    fixture.check_position(inst, 0, 0, -1)
    locomotor:RunInDirection(180)
    windup.step(11)
    fixture.check_position(inst, -2, 0, -1)
end)

test("it stops at a point, at any speed", function()
    for _, speed in ipairs({ 1, 7, 50 }) do
        local locomotor, inst = spawn()
        local events = fixture.watch(inst, "onreachdestination")
        locomotor.walkspeed = speed
        locomotor:GoToPoint(Vector3(3, 0, 3))
        windup.step(150)
        fixture.check_position(inst, 3, 0, 3, math.max(0.1, speed * FRAMES / 2))
        expect.equal(events(), "onreachdestination")
        expect.equal(inst.sg.currentstate.name, "idle")
    end
end)

test("it follows an entity that moves", function()
    local locomotor, inst = spawn()
    local quarry = CreateEntity()
    quarry.Transform:SetPosition(4, 0, 0)
    quarry.Physics:SetVel(0, 0, 1)
    locomotor:GoToEntity(quarry)
    for _ = 1, 90 do
        windup.step(locomotor:HasDestination() and 1 or 0)
    end
    expect.equal(locomotor:HasDestination(), false)
    assert(inst:IsNear(quarry, 1.1))
end)

test("a journey waits out a busy state, without turning, and then goes on", function()
    local locomotor, inst = spawn()
    inst.sg:GoToState("chop")
    locomotor:WalkInDirection(90)
    windup.step(10)
    expect.equal(inst.Transform:GetRotation(), 0)
    inst.sg:GoToState("idle")
    windup.step(11)
    fixture.check_position(inst, 0, 0, -1)
end)

test("an action starts within its distance of the target", function()
    local _, inst = spawn()
    local action, failures = send_to_chop(inst, 5)
    windup.step(20)
    expect.equal(inst.sg.currentstate.name, "move")
    expect.equal(inst:GetBufferedAction(), action)
    windup.step(20)
    expect.equal(inst.sg.currentstate.name, "chop")
    fixture.check_position(inst, 3, 0, 0, 0.11)
    expect.equal(inst:PerformBufferedAction(), true)
    expect.equal(failures(), "")
end)

test("an action at a point is walked to, and one with no place starts at once", function()
    local locomotor, inst = spawn()
    locomotor:PushAction(BufferedAction(inst, nil, CHOP, nil, Vector3(0, 0, 5)))
    windup.step(40)
    fixture.check_position(inst, 0, 0, 3, 0.11)
    inst.sg:GoToState("idle")
    locomotor:PushAction(BufferedAction(inst, nil, CHOP))
    expect.equal(inst.sg.currentstate.name, "chop")
end)

test("an action within reach waits for a busy state to end", function()
    local _, inst = spawn()
    inst.sg:GoToState("chop")
    local statemem = inst.sg.statemem
    send_to_chop(inst, 1)
    windup.step(5)
    expect.equal(inst.sg.statemem, statemem)
    inst.sg:GoToState("idle")
    windup.step(1)
    expect.equal(inst.sg.currentstate.name, "chop")
end)

test("a waiting action runs after a target that leaves, unless it is cleared", function()
    local locomotor, inst = spawn()
    local tree = CreateEntity()
    inst.sg:GoToState("chop")
    locomotor:PushAction(BufferedAction(inst, tree, CHOP), true)
    tree.Transform:SetPosition(9, 0, 0)
    windup.step(1)
    assert(locomotor:WantsToMoveForward() and locomotor:WantsToRun())
    locomotor:Clear()
    inst.sg:GoToState("idle")
    windup.step(10)
    fixture.check_position(inst, 0, 0, 0)
end)

test("an action fails if the walker stops, turns away or dies, or the target goes", function()
    local mishaps = {
        function(inst)
            inst.components.locomotor:Stop()
        end,
        function(inst)
            inst.components.locomotor:GoToPoint(inst:GetPosition())
        end,
        function(inst)
            inst.components.health:Kill()
        end,
        function(inst)
            inst:GetBufferedAction().target:Remove()
        end,
    }
    for _, mishap in ipairs(mishaps) do
        local _, inst = spawn()
        local _, failures = send_to_chop(inst, 9)
        windup.step(5)
        mishap(inst)
        windup.step(2)
        expect.equal(failures(), "fail")
        expect.equal(inst.sg.currentstate.name, "idle")
    end
end)

test("multipliers combine, and change a walk that is under way", function()
    local locomotor, inst = spawn()
    locomotor:WalkForward()
    locomotor:SetExternalSpeedMultiplier(inst, "mud", 0.25)
    locomotor:SetExternalSpeedMultiplier(inst, "mud", 0.5)
    locomotor:SetExternalSpeedMultiplier(inst, "fear", 4)
    expect.equal(inst.Physics:GetMotorVel(), 6)
    locomotor:RemoveExternalSpeedMultiplier(inst, "fear")
    expect.equal(inst.Physics:GetMotorVel(), 1.5)
    inst.Physics:Stop()
    locomotor:RemoveExternalSpeedMultiplier(inst)
    expect.equal(locomotor:GetRunSpeed(), 6)
    expect.equal(inst.Physics:GetMotorVel(), 0)
end)

test("it is updated only while it has somewhere to go", function()
    local locomotor = spawn()
    expect.equal(fixture.count_updates(locomotor), 0)
    locomotor:GoToPoint(Vector3(2, 0, 0))
    expect.equal(fixture.count_updates(locomotor), 10)
    windup.step(30)
    expect.equal(fixture.count_updates(locomotor), 0)
end)
