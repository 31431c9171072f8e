-- The entity that a state is run on, with a target to hit and an action to perform.
local BufferedAction = require("entity.buffered_action")
local StateGraph = require("stategraph.graph").StateGraph
local constructors = require("stategraph.constructors")
local core = require("core")
local game = require("game")
local registry = require("entity.registry")

local stage = {}

local TARGET_HEALTH, TARGET_DISTANCE = 1e9, 1

-- Straight ahead, so that a lunge does not leave it behind.
---@param inst Entity
---@param target Entity
function stage.keep_in_reach(inst, target)
    if inst:IsValid() and target:IsValid() then
        local x, y, z = inst.Transform:GetWorldPosition()
        local heading = math.rad(inst.Transform:GetRotation())
        local dx, dz = math.cos(heading), -math.sin(heading)
        target.Transform:SetPosition(x + dx * TARGET_DISTANCE, y, z + dz * TARGET_DISTANCE)
    end
end

---@return Entity
local function new_target()
    local target = game.creature()
    target.name = "target"
    target.components.health:SetMaxHealth(TARGET_HEALTH)
    local idle = constructors.State { name = "idle", tags = { "idle" } }
    target:SetStateGraph(StateGraph("target", { idle }, {}, "idle"))
    return target
end

-- Calls `fn`, and then removes every entity that was made meanwhile.
---@param graph StateGraph
---@param rig Rig?
---@param fn fun(inst: Entity, target: Entity)
function stage.with_actor(graph, rig, fn)
    local inst, target = game.creature(), new_target()
    inst.name = graph.name
    if rig then
        inst.AnimState:SetRig(rig)
    end
    stage.keep_in_reach(inst, target)
    inst.components.combat:SetTarget(target)
    inst:SetStateGraph(graph)
    fn(inst, target)
    for _, each in ipairs(registry.list()) do
        if each.GUID >= inst.GUID then
            each:Remove()
        end
    end
end

-- It succeeds with no effect, since the action's own function was written for a real target.
---@param inst Entity
---@param target Entity
---@param action Action
---@return BufferedAction
function stage.rehearsed(inst, target, action)
    local buffered = BufferedAction(inst, target, action)
    function buffered.Do()
        buffered:Succeed()
        return true
    end
    return buffered
end

-- Asks each action handler where it would go. One that fails to say is passed over.
---@param graph StateGraph
---@param rig Rig?
---@return table<string, Action> actions By the name of their state.
function stage.actions_by_state(graph, rig)
    local actions = {}
    stage.with_actor(graph, rig, function(inst, target)
        for action, handler in core.next, graph.actionhandlers do
            if type(action) == "table" and handler.deststate then
                local buffered = stage.rehearsed(inst, target, action)
                local ok, name = core.try(inst, handler.deststate, inst, buffered)
                if ok and type(name) == "string" then
                    actions[name] = actions[name] or action
                end
            end
        end
    end)
    return actions
end

return stage
