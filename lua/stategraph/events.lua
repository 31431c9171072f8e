-- A graph's events: queued when they are pushed, and handled later in the tick.
local core = require("core")
local diagnostics = require("runtime.diagnostics")
local registry = require("entity.registry")

local events = {}

-- How many events handlers may push to their own entity in one pass.
local MOST_PUSHED_IN_A_PASS = 10000
local TRAIL_LENGTH = 24

-- The GUIDs of the entities with events to handle, and the same as a set.
local pending, is_pending = {}, {}

---@param node PlanNode?
---@param name string
---@return EventHandler?
local function handler_of(node, name)
    local handlers = node and node.object.events
    return handlers and handlers[name]
end

---@param node PlanNode? A state, or the root of a layer that has none.
---@param name string
---@return EventHandler? innermost
local function handler_around(node, name)
    while node and not handler_of(node, name) do
        node = node.parent
    end
    return handler_of(node, name)
end

---@param machine Machine
---@param name string
---@return boolean
function events.is_listening(machine, name)
    return handler_around(core.current(machine.sg) or machine.root, name) ~= nil
end

-- Adds to the machine's queue, stamped with the state that the event belongs to.
---@param machine Machine
---@param name string
---@param data any
---@param state PlanNode?
function events.enqueue(machine, name, data, state)
    local stamp = state and state.path
    if data == nil then
        data = { state = stamp }
    elseif type(data) == "table" then
        data.state = stamp
    end
    local queue = machine.queue
    queue[#queue + 1] = { name = name, data = data, stamp = stamp }
end

-- Queues the event if something would handle it now, and has it handled in this tick or the next.
---@param machine Machine
---@param name string
---@param data any
---@param state PlanNode? The one that it belongs to, if not the current one.
function events.offer(machine, name, data, state)
    local inst, current = machine.inst, core.current(machine.sg)
    if
        inst.is_stopped
        or inst.is_suspended
        or not handler_around(current or machine.root, name)
    then
        return
    end
    events.enqueue(machine, name, data, state or current)
    local guid = inst.GUID
    if not is_pending[guid] then
        is_pending[guid] = true
        pending[#pending + 1] = guid
    end
end

---@param path string?
---@param group PlanNode
---@return boolean
local function is_inside(path, group)
    return path ~= nil and path:sub(1, #group.path + 1) == group.path .. "/"
end

-- An event that was pushed in another state is stale: only what is around both states gets it.
---@param machine Machine
---@param node PlanNode
---@param stamp string?
---@return boolean
local function may_handle(machine, node, stamp)
    if node.kind == "state" then
        return node.path == stamp
    elseif node.kind == "group" then
        local current = core.current(machine.sg)
        return is_inside(stamp, node) and is_inside(current and current.path, node)
    end
    return machine.is_live
end

-- Offers it to the state, its groups from the inside out, then the graph, until one returns true.
---@param machine Machine
---@param name string
---@param data any
---@param stamp string?
function events.handle(machine, name, data, stamp)
    ---@type PlanNode?
    local node = core.current(machine.sg) or machine.root
    while node do
        local handler = handler_of(node, name)
        if handler and may_handle(machine, node, stamp) and handler.fn(machine.inst, data) then
            return
        end
        node = node.parent
    end
end

-- Handles an event with no queue. It is stale if `data.state` names another state.
---@param machine Machine
---@param name string
---@param data any
function events.handle_now(machine, name, data)
    local inst, current = machine.inst, core.current(machine.sg)
    local stamp = type(data) == "table" and data.state or current and current.path
    if not (inst.is_stopped or inst.is_suspended) then
        core.guarded(inst, events.handle, machine, name, data, stamp)
    end
end

---@param machine Machine
function events.clear(machine)
    local queue = machine.queue
    for index = #queue, 1, -1 do
        queue[index] = nil
    end
    machine.next_event = 1
end

---@param machine Machine
local function stop_endless_pushing(machine)
    local names, queue = {}, machine.queue
    for index = 1, TRAIL_LENGTH do
        names[index] = tostring(queue[machine.next_event - 1 - TRAIL_LENGTH + index].name)
    end
    events.clear(machine)
    local node = core.current(machine.sg) or machine.root
    local defline = (handler_around(node, names[1]) or {}).defline or machine.plan.graph.defline
    error(("%s: endless event pushing: %s"):format(defline, diagnostics.show_cycle(names)), 0)
end

-- Handles the machine's queue, and whatever its handlers add to it.
---@param machine Machine
function events.drain(machine)
    local queue, inst = machine.queue, machine.inst
    local limit = #queue + MOST_PUSHED_IN_A_PASS
    while machine.is_live and not inst.is_suspended and queue[machine.next_event] do
        if machine.next_event > limit then
            core.guarded(inst, stop_endless_pushing, machine)
            break
        end
        local event = queue[machine.next_event]
        machine.next_event = machine.next_event + 1
        -- One payload can have been pushed to other layers or entities since.
        if type(event.data) == "table" then
            event.data.state = event.stamp
        end
        core.guarded(inst, events.handle, machine, event.name, event.data, event.stamp)
    end
    events.clear(machine)
end

-- Entities go in creation order. An event for one whose turn has not been booked waits a tick.
function events.dispatch_pending()
    if not pending[1] then
        return
    end
    local guids = pending
    pending = {}
    table.sort(guids)
    for _, guid in ipairs(guids) do
        local inst = registry.by_guid[guid]
        is_pending[guid] = nil
        for _, machine in ipairs(inst and inst.machines or {}) do
            events.drain(machine)
        end
    end
end

return events
