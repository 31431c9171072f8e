-- Loads the game's data and helpers from the user's copy, and lets `require` find the rest.
local copy = require("game.copy")
local core = require("core")
local diagnostics = require("runtime.diagnostics")
local dialect = require("game.dialect")
local files = require("runtime.files")
local modules = require("runtime.modules")
local standin = require("game.standin")
local usage = require("game.usage")

local scripts = {}

-- Windup does their work, or they would start the game. Requiring one does nothing.
local NEVER_RUN = {
    "bufferedaction",
    "class",
    "entityscript",
    "main",
    "mainfunctions",
    "scheduler",
    "stategraph",
    "strict",
    "vector3",
}

-- What graphs use without requiring it. An edition of the game may lack some.
local PRELUDE = {
    "util",
    "mathutil",
    "vecutil",
    "vec3util",
    "constants",
    "tuning",
    "actions",
    "stategraphs/commonstates",
}

-- The prelude's files may define these, and Windup's stay.
local KEPT_GLOBALS = { "Class", "Vector3", "FRAMES", "GetTime", "GetTick", "require", "print" }

-- A copy of the game is never searched as a root, or its components would replace Windup's.
---@param folder string
---@return boolean
local function is_not_the_game(folder)
    return folder ~= copy.location() and not core.file_stamp(files.join(folder, "entityscript.lua"))
end

---@param relative_path string
---@return string? source, string? file
local function supply(relative_path)
    local is_ours = relative_path:find("^components/") or relative_path:find("^engine/")
    if not (is_ours and modules.is_built_in(relative_path:sub(1, -#".lua" - 1))) then
        return copy.read(relative_path)
    end
end

---@param source string
---@param file string
---@param compile fun(source: string): function?, string?
---@return function?, string?
local function compile_old_lua(source, file, compile)
    usage.forget(file)
    if diagnostics.is_built_in(file) then
        return compile(source)
    end
    source = dialect.with_arg(source)
    local chunk = compile(source)
    if chunk then
        return chunk
    end
    return compile(dialect.with_old_syntax(source))
end

---@param name string
---@return boolean
local function exists(name)
    local relative_path = name .. ".lua"
    return modules.package.loaded[name] ~= nil
        or modules.package.preload[name] ~= nil
        or modules.is_built_in(name)
        or (files.find(relative_path) or copy.read(relative_path)) ~= nil
end

-- A module that is nowhere may be one that another mod provides. A graph must exist.
---@param name string
---@return any
local function require_or_stand_in(name)
    name = modules.canonical(name)
    if exists(name) or name:find("^stategraphs/") or not usage.site(3) then
        return modules.require(name)
    end
    local call = ('require("%s")'):format(name)
    standin.record(call, "call")
    return standin.new(call)
end

---@param globals table
local function run_prelude(globals)
    local kept = {}
    for _, name in ipairs(KEPT_GLOBALS) do
        kept[name] = globals[name]
    end
    for _, name in ipairs(PRELUDE) do
        if exists(name) then
            modules.require(name)
        end
        for global, value in next, kept do
            globals[global] = value
        end
    end
end

-- A mod adds to these in its modmain, which is not run unless the mod is loaded.
---@param globals table
local function back_tables(globals)
    globals.TUNING = setmetatable(globals.TUNING or {}, { __index = standin.fallback("TUNING.") })
    local actions = globals.ACTIONS
    local function add_action(name, id)
        actions[id] = { id = id, fn = standin.new(name .. ".fn") }
        return actions[id]
    end
    setmetatable(actions, { __index = standin.fallback("ACTIONS.", add_action) })
end

---@param globals table
function scripts.install(globals)
    files.may_search, files.adapt, modules.supply = is_not_the_game, compile_old_lua, supply
    for _, name in ipairs(NEVER_RUN) do
        modules.package.loaded[name] = true
    end
    globals.require = core.anchored(require_or_stand_in)
    globals.Point, globals.GLOBAL = globals.Vector3, globals
    setmetatable(globals, { __index = standin.fallback("") })
    run_prelude(globals)
    back_tables(globals)
end

return scripts
