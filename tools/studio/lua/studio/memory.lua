-- What outlives a rewind, which replaces the Lua state and with it every module's own variables.
-- It holds plain data alone: no functions, entities or cycles.
local memory = {}

---@type table<string, table>
memory.all = {}

-- Call it before any other module of the studio loads.
---@param all table<string, table>
function memory.restore(all)
    memory.all = all
end

---@generic T: table
---@param name string
---@param initial T
---@return T
function memory.of(name, initial)
    memory.all[name] = memory.all[name] or initial
    return memory.all[name]
end

return memory
