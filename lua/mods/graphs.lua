-- Every graph that has been made, and what mods have done to it.
local apply = require("mods.apply")
local compile = require("stategraph.compile")
local diagnostics = require("runtime.diagnostics")
local ledger = require("mods.ledger")
local migrate = require("stategraph.migrate")
local modules = require("runtime.modules")
local structure = require("mods.structure")
local tables = require("runtime.tables")

local graphs = {}

---@class GraphRecord
---@field serial integer
---@field module Module? The one that made it.
---@field pristine table? Its fields as they were, while a mod has a hook for it.
---@field changes Change[]
---@field failures Failure[] Of the mods that it does without.

---@type table<StateGraph, GraphRecord>
local records = setmetatable({}, { __mode = "k" })

graphs.count = 0

-- The graphs that a change of mods touches, and how they were before it.
---@class Rebuild
---@field names table<string, boolean>
---@field backups { graph: StateGraph, fields: table, plan: Plan, record: GraphRecord }[]

-- While there is one, a new graph waits for it to apply the mods.
---@type Rebuild?
local under_way

-- Of all that a module ever made or a mod changed. Code can make up names for ever, so any other
-- goes when its graph does.
---@type table<string, true|StateGraph>
graphs.names = setmetatable({}, { __mode = "v" })

---@param graph StateGraph
---@param old GraphRecord
local function apply_mods(graph, old)
    local record = { serial = old.serial, module = old.module }
    local pristine = old.pristine or tables.shallow_copy(graph)
    record.changes, record.failures = apply.all(graph, pristine)
    record.pristine = apply.mods_for(graph.name)[1] and pristine
    records[graph] = record
end

-- Compiles a new graph, with the mods that are on. One that fails on it is reported and left out.
---@param graph StateGraph
function graphs.add(graph)
    graphs.count = graphs.count + 1
    local record =
        { serial = graphs.count, module = modules.innermost(), changes = {}, failures = {} }
    if under_way then
        under_way.names[graph.name] = true
    end
    if not under_way and apply.mods_for(graph.name)[1] then
        apply_mods(graph, record)
    else
        compile.graph(graph)
        records[graph] = record
    end
    local is_lasting = record.module or records[graph].pristine or graphs.names[graph.name] == true
    graphs.names[graph.name] = is_lasting and true or graph
    ledger.warn_of_overwrites(records[graph].changes)
    for _, failure in ipairs(records[graph].failures) do
        diagnostics.report(failure.fault)
    end
end

-- Oldest first, and without those that a reload has replaced or that nothing refers to.
---@param names table<string, any>? Only those with these names.
---@return StateGraph[]
local function current(names)
    -- Otherwise which hooks run would depend on when the collector last did.
    collectgarbage()
    local list = {}
    for graph, record in next, records do
        local is_current = not record.module or modules.records[record.module.name] == record.module
        if is_current and (not names or names[graph.name]) then
            list[#list + 1] = graph
        end
    end
    table.sort(list, function(a, b)
        return records[a].serial < records[b].serial
    end)
    return list
end

---@return GraphRecord[]
function graphs.list()
    local list = {}
    for index, graph in ipairs(current()) do
        list[index] = records[graph]
    end
    return list
end

---@param record GraphRecord
---@param mod Mod
---@return boolean
local function did_without(record, mod)
    for _, failure in ipairs(record.failures) do
        if failure.mod == mod then
            return true
        end
    end
    return false
end

---@param rebuild Rebuild An empty one.
function graphs.begin_rebuild(rebuild)
    under_way = rebuild
end

-- Applies the mods afresh, but moves no entity yet. Raises if one fails that did not before.
---@param rebuild Rebuild
function graphs.apply(rebuild)
    under_way = nil
    for _, graph in ipairs(current(rebuild.names)) do
        local old = records[graph]
        rebuild.backups[#rebuild.backups + 1] = {
            graph = graph,
            fields = tables.shallow_copy(graph),
            plan = compile.plans[graph],
            record = old,
        }
        apply_mods(graph, old)
        for _, failure in ipairs(records[graph].failures) do
            if not did_without(old, failure.mod) then
                error(failure.text, 0)
            end
        end
    end
end

---@param rebuild Rebuild
function graphs.roll_back(rebuild)
    under_way = nil
    for _, backup in ipairs(rebuild.backups) do
        structure.refill(backup.graph, backup.fields)
        compile.plans[backup.graph], records[backup.graph] = backup.plan, backup.record
    end
end

---@param rebuild Rebuild
function graphs.commit(rebuild)
    for _, backup in ipairs(rebuild.backups) do
        ledger.warn_of_overwrites(records[backup.graph].changes)
        migrate.all(backup.graph, compile.plans[backup.graph])
    end
end

return graphs
