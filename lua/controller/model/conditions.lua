-- The parts of a link's conditions, for editing them. It is the builder that judges them.
local conditions = {}

-- The tests that each type of parameter takes.
conditions.TESTS = {
    float = { ">", "<", ">=", "<=" },
    int = { "==", "~=", ">", "<", ">=", "<=" },
    bool = { "is", "not" },
    trigger = { "is", "not" },
}

---@param text string
---@return string before, string name, string after
local function split(text)
    local before = text:match("^[ \t]*not[ \t]+") or text:match("^[ \t]*")
    return before, text:match("^([^ \t<>=~!]*)(.*)", #before + 1)
end

---@param text string
---@return ControllerCondition
function conditions.parse(text)
    local before, name, after = split(text)
    local comparison, operand = after:match("([<>=~]=?)(.*)")
    return {
        text = text,
        parameter = name:match("^[^#].*"),
        tag = name:match("^#(.*)"),
        test = comparison or (before:find("not") and "not" or "is"),
        operand = tonumber(operand),
    }
end

---@param text string
---@param name string
---@return string
function conditions.with_name(text, name)
    local before, _, after = split(text)
    return before .. name .. after
end

return conditions
