-- Loading modules again under live entities, whole or not at all.
local compile = require("stategraph.compile")
local core = require("core")
local diagnostics = require("runtime.diagnostics")
local edits = require("stategraph.edits")
local migrate = require("stategraph.migrate")
local modules = require("runtime.modules")
local tick = require("runtime.tick")
local validate = require("runtime.validate")

local reload = {}

---@type table<StateGraph, StateGraph>
local successors = setmetatable({}, { __mode = "k" })

-- What a graph that a script has held on to has become.
---@param graph StateGraph
---@return StateGraph
function reload.newest(graph)
    return successors[graph] or graph
end

-- The modules to run again: the changed ones, and each on a way from a graph to one of those.
-- Others that need them, such as a scene, are left alone, since running them does things.
---@param changed table<string, table>
---@return string[]
local function affected_by(changed)
    local affected, seen = {}, {}
    local function visit(name)
        if not seen[name] then
            seen[name] = true
            for needed in next, modules.records[name] and modules.records[name].needs or {} do
                affected[name] = visit(needed) or affected[name]
            end
        end
        return affected[name]
    end
    for name in next, changed do
        affected[name] = true
    end
    for name, module in next, modules.records do
        if next(module.graphs) then
            visit(name)
        end
    end
    return validate.sorted_names(affected)
end

---@param map table
---@return table
local function copy(map)
    local copied = {}
    for key, value in next, map do
        copied[key] = value
    end
    return copied
end

---@param map table
---@param saved table
local function restore(map, saved)
    for key in next, map do
        map[key] = nil
    end
    for key, value in next, saved do
        map[key] = value
    end
end

---@param names string[]
---@param changed table<string, table>
---@param old_values table<string, any>
local function run_again(names, changed, old_values)
    for _, name in ipairs(names) do
        modules.package.loaded[name] = nil
        modules.records[name] = changed[name] or modules.records[name]
    end
    for _, name in ipairs(names) do
        local value = modules.need(name)
        if compile.plans[old_values[name]] and not compile.plans[value] then
            local file = modules.records[name].path or name .. ".lua"
            error(file .. ":1: the file no longer returns a StateGraph", 0)
        end
    end
end

---@param old StateGraph
---@param new StateGraph
local function replace_graph(old, new)
    for ancestor, successor in next, successors do
        successors[ancestor] = successor == old and new or successor
    end
    successors[old] = new
    migrate.all(old, edits.plan_for(new))
end

-- A graph is replaced by the one that its module now returns, or else by its namesake.
---@param old_module Module
---@param old_value any
local function replace_graphs(old_module, old_value)
    local name = old_module.name
    for _, graph_name in ipairs(validate.sorted_names(old_module.graphs)) do
        local old = old_module.graphs[graph_name]
        local new = old == old_value and modules.package.loaded[name]
            or modules.records[name].graphs[graph_name]
        if new and new ~= old then
            replace_graph(old, new)
        end
    end
end

---@param changed table<string, { path: string?, source: string? }> Where each now comes from.
---@return boolean ok, string? problem
function reload.modules(changed)
    local names = affected_by(changed)
    local old_values, old_records = copy(modules.package.loaded), copy(modules.records)
    local ok, problem = core.try(reload, run_again, names, changed, old_values)
    if not ok then
        restore(modules.package.loaded, old_values)
        restore(modules.records, old_records)
        diagnostics.fault(problem)
        return false, problem
    end
    for _, name in ipairs(names) do
        if old_records[name] then
            replace_graphs(old_records[name], old_values[name])
        end
    end
    return true
end

---@param name string Such as "stategraphs/SGpig".
---@param source string? Its new text; by default its file is read again.
---@return boolean ok, string? problem
function reload.module(name, source)
    name = modules.canonical(name)
    validate.argument(source, "string|nil", "windup.reload: the source")
    tick.require_between("windup.reload")
    local old = modules.records[name] or {}
    return reload.modules {
        [name] = { path = old.path, source = source or not old.path and old.source or nil },
    }
end

return reload
