-- Rewrites the Lua 5.1 that Lua 5.4 refuses or reads otherwise. Every line stays where it was.
local dialect = {}

local KNOWN_ESCAPES = "[abfnrtv\\\"'\r\n%d]"

---@param source string
---@param start integer Of the opening quote.
---@return integer stop
local function end_of_string(source, start)
    local stops = "[\\\n" .. source:sub(start, start) .. "]"
    local at = source:find(stops, start + 1)
    while at and source:sub(at, at) == "\\" do
        at = source:find(stops, at + (source:sub(at + 1, at + 2) == "\r\n" and 3 or 2))
    end
    return at or #source
end

---@param source string
---@param start integer
---@return integer? stop Nothing if no long bracket opens there.
local function end_of_long_bracket(source, start)
    local level = source:match("^%[(=*)%[", start)
    return level and (select(2, source:find("]" .. level .. "]", start, true)) or #source)
end

---@param source string
---@param start integer
---@return "string"|"verbatim"|nil kind, integer? stop Of the string or comment that starts there.
local function literal_at(source, start)
    if source:find("^[\"']", start) then
        return "string", end_of_string(source, start)
    elseif source:find("^%-%-", start) then
        local stop = end_of_long_bracket(source, start + 2)
        return "verbatim", stop or (source:find("\n", start, true) or #source + 1) - 1
    end
    local stop = end_of_long_bracket(source, start)
    return stop and "verbatim", stop
end

-- Passes each stretch of code, each quoted string and each comment or long string through the
-- function for its kind, if there is one.
---@param source string
---@param rewriters table<"code"|"string"|"verbatim", fun(text: string): string>
---@return string
function dialect.rewrite(source, rewriters)
    local pieces, code_start = {}, 1
    local function add(kind, first, last)
        local text = source:sub(first, last)
        pieces[#pieces + 1] = rewriters[kind] and rewriters[kind](text) or text
    end
    local at = source:find("[-\"'[]")
    while at do
        local kind, stop = literal_at(source, at)
        if kind then
            add("code", code_start, at - 1)
            add(kind, at, stop)
            code_start = stop + 1
        end
        at = source:find("[-\"'[]", (stop or at) + 1)
    end
    add("code", code_start, #source)
    return table.concat(pieces)
end

-- Lua 5.1 drops the backslash of an escape that it does not know.
---@param text string
---@return string
local function drop_unknown_escapes(text)
    return (
        text:gsub("\\(.)", function(escaped)
            return not escaped:find(KNOWN_ESCAPES) and escaped or nil
        end)
    )
end

---@param code string
---@return string
local function rename_goto(code)
    return (code:gsub("%f[%w_]goto%f[^%w_]", "goto_"))
end

---@param code string
---@return string
local function declare_arg(code)
    local header = "%f[%w_]function%f[^%w_][%s%w_.:]*%([%s%w_,]*%.%.%.%s*%)"
    return (code:gsub(header, "%0 local arg = table.pack(...);"))
end

-- What to compile for a source that is already good Lua 5.4.
---@param source string
---@return string
function dialect.with_arg(source)
    local may_use_arg = source:find("...", 1, true) and source:find("%f[%w_]arg%f[^%w_]")
    return may_use_arg and dialect.rewrite(source, { code = declare_arg }) or source
end

-- What to try for a source that is not.
---@param source string
---@return string
function dialect.with_old_syntax(source)
    return dialect.rewrite(source, { code = rename_goto, string = drop_unknown_escapes })
end

return dialect
