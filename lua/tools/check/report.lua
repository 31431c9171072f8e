-- A check's result as text or as JSON.
local json = require("tools.common.json")

local report = {}

---@class CheckedFile
---@field path string
---@field loaded boolean

local STYLES = { place = "1", error = "1;31", warning = "1;33", code = "2" }

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
    return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param list Diagnostic[]
---@return integer
function report.count_errors(list)
    local count = 0
    for _, finding in ipairs(list) do
        count = count + (finding.severity == "error" and 1 or 0)
    end
    return count
end

---@param checked CheckedFile[]
---@param list Diagnostic[]
---@return string
local function summary(checked, list)
    local errors, failures = report.count_errors(list), 0
    for _, file in ipairs(checked) do
        failures = failures + (file.loaded and 0 or 1)
    end
    return ("Checked %s%s: %s, %s\n"):format(
        counted(#checked, "file"),
        failures > 0 and (" (%d did not load)"):format(failures) or "",
        counted(errors, "error"),
        counted(#list - errors, "warning")
    )
end

-- A finding stays on one line, and a name in it cannot steer the terminal.
---@param text string
---@return string
local function printable(text)
    return (text:gsub("[\0-\31\127]", " "))
end

---@param checked CheckedFile[]
---@param list Diagnostic[]
---@param wants_colour boolean
---@return string
function report.text(checked, list, wants_colour)
    local function styled(style, text)
        return wants_colour and ("\27[%sm%s\27[0m"):format(STYLES[style], text) or text
    end
    local lines = {}
    for index, finding in ipairs(list) do
        local place = (finding.file or "windup") .. (finding.line and ":" .. finding.line or "")
        lines[index] = ("%s %s %s %s\n"):format(
            styled("place", printable(place) .. ":"),
            styled(finding.severity, finding.severity .. ":"),
            printable(finding.message),
            styled("code", "[" .. finding.code .. "]")
        )
    end
    return table.concat(lines) .. summary(checked, list)
end

---@param checked CheckedFile[]
---@param list Diagnostic[]
---@return string
function report.json(checked, list)
    local shown = {}
    for index, finding in ipairs(list) do
        shown[index] = {
            severity = finding.severity,
            code = finding.code,
            message = finding.message,
            file = finding.file or json.null,
            line = finding.line or json.null,
        }
    end
    return json.encode { files = checked, diagnostics = shown } .. "\n"
end

return report
