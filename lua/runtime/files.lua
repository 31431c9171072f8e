-- The folders that scripts may read, and turning a file into a function.
local core = require("core")

local files = {}

---@type string[]
local roots = {}

---@param path string
---@return string
function files.folder_of(path)
    return path:match("^(.*)[/\\]") or "."
end

---@param folder string
---@param path string
---@return string
function files.join(folder, path)
    return folder == "." and path or folder:gsub("[/\\]$", "") .. "/" .. path
end

---@param path string
---@return boolean
function files.is_absolute(path)
    return path:find("^[/\\]") ~= nil or path:find("^%a:") ~= nil
end

-- Whether a relative path could lead out of the folder that it is looked up in.
---@param path string
---@return boolean
function files.escapes(path)
    local has_parent = ("/" .. path .. "/"):find("[/\\]%.%.[/\\]") ~= nil
    return has_parent or files.is_absolute(path) or path:find("%z") ~= nil
end

---@param folder string
function files.add_root(folder)
    for _, root in ipairs(roots) do
        if root == folder then
            return
        end
    end
    roots[#roots + 1] = folder
end

---@return string
function files.describe_roots()
    return #roots > 0 and table.concat(roots, ", ") or "no folder"
end

-- The file in the first root that has it.
---@param relative_path string
---@return string?
function files.find(relative_path)
    for _, root in ipairs(roots) do
        local path = files.join(root, relative_path)
        if core.file_stamp(path) then
            return path
        end
    end
end

-- Like `load`, for text as editors save it. An error names the whole path, however long.
---@param source string
---@param path string
---@param environment table
---@return function?, string?
function files.compile(source, path, environment)
    if source:find("^\xFF\xFE") or source:find("^\xFE\xFF") then
        return nil, path .. ":1: the file is saved as UTF-16; save it as UTF-8"
    end
    source = source:gsub("^\xEF\xBB\xBF", ""):gsub("^#![^\n]*", "")
    local chunk, problem = load(source, "@" .. path, "t", environment)
    if chunk then
        return chunk
    end
    local line, cause = tostring(problem):match("^.-:(%d+): (.*)$")
    return nil, ("%s:%s: %s"):format(path, line or 1, cause or problem)
end

return files
