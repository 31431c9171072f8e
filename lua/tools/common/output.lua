-- For a command with --format and --out: which format is wanted, and where the text goes.
local diagnostics = require("runtime.diagnostics")
local modules = require("runtime.modules")

local output = {}

output.FAILED, output.WRONG_CALL = 1, 2

---@class Format
---@field name string
---@field endings string[] Of the files that ask for it.
---@field write function

-- The one that --format names, or else that --out implies, or else the first.
---@param formats Format[]
---@param options ToolOptions
---@return Format? format, string? problem
function output.choose(formats, options)
    local ending = tostring(options.out):lower():match("%.(%w+)$")
    local names, implied = {}, formats[1]
    for index, format in ipairs(formats) do
        if format.name == options.format then
            return format
        end
        for _, own in ipairs(format.endings) do
            implied = own == ending and format or implied
        end
        names[index] = format.name
    end
    if options.format then
        local hint = diagnostics.hint(options.format, names)
        return nil, ("--format must be one of %s%s"):format(table.concat(names, ", "), hint)
    end
    return implied
end

-- Sends what scripts print to standard error, where it cannot spoil the output.
---@param system ToolSystem
function output.divert_print(system)
    function modules.environment.print(...)
        local words = {}
        for index = 1, select("#", ...) do
            words[index] = tostring((select(index, ...)))
        end
        system.warn(table.concat(words, "\t") .. "\n")
    end
end

---@param system ToolSystem
---@param problem string?
---@param status integer
---@return integer status
function output.refuse(system, problem, status)
    system.warn(("windup: %s\n"):format(problem))
    return status
end

---@param system ToolSystem
---@param options ToolOptions
---@param text string
---@return integer status
function output.deliver(system, options, text)
    if not options.out then
        system.write(text)
        return 0
    end
    local ok, problem = system.write_file(options.out == true and "" or options.out, text)
    return ok and 0 or output.refuse(system, problem, output.FAILED)
end

return output
