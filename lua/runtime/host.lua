-- What the functions of world.h do.
local controllers = require("controller.loading")
local core = require("core")
local diagnostics = require("runtime.diagnostics")
local files = require("runtime.files")
local hooks = require("runtime.hooks")
local mods = require("mods")
local modules = require("runtime.modules")
local registry = require("entity.registry")
local stategraph = require("stategraph.graph")
local tick = require("runtime.tick")
local trace = require("runtime.trace")

local host = { step = tick.step, trace = trace.start }

---@param folder string
function host.add_root(folder)
    if not core.file_stamp(folder) then
        error(("there is no folder '%s'"):format(folder), 0)
    end
    files.add_root(folder)
end

-- Game mode is loaded only if it is asked for.
---@param path string
function host.use_game(path)
    require("game").use(path)
end

---@param folder string
function host.load_mod(folder)
    local ok, problem = mods.load(folder)
    if not ok then
        error(problem, 0)
    end
end

---@param path string
---@param arguments string[]
---@return any result
function host.run(path, arguments)
    local source, problem = core.read_file(path)
    local chunk
    if source then
        chunk, problem = files.compile(source, path, modules.environment)
    end
    if not chunk then
        error(problem, 0)
    end
    files.add_root(files.folder_of(path))
    arguments[0] = path
    modules.environment.arg = arguments
    local result = chunk(table.unpack(arguments))
    require("mods.review").before_step() -- a script that never steps gets its warnings too
    return result
end

-- A stategraph or any other module, by its file or else by its name.
---@param path_or_name string
---@return any
function host.load_module(path_or_name)
    if controllers.is_controller(path_or_name) then
        return stategraph.of_controller(files.resolve(".", path_or_name))
    end
    local path = path_or_name:find("%.lua$") and files.resolve(".", path_or_name)
    return path and modules.need(path, path) or modules.require(path_or_name)
end

-- Makes a file's folder a root, and the one above too if that is the file's place in a project.
---@param path string
function host.add_roots_of(path)
    local folder = files.resolve(files.folder_of(path), ".")
    local name = folder:match("[^/]*$")
    if core.file_stamp(path) then
        if hooks.add_game_root then
            hooks.add_game_root(path)
        end
        files.add_root(folder)
        files.add_root(
            (name == "stategraphs" or name == "rigs") and files.resolve(folder, "..") or folder
        )
    end
end

-- For the studio, which tries a graph on the same entity as the other commands do.
---@return table
function host.actor()
    return (require("tools.common.actor"))
end

---@param graph StateGraph
---@return Costume? costume Nothing without the game, or if no prefab uses the graph.
function host.costume_of(graph)
    return require("game").is_active() and require("game.prefabs").costume_of(graph) or nil
end

---@param guid integer
---@return Animator?
function host.animator_of(guid)
    local inst = registry.by_guid[guid]
    return inst and inst.Animator
end

---@param ... any
---@return integer exit_status
function host.launch_tool(...)
    return (require("tools.common.launch")(...))
end

-- The studio calls it `runtime`, and reaches the private modules with it.
hooks.require = require

-- For the command and the studio. It is loaded only if one of them asks.
---@return table
function hooks.replay()
    return (require("replay"))
end

---@return table
function hooks.open_module()
    return (require("runtime.guest"))
end

---@param name string
---@param ... any
---@return boolean ok, any result_or_problem
function hooks.call_from_host(name, ...)
    local ok, result = xpcall(host[name], hooks.describe, ...)
    if not ok then
        diagnostics.report_failure(result)
    end
    return ok, result
end

return host
