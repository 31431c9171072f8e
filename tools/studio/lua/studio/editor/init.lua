-- `windup edit`: a window with the editor alone in it.
local core = require("runtime")("core")
local export = require("runtime")("controller.export")
local files = require("runtime")("runtime.files")
local models = require("runtime")("controller.model")
local paths = require("runtime")("replay.paths")
local session = require("studio.editor.session")
local subject = require("studio.subject")
local window = require("studio.window")
local workspace = require("studio.editor.workspace")

---@generic T
---@param value T?
---@param problem string?
---@return T
local function need(value, problem)
    return value or error(problem, 0)
end

-- As a controller's file names it: from its own folder.
---@param art string
---@param path string
---@return string
local function rig_from(art, path)
    subject.ask("add_roots_of", art)
    subject.load_art(art)
    return paths.between(core.working_folder() or ".", files.folder_of(path), art)
end

---@param path string
---@param rig string?
---@return ControllerModel
local function start_new(path, rig)
    if not core.file_stamp(files.folder_of(path)) then
        error(("there is no folder '%s' to make it in"):format(files.folder_of(path)), 0)
    end
    local document = need(models.new(path:match("([^/.]+)[^/]*$") or "new")):Document()
    document.rig = rig
    return need(models.of(document, path))
end

---@param path string
---@param art string?
---@param graph StateGraph?
local function open_controller(path, art, graph)
    local rig = art and rig_from(art, path)
    local model = core.file_stamp(path) and need(models.open(path)) or start_new(path, rig)
    if rig then
        need(model:Set("controller", "rig", rig))
    end
    session.open(model, path, graph)
end

---@param name string A stategraph's file or name.
---@param art string?
local function open_graph(name, art)
    local graph = subject.load_graph(name)
    if graph.controller_path then
        return open_controller(graph.controller_path, art, graph)
    end
    local document = export.document(graph)
    document.rig = art and rig_from(art, name)
    session.open(need(models.of(document)), name, graph)
end

---@param request Request
---@param chosen Options
return function(request, chosen)
    local path = files.resolve(".", request.path)
    subject.set_up_world(request, chosen)
    if path:lower():find("%.lua$") or path:find("^SG[%w_]+$") and not core.file_stamp(path) then
        open_graph(path, chosen.rig)
    else
        open_controller(path, chosen.rig)
    end
    workspace.start()
    window.run {
        title = session.path:match("[^/]*$"),
        draw = workspace.draw,
        handle_events = workspace.handle_events,
    }
end
