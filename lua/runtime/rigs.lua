-- windup.load_rig: a rig from a file.
local core = require("core")
local diagnostics = require("runtime.diagnostics")
local files = require("runtime.files")
local modules = require("runtime.modules")
local validate = require("runtime.validate")

local rigs = {}

---@param path string
---@return table
local function load_rig(path)
    local found = not files.is_absolute(path) and files.find(path) or path
    if not found:lower():find("%.lua$") then
        diagnostics.raise("cannot load '%s': a rig must be a .lua file", path)
    end
    local rig = modules.need(found, found)
    if not core.is_rig(rig) then
        error(("%s:1: the file must return a Rig{}"):format(found), 0)
    end
    return rig
end

-- A relative path is looked for in the roots, and then in the working folder. One file gives one
-- rig, however often it is asked for.
---@param path string
---@return table? rig, string? problem
function rigs.load(path)
    validate.argument(path, "string", "windup.load_rig: the path")
    local ok, result = core.try(rigs, load_rig, path)
    if ok then
        return result
    end
    diagnostics.fault(result)
    return nil, result
end

return rigs
