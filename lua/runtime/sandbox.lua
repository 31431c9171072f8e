-- What scripts get of Lua's own library: nothing that reaches files or the runtime's insides.
local sandbox = {}

---@param library table
---@return table
local function copy(library)
    local copied = {}
    for name, value in next, library do
        copied[name] = value
    end
    return copied
end

---@param globals table
function sandbox.install(globals)
    globals.debug, globals.dofile, globals.loadfile = nil, nil, nil
    for _, name in ipairs { "coroutine", "math", "table", "utf8" } do
        globals[name] = copy(globals[name])
    end
    globals.string.dump = nil

    function globals.load(chunk, name, _, environment)
        return load(chunk, name, "t", environment or globals)
    end
end

return sandbox
