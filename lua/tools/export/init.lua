-- windup export: a stategraph's declarative part as a controller file.
local core = require("core")
local export = require("controller.export")
local file = require("controller.file")
local output = require("tools.common.output")
local subject = require("tools.common.subject")

---@type Tool
return function(operands, options, system)
    local is_taken = type(options.out) == "string" and core.file_stamp(options.out)
    if is_taken and not options.force then
        local problem = ("'%s' exists; add --force to replace it"):format(options.out)
        return output.refuse(system, problem, output.FAILED)
    end
    output.divert_print(system)
    local text =
        export.text_over(subject.load(operands[1]), is_taken and file.read(options.out) or nil)
    if not is_taken then
        return output.deliver(system, options, text)
    end
    local is_replaced, problem = core.replace_file(options.out, text)
    return is_replaced and 0 or output.refuse(system, problem, output.FAILED)
end
