-- An entity's pending action, and the input buffer of one that waits for the gate to open.
local BufferedAction = require("entity.buffered_action")
local Class = require("runtime.class")
local Entity = require("entity.class")
local core = require("core")
local diagnostics = require("runtime.diagnostics")
local frames = require("runtime.frames")
local hooks = require("runtime.hooks")
local modules = require("runtime.modules")
local registry = require("entity.registry")
local validate = require("runtime.validate")

local actions = { BufferedAction = BufferedAction }

local action_count = 0

actions.Action = Class(function(self, fields)
    validate.argument(fields, "table|nil", "Action: its argument")
    for key, value in next, fields or {} do
        self[key] = value
    end
    -- As keys, actions with the same id or none go in the order that they were made.
    action_count = action_count + 1
    core.action_numbers[self] = action_count
end)

actions.ACTIONS = { WALKTO = actions.Action { id = "WALKTO" } }

-- The action that an id stands for: one that the graph handles, or else that of ACTIONS.
---@param graph StateGraph
---@param id any
---@return Action?
function actions.find(graph, id)
    for action in core.pairs(graph.actionhandlers) do
        if type(action) == "table" and action.id == id then
            return action
        end
    end
    return rawget(modules.environment.ACTIONS or {}, id)
end

---@param action any
---@param method string
local function check_action(action, method)
    if type(action) ~= "table" or type(action.action) ~= "table" or not action.Do then
        diagnostics.raise("%s takes a BufferedAction, not a %s", method, type(action))
    end
end

---@param inst Entity
---@param action BufferedAction
local function face_target(inst, action)
    local target = action.target
    if target and target.Transform and target:IsValid() then
        inst:FacePoint(target.Transform:GetWorldPosition())
    end
end

---@param inst Entity
---@param action BufferedAction
---@return boolean
local function repeats_pending(inst, action)
    local pending = inst.bufferedaction
    return pending ~= nil
        and pending.action == action.action
        and pending.target == action.target
        and pending.invobject == action.invobject
        and not (inst.sg and inst.sg:HasStateTag("idle"))
end

---@param inst Entity
---@param action BufferedAction
---@return string? refusal
local function hand_to_graph(inst, action)
    inst.bufferedaction = action
    if not inst.sg then
        inst:PushEvent("startaction", { action = action })
    elseif not inst.sg:StartAction(action) then
        inst:PushEvent("performaction", { action = action })
        inst:ClearBufferedAction()
        return "unhandled"
    end
end

---@param inst Entity
---@param action BufferedAction
---@return string? refusal
local function push(inst, action)
    if repeats_pending(inst, action) then
        return "pending"
    end
    inst:ClearBufferedAction()
    action:Announce("pushed")
    if not action:IsValid() then
        inst:PushEvent("actionfailed", { action = action })
        return "invalid"
    elseif action.action == (modules.environment.ACTIONS or actions.ACTIONS).WALKTO then
        inst:PushEvent("performaction", { action = action })
        action:Succeed()
    elseif action.action.instant then
        if not inst.sg or inst.sg:HasStateTag("canrotate") then
            face_target(inst, action)
        end
        inst:PushEvent("performaction", { action = action })
        action:Do()
    else
        return hand_to_graph(inst, action)
    end
end

actions.push = push

-- Starts the action whatever the state is: handlers test `busy` themselves, as in the game.
---@param action BufferedAction
function Entity:PushBufferedAction(action)
    check_action(action, "PushBufferedAction")
    push(self, action)
end

---@return true? succeeded
function Entity:PerformBufferedAction()
    local action = self.bufferedaction
    if not action then
        return nil
    end
    face_target(self, action)
    self:PushEvent("performaction", { action = action })
    local success, reason = action:Do()
    if not success then
        action:Fail()
        self:PushEvent("actionfailed", { action = action, reason = reason })
    end
    if self.bufferedaction == action then
        self.bufferedaction = nil
    end
    return success and true or nil
end

function Entity:ClearBufferedAction()
    local action = self.bufferedaction
    if action then
        self.bufferedaction = nil
        action:Fail()
    end
end

Entity.InterruptBufferedAction = Entity.ClearBufferedAction
hooks.cancel_action = Entity.ClearBufferedAction

---@return BufferedAction?
function Entity:GetBufferedAction()
    local locomotor = self.components.locomotor
    return self.bufferedaction or locomotor and locomotor.bufferedaction
end

-- The action that each entity has waiting, by its GUID.
---@type table<integer, { action: BufferedAction, frames_left: number }>
local waiting = {}

---@param inst Entity
---@return BufferedAction? action, number? frames_left
function actions.waiting_of(inst)
    local entry = waiting[inst.GUID] or {}
    return entry.action, entry.frames_left
end

---@param inst Entity
---@param action BufferedAction
---@param frames_left number
function actions.keep_waiting(inst, action, frames_left)
    waiting[inst.GUID] = { action = action, frames_left = frames_left }
end

---@param inst Entity
---@return BufferedAction?
function actions.forget(inst)
    local entry = waiting[inst.GUID]
    waiting[inst.GUID] = nil
    return entry and entry.action
end

-- A gated PushBufferedAction. A newer request takes the place of one that is waiting.
---@param action BufferedAction
---@param wait number? Seconds to keep a refused action for, in case the gate opens.
---@return boolean started, string? reason
function Entity:RequestAction(action, wait)
    check_action(action, "RequestAction")
    validate.duration(wait or 0, "RequestAction: the wait")
    local replaced = actions.forget(self)
    if replaced and replaced ~= action then
        replaced:Fail()
    end
    local refusal = self.sg and core.gate(self.sg)
    if not refusal then
        refusal = push(self, action)
    elseif wait and wait > 0 then
        action:Announce("waits: " .. refusal)
        actions.keep_waiting(self, action, frames.of(wait))
    else
        action:Announce("refused: " .. refusal)
        action:Fail()
    end
    if refusal then
        return false, refusal
    end
    return true
end

---@param inst Entity
local function retry(inst)
    local entry = waiting[inst.GUID]
    local refusal = inst.sg and core.gate(inst.sg)
    if not refusal then
        return push(inst, actions.forget(inst) --[[@as BufferedAction]])
    end
    entry.frames_left = entry.frames_left - inst.sg:GetTimeScale()
    if entry.frames_left <= frames.TOLERANCE then
        actions.forget(inst)
        entry.action:Fail()
        inst:PushEvent("actionfailed", { action = entry.action, reason = refusal })
    end
end

function actions.retry_waiting()
    if not next(waiting) then
        return
    end
    local guids = {}
    for guid in next, waiting do
        guids[#guids + 1] = guid
    end
    table.sort(guids)
    for _, guid in ipairs(guids) do
        local inst = registry.by_guid[guid]
        if waiting[guid] and not (inst.is_stopped or inst.is_suspended) then
            core.guarded(inst, retry, inst)
        end
    end
end

return actions
