-- Calls that an entity schedules for a later tick.
local Entity = require("entity.class")
local core = require("core")
local diagnostics = require("runtime.diagnostics")
local frames = require("runtime.frames")
local registry = require("entity.registry")
local validate = require("runtime.validate")

local tasks = {}

---@class Task
---@field inst Entity
---@field fn function? Nil once it is done or cancelled.
---@field arguments table
---@field period number?
---@field tick number When it is next due.
---@field number integer Rises in creation order.
local Task = {}
Task.__index = Task

---@type table<number, table<Task, boolean>>
local due = {}
local created_count = 0

local MOST_PENDING = 10000 -- for one entity

-- Whole ticks, and at least one.
---@param seconds number
---@return number
local function ticks_in(seconds)
    return math.max(frames.due(seconds), 1)
end

---@param task Task
---@param tick number
local function book(task, tick)
    task.tick = tick
    due[tick] = due[tick] or {}
    due[tick][task] = true
end

---@param task Task
---@param seconds number
local function schedule(task, seconds)
    book(task, core.tick() + ticks_in(seconds))
end

function Task:Cancel()
    if not self.fn then
        return
    end
    self.fn = nil
    self.inst.pendingtasks[self] = nil
    self.inst.task_count = self.inst.task_count - 1
    local others = due[self.tick]
    if others then
        others[self] = nil
        due[self.tick] = next(others) and others or nil
    end
end

---@return number? seconds When it next runs, on the clock of GetTime.
function Task:NextTime()
    return self.fn and self.tick / frames.PER_SECOND
end

---@param inst Entity
---@param method string
---@param seconds number
---@param fn function
---@param ... any
---@return Task
local function start(inst, method, seconds, fn, ...)
    validate.finite(seconds, method .. ": the time")
    validate.argument(fn, "function", method .. ": the callback")
    local is_valid = Entity.IsValid(inst)
    if inst.task_count == MOST_PENDING then
        inst:CancelAllPendingTasks()
        diagnostics.raise("endless task spawning: %d were pending, and are cancelled", MOST_PENDING)
    end
    created_count = created_count + 1
    local task = { inst = inst, fn = fn, arguments = table.pack(...), number = created_count }
    setmetatable(task, Task)
    inst.pendingtasks, inst.task_count = inst.pendingtasks or {}, inst.task_count or 0
    schedule(task, seconds)
    inst.pendingtasks[task] = true
    inst.task_count = inst.task_count + 1
    if not is_valid then
        task:Cancel()
    end
    return task
end

---@param seconds number
---@param fn fun(inst: Entity, ...: any)
---@param ... any
---@return Task
function Entity:DoTaskInTime(seconds, fn, ...)
    return (start(self, "DoTaskInTime", seconds, fn, ...))
end

---@param period number
---@param fn fun(inst: Entity, ...: any)
---@param first_delay number? The period, by default.
---@param ... any
---@return Task
function Entity:DoPeriodicTask(period, fn, first_delay, ...)
    validate.finite(period, "DoPeriodicTask: the period")
    local task = start(self, "DoPeriodicTask", first_delay or period, fn, ...)
    task.period = period
    return task
end

function Entity:CancelAllPendingTasks()
    for task in next, self.pendingtasks or {} do
        task:Cancel()
    end
end

---@param task Task
local function run(task)
    local fn, arguments = task.fn, task.arguments
    if not fn then
        return
    elseif task.period then
        schedule(task, task.period)
        if task.inst.is_suspended then
            return
        end
    else
        task:Cancel()
    end
    core.guarded(task.inst, fn, task.inst, table.unpack(arguments, 1, arguments.n))
end

---@param tick integer
function tasks.run(tick)
    if not due[tick] then
        return
    end
    local list = {}
    for task in next, due[tick] do
        list[#list + 1] = task
    end
    due[tick] = nil
    table.sort(list, registry.comes_before)
    for _, task in ipairs(list) do
        run(task)
    end
end

-- From the entities' own lists. Those that missed their tick get the next.
function tasks.schedule_again()
    due = {}
    for _, inst in next, registry.by_guid do
        for task in next, inst.pendingtasks or {} do
            book(task, math.max(task.tick, core.tick() + 1))
        end
    end
end

return tasks
