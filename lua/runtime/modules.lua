-- The scripts' `require`. It remembers where each module came from and what it needed, so that it
-- can be loaded again.
local core = require("core")
local diagnostics = require("runtime.diagnostics")
local files = require("runtime.files")
local validate = require("runtime.validate")

local modules = {}

---@class Module
---@field name string
---@field path string? Its file, unless it is built in or was given as text.
---@field stamp integer? Of that file, when it was read.
---@field source string? The text that it was given, in place of a file.
---@field needs table<string, boolean> The modules that it required while it loaded.
---@field graphs table<string, StateGraph> Those that it made, by name.

modules.package = { loaded = {}, preload = {} }

-- Where modules run: the scripts' global table.
modules.environment = {}

---@type table<string, Module>
modules.records = {}

-- The modules that are loading, innermost last.
---@type Module[]
local loading = {}

local BUILT_IN_FOLDERS = { components = "lua/", engine = "lua/", stategraphs = "" }

---@return Module?
function modules.innermost()
    return loading[#loading]
end

---@param relative_path string
---@return string? source, string? chunk_name
local function built_in_source(relative_path)
    local prefix = BUILT_IN_FOLDERS[relative_path:match("^[^/]*")]
    local source = prefix and core.embedded(prefix .. relative_path)
    return source, source and core.BUILT_IN .. prefix .. relative_path
end

---@param module Module
---@return string source, string chunk_name
local function read(module)
    local relative_path = module.name .. ".lua"
    module.path = module.path or files.find(relative_path)
    module.stamp = module.path and core.file_stamp(module.path)
    if module.source then
        return module.source, module.path or relative_path
    end
    local source, name_or_problem
    if module.path then
        source, name_or_problem = core.read_file(module.path)
    else
        source, name_or_problem = built_in_source(relative_path)
    end
    if not source then
        local missing = ("cannot find '%s' in %s"):format(relative_path, files.describe_roots())
        diagnostics.raise("%s", name_or_problem or missing)
    end
    return assert(source), assert(module.path or name_or_problem)
end

---@param module Module
---@return any
local function execute(module)
    local chunk, problem = modules.package.preload[module.name], nil
    if not chunk then
        local source, chunk_name = read(module)
        chunk, problem = files.compile(source, chunk_name, modules.environment)
    end
    if not chunk then
        error(problem, 0)
    end
    return chunk(module.name)
end

---@param name string
local function refuse_cycle(name)
    local names = {}
    for _, module in ipairs(loading) do
        if module.name == name or names[1] then
            names[#names + 1] = module.name
        end
    end
    if names[1] then
        diagnostics.raise("modules require each other: %s -> %s", table.concat(names, " -> "), name)
    end
end

-- Runs a module, whether or not it has been loaded, and keeps its value.
---@param name string
---@param from { path: string?, source: string? } By default it is looked for by its name.
---@return any
function modules.load(name, from)
    refuse_cycle(name)
    local module = { name = name, path = from.path, source = from.source, needs = {}, graphs = {} }
    loading[#loading + 1] = module
    local ok, value = core.try(module, execute, module)
    loading[#loading] = nil
    if not ok then
        error(value, 0)
    end
    local loaded = modules.package.loaded
    if value ~= nil or loaded[name] == nil then
        loaded[name] = value == nil or value
    end
    modules.records[name] = module
    return loaded[name]
end

-- "a.b" and "a/b" are one module, unless a file has the dot in its name.
---@param name any
---@return string
function modules.canonical(name)
    validate.argument(name, "string", "a module's name")
    if files.escapes(name) then
        diagnostics.raise("'%s' is outside the folders that scripts may read", name)
    end
    local is_known = modules.package.loaded[name] ~= nil or modules.package.preload[name]
    if is_known or not name:find(".", 1, true) or files.find(name .. ".lua") then
        return name
    end
    return (name:gsub("%.", "/"))
end

-- The value of a module, which is loaded if it has not been.
---@param name string
---@param path string? Its file, if that does not follow from its name.
---@return any
function modules.need(name, path)
    local requirer = modules.innermost()
    if requirer then
        requirer.needs[name] = true
    end
    local value = modules.package.loaded[name]
    if value == nil then
        value = modules.load(name, modules.records[name] or { path = path })
    end
    return value
end

---@param name string
---@return any
function modules.require(name)
    local is_loaded = modules.package.loaded[name] ~= nil
    return modules.need(is_loaded and name or modules.canonical(name))
end

return modules
