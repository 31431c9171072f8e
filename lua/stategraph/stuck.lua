-- Warns of an entity that is busy with no way out. Being busy with no deadline books one look at
-- it, some seconds later, so an entity at rest or on its way somewhere is never visited.
local core = require("core")
local diagnostics = require("runtime.diagnostics")
local frames = require("runtime.frames")
local hooks = require("runtime.hooks")
local machines = require("stategraph.machines")
local recovery = require("stategraph.recovery")

local stuck = {}

local PATIENCE = 5 * frames.PER_SECOND

local CLIP_ENDS = { animover = true, animqueueover = true }

-- States that are meant to last until something outside ends them.
local WAITING_TAGS = { "sleeping", "frozen", "thawing" }
local WAITING_NAMES = { death = true, dead = true, corpse = true }

---@type table<integer, StateGraphInstance[]>
local due = {}

---@param sg StateGraphInstance
function hooks.watch(sg)
    local tick = core.tick() + PATIENCE
    local list = due[tick] or {}
    due[tick], list[#list + 1] = list, sg
end

-- The graph's own handlers do not count: nearly every graph has one for being hit.
---@param state PlanNode
---@return boolean
local function waits_for_event(state)
    local node = state
    while node and node.parent do
        for name in next, node.object.events or {} do
            if not CLIP_ENDS[name] then
                return true
            end
        end
        node = node.parent
    end
    return false
end

---@param machine Machine
---@param state PlanNode
---@return boolean
local function is_meant_to_wait(machine, state)
    return WAITING_NAMES[state.name]
        or machine.sg:HasAnyStateTag(table.unpack(WAITING_TAGS))
        or state.object.onupdate ~= nil
        or waits_for_event(state)
        or machine.sg:Explain()[1] ~= nil
        or recovery.is_dead(machine.inst)
end

---@param machine Machine
---@param state PlanNode
---@return boolean
local function has_something_coming(machine, state)
    local has_entries, has_timeout, is_playing = core.outlook(machine.sg)
    local hears_clip = machine.sg:IsListeningForEvent("animover")
        or machine.sg:IsListeningForEvent("animqueueover")
    return has_entries
        or has_timeout and state.object.ontimeout ~= nil
        or is_playing and hears_clip
        or machine.sg.bufferedevents[1] ~= nil
        or next(machine.inst.pendingtasks or {}) ~= nil
end

---@param machine Machine
---@param state PlanNode
local function warn_once(machine, state)
    machine.stuck_in = machine.stuck_in or {}
    if machine.stuck_in[state.path] then
        return
    end
    machine.stuck_in[state.path] = true
    local warning = diagnostics.origin(state.object.defline) --[[@as Diagnostic]]
    warning.severity, warning.code = "warning", "stuck"
    warning.graph, warning.state = machine.plan.graph.name, state.path
    warning.message = (
        "%s is busy in state '%s' with no way out: "
        .. "no timeout, timeline entry, clip end, handler or link is left to end it"
    ):format(machine.inst, state.path)
    diagnostics.report(warning)
end

---@param machine Machine Busy, and long in its state.
---@return boolean? look_again
local function examine(machine)
    local inst, state = machine.inst, core.current(machine.sg)
    if not state or inst.is_suspended or inst.is_stopped or is_meant_to_wait(machine, state) then
        return false
    elseif has_something_coming(machine, state) then
        return not inst:IsAsleep()
    end
    warn_once(machine, state)
end

---@param tick integer
function stuck.check(tick)
    local list = due[tick]
    if not list then
        return
    end
    due[tick] = nil
    for _, sg in ipairs(list) do
        local has_moved, is_busy = core.review(sg)
        if not has_moved and is_busy and core.guarded(sg.inst, examine, machines.of(sg)) then
            hooks.watch(sg)
        else
            core.unwatch(sg, has_moved)
        end
    end
end

return stuck
