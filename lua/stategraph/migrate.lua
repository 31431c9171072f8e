-- Moving live entities to a new plan, after a reload or an edit. Each keeps what still has a place.
local core = require("core")
local machines = require("stategraph.machines")
local notices = require("stategraph.notices")
local recovery = require("stategraph.recovery")
local registry = require("entity.registry")

local migrate = {}

-- A state that is gone fades into its replacement, so that the pose does not jump.
local FADE_SECONDS = 0.2

---@param machine Machine
---@param plan Plan
---@return PlanNode?
local function root_in(machine, plan)
    for _, root in ipairs(plan.roots) do
        if root.name == machine.root.name then
            return root
        end
    end
end

---@param machine Machine
---@param plan Plan
local function exit_if_gone(machine, plan)
    local current, root = core.current(machine.sg), root_in(machine, plan)
    local match = current and root and root.by_path[current.path]
    if current and not (match and match.kind == "state") then
        recovery.abandon(machine, root and root.object, "reload")
    end
end

---@param inst Entity
---@param plan Plan
---@return Machine[]
local function matching_machines(inst, plan)
    local list = {}
    for _, machine in ipairs(inst.machines) do
        local root = root_in(machine, plan)
        if root then
            list[root.index] = machine
        else
            machines.retire(machine)
        end
    end
    for index = 1, #plan.roots do
        list[index] = list[index] or machines.create(inst)
    end
    return list
end

---@param inst Entity
---@param plan Plan
local function move(inst, plan)
    local old = inst.machines
    for _, machine in ipairs(old) do
        exit_if_gone(machine, plan)
    end
    if inst.machines ~= old then
        return -- an onexit removed the entity, or gave it another graph
    end
    notices.enqueue(inst, core.swap_controller(inst.Animator, plan.controller))
    machines.bind(inst, plan, matching_machines(inst, plan))
    recovery.resume(inst)
    notices.announce_all(old)
    for _, machine in ipairs(inst.machines or {}) do
        if machine.is_live and not core.current(machine.sg) then
            recovery.enter_after_reload(machine, FADE_SECONDS)
        end
    end
end

---@param graph StateGraph The one that the entities have now.
---@param plan Plan
function migrate.all(graph, plan)
    for _, inst in ipairs(registry.list()) do
        local base = inst.machines and inst.machines[1]
        if base and base.plan.graph == graph and base.plan ~= plan then
            move(inst, plan)
        end
    end
end

return migrate
