-- windup new: writes template/ into a folder, with the editor's definitions.
local core = require("core")
local definitions = require("tools.new.definitions")
local files = require("runtime.files")
local output = require("tools.common.output")
local validate = require("runtime.validate")

local NEXT_STEPS = [[
Made a project in %s. In that folder, try:
  windup play .
  windup test
  windup check .
]]

---@param system ToolSystem
---@param path string
---@param text string
---@return boolean ok, string? problem
local function write_with_folders(system, path, text)
    for slash in path:gmatch("[^/\\:]()[/\\]") do
        local ok, problem = system.make_folder(path:sub(1, slash - 1))
        if not ok then
            return false, problem
        end
    end
    return system.write_file(path, text)
end

---@param system ToolSystem
---@param folder string
---@param only_types boolean? Those are Windup's own, so they may be replaced.
---@return string? fault
local function write_project(system, folder, only_types)
    local contents = system.template_files()
    contents["types/library.lua"] = definitions()
    local names = {}
    for _, name in ipairs(validate.sorted_names(contents)) do
        local exists = core.file_stamp(files.join(folder, name))
        if exists and not only_types then
            return ("'%s' already exists, so nothing was written"):format(files.join(folder, name))
        elseif not only_types or name:find("^types/") or name == ".luarc.json" and not exists then
            names[#names + 1] = name
        end
    end
    for _, name in ipairs(names) do
        local ok, problem = write_with_folders(system, files.join(folder, name), contents[name])
        if not ok then
            return problem
        end
    end
end

---@type Tool
return function(operands, options, system)
    local folder = operands[1]
    if folder == "" then
        system.warn("windup new: the folder needs a name\n")
        return output.WRONG_CALL
    end
    local fault = write_project(system, folder, options.types)
    if fault then
        system.warn(("windup new: %s\n"):format(fault))
        return output.FAILED
    end
    system.write(options.types and "" or NEXT_STEPS:format(folder))
    return 0
end
