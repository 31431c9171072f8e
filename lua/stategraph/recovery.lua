-- What becomes of an entity whose callback failed, or whose state a reload removed: it leaves its
-- state for a safe one, so that it is never stuck busy.
local core = require("core")
local diagnostics = require("runtime.diagnostics")
local hooks = require("runtime.hooks")
local machines = require("stategraph.machines")

local recovery = {}

---@param inst Entity
---@param problem any
---@return Diagnostic
local function report(inst, problem)
    local fault = diagnostics.fault(problem)
    if fault.message:find("^endless ") then
        fault.code = "endless"
    end
    local base = inst.machines and inst.machines[1]
    local current = base and core.current(base.sg)
    if current then
        local place = " (graph '%s', state '%s')"
        fault.message = fault.message .. place:format(base.plan.graph.name, current.path)
    end
    core.report(fault)
    return fault
end

-- Runs a step of the recovery, whose own failure is reported but starts no other.
---@param inst Entity
---@param step function
---@param ... any
---@return boolean ok, any result
local function attempt(inst, step, ...)
    local ok, result = core.try(inst, step, ...)
    if not ok then
        report(inst, result)
    end
    return ok, result
end

-- Gives up the current state: its onexit runs, and its pending action fails.
---@param machine Machine
---@param layer table? Whose default comes next.
---@param why "error"|"reload"
---@param next_name string?
function recovery.abandon(machine, layer, why, next_name)
    local inst = machine.inst
    next_name = next_name or layer and (layer.defaultstate or layer.default)
    attempt(inst, machines.exit, machine, next_name, why)
    if machine.root.index == 1 then
        attempt(inst, inst.ClearBufferedAction, inst)
    end
end

---@param inst Entity
---@return boolean
local function is_dead(inst)
    local health = inst.components.health
    return inst:HasTag("dead")
        or inst.sg:HasStateTag("dead")
        or health ~= nil and health.IsDead ~= nil and health:IsDead()
end

-- Its graph stops until it is reloaded.
---@param inst Entity
local function suspend(inst)
    inst.is_suspended = true
    core.dormancy(inst.Animator, nil, true)
end

---@param inst Entity
function recovery.resume(inst)
    if inst.is_suspended then
        inst.is_suspended = nil
        core.dormancy(inst.Animator, nil, false)
    end
end

-- The state that the graph's onerror asks for, if it does.
---@param machine Machine
---@param fault Diagnostic
---@return string?
local function chosen_state(machine, fault)
    local onerror = machine.root.index == 1 and machine.plan.graph.onerror
    local name = onerror and onerror(machine.inst, fault)
    if name and not core.has_node(machine.sg, name) then
        local graph = machine.plan.graph
        error(("%s: onerror chose '%s', which is no state"):format(graph.defline, name), 0)
    end
    return name or nil
end

---@param machine Machine
---@param fault Diagnostic
local function restart(machine, fault)
    machine.deferred = nil
    local name = chosen_state(machine, fault)
    recovery.abandon(machine, machine.root.object, "error", name)
    local refusal = core.switch(machine.sg, name or true, nil, "error")
    if refusal and machine.is_live and core.current(machine.sg) then
        error(machine.plan.graph.defline .. ": there is no default state to recover in", 0)
    end
end

---@param inst Entity
---@param fault Diagnostic
---@return boolean recovered
local function restart_all(inst, fault)
    if is_dead(inst) then
        return false
    end
    for _, machine in ipairs(inst.machines) do
        restart(machine, fault)
    end
    return true
end

-- The entities that are recovering now, which a second fault must not make start over.
local recovering = {}

---@param inst Entity
---@param problem any
function hooks.recover(inst, problem)
    local fault = report(inst, problem)
    if not inst.machines or inst.is_suspended or recovering[inst] then
        return
    end
    recovering[inst] = true
    local ok, recovered = attempt(inst, restart_all, inst, fault)
    recovering[inst] = nil
    if not (ok and recovered) then
        suspend(inst)
    end
end

---@param machine Machine Has no state: it is new, or its state is gone.
---@param fade_seconds number
function recovery.enter_after_reload(machine, fade_seconds)
    local inst, lost = machine.inst, machine.sg.currentstate
    core.guarded(inst, function()
        if not lost then
            core.switch(machine.sg, true, nil, "start")
        elseif is_dead(inst) then
            suspend(inst)
        else
            local fault = diagnostics.origin(machine.plan.graph.defline) --[[@as Diagnostic]]
            fault.severity, fault.code = "warning", "unknown-state"
            fault.message = ("state '%s' was removed while it was running"):format(lost.name)
            core.switch(
                machine.sg,
                chosen_state(machine, fault) or true,
                nil,
                "reload",
                fade_seconds
            )
        end
    end)
end

-- The last steps of a chain that is about to be called endless.
local trail = {}

---@param name string
---@param steps_left integer
---@param trail_length integer
function hooks.trail(name, steps_left, trail_length)
    trail[trail_length - math.max(steps_left, 0)] = name
    if steps_left <= 0 then
        diagnostics.raise("endless switching: %s", diagnostics.show_cycle(trail))
    end
end

return recovery
