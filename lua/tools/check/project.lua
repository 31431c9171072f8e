-- The project around the file being checked: its modules, and the states that its other scripts name.
local copy = require("game.copy")
local core = require("core")
local files = require("runtime.files")
local host = require("runtime.host")
local modules = require("runtime.modules")
local paths = require("tools.common.paths")
local roster = require("mods.roster")
local source = require("tools.common.source")

local project = {}

local SWITCHES = { "GoToState", "sg:Request", "Animator:Play", "Animator:CrossFade" }

---@type ToolSystem
local system

---@type string?
local folder

-- What there was before any project: the number of roots, and the modules.
---@type integer, table<string, boolean>
local own_roots, own_modules

-- What the scripts of a folder say.
---@class Survey
---@field switches table<string, string[]> For each string in a switch, the files that have it.
---@field texts string[] Of the scripts that are no graphs, and that switch or set a graph.

---@type table<string, Survey>
local surveys = {}

---@param tool_system ToolSystem
function project.begin(tool_system)
    system, own_roots, own_modules = tool_system, files.count_roots(), {}
    for name in next, modules.package.loaded do
        own_modules[name] = true
    end
end

-- Two projects may each have a module of one name.
local function leave()
    files.keep_roots(own_roots)
    for name in next, modules.records do
        if not own_modules[name] then
            modules.package.loaded[name] = nil
        end
    end
    for name, module in next, modules.records do
        if not own_modules[name] and module.is_found then
            modules.records[name] = nil
        end
    end
end

---@param path string A file that is about to be loaded.
function project.enter(path)
    local own_folder = files.resolve(files.folder_of(path), ".")
    local above = ("/" .. own_folder .. "/"):match("^/(.-)/?stategraphs/")
    local root = above and files.resolve(above == "" and "." or above, ".") or own_folder
    if own_folder == "." and core.file_stamp("../stategraphs/" .. path) then
        root = ".."
    end
    if folder and folder ~= root then
        leave()
    end
    folder = root
    host.add_roots_of(path)
    files.add_root(root)
end

---@param survey Survey
---@param path string
---@param text string
local function add_script(survey, path, text)
    local is_graph, is_relevant = text:find("return StateGraph", 1, true), false
    for _, switch in ipairs(SWITCHES) do
        local _, stop = text:find(switch, 1, true)
        while stop do
            -- In a graph, `inst` is that graph's own entity.
            if not (is_graph and text:find("^inst%.sg:", math.max(stop - 16, 1))) then
                for name in (text:match("^%s*%b()", stop + 1) or ""):gmatch("[\"']([^\"']+)[\"']") do
                    survey.switches[name] = survey.switches[name] or {}
                    table.insert(survey.switches[name], path)
                end
            end
            is_relevant = true
            _, stop = text:find(switch, stop, true)
        end
    end
    if not is_graph and (is_relevant or text:find("SetStateGraph", 1, true)) then
        survey.texts[#survey.texts + 1] = text
    end
end

---@param root string
---@return Survey
local function survey_of(root)
    if not surveys[root] then
        surveys[root] = { switches = {}, texts = {} }
        local scripts = paths.expand(
            system,
            system.list_folder(root) and { root } or {},
            function(name)
                return name:find("%.lua$")
            end
        )
        for _, path in ipairs(scripts) do
            add_script(surveys[root], path, source.text_of(path) or "")
        end
    end
    return surveys[root]
end

---@return string[]
local function folders_in_play()
    local folders = { folder }
    if
        folder
        and ("/" .. folder):find("/scripts$")
        and source.text_of(files.resolve(folder, "../modmain.lua"))
    then
        folders[1] = files.resolve(folder, "..")
    end
    folders[#folders + 1] = copy.location()
    for _, mod in ipairs(roster.all) do
        folders[#folders + 1] = mod.folder
    end
    return folders
end

-- Whether another script may send an entity to this node: one that switches to its name, or one
-- that sets this graph and has the name as a string.
---@param node PlanNode
---@param file string The graph's.
---@return boolean
function project.enters(node, file)
    local stem = file:match("([^/\\]*)%.lua$") or file
    for _, root in ipairs(folders_in_play()) do
        local survey = survey_of(root)
        for _, path in ipairs(survey.switches[node.name] or survey.switches[node.path] or {}) do
            if path ~= file then
                return true
            end
        end
        for _, text in ipairs(survey.texts) do
            if text:find(stem, 1, true) and text:find('"' .. node.name .. '"', 1, true) then
                return true
            end
        end
    end
    return false
end

return project
