-- What a state's callbacks are likely to do, from their source, for drawing may not run them.
local runtime = require("runtime")

local bodies = runtime("tools.common.bodies")
local literals = runtime("tools.retime.literals")
local source = runtime("tools.common.source")

local reading = {}

local TAG_METHODS = { AddStateTag = true, RemoveStateTag = true }
local CLIP_METHODS = { PlayAnimation = true, PushAnimation = true }
local QUESTIONS = { Is = true, Has = true, Get = true, Can = true }
local KEYWORDS = {}
for word in ("and elseif function if not or return"):gmatch("%a+") do
    KEYWORDS[word] = true
end

-- Each call of these methods on a part of the entity, with its first argument.
---@param fn any
---@param part string
---@param methods table<string, boolean>
---@return { method: string, name: string?, code: Source, argument: TokenRange? }[]
local function calls_in(fn, part, methods)
    local found = {}
    for index, body in ipairs(bodies.of(fn)) do
        local code = body.source
        for _, at in ipairs(bodies.own_calls(body, part, methods, index == 1)) do
            local argument = (code:arguments(at) or {})[1]
            local name = (bodies.names_in(body, argument)[1] or {}).name
            table.insert(
                found,
                { method = code.words[at], name = name, code = code, argument = argument }
            )
        end
    end
    return found
end

---@param fn any
---@return boolean? is_busy Nothing if it leaves the tag alone.
function reading.busy_after(fn)
    local is_busy
    for _, call in ipairs(calls_in(fn, "sg", TAG_METHODS)) do
        if call.name == "busy" then
            is_busy = call.method == "AddStateTag"
        end
    end
    return is_busy
end

-- The first clip that it plays, and those that it queues after that one.
---@param fn any
---@return string[]
function reading.clips(fn)
    local names = {}
    for _, call in ipairs(calls_in(fn, "AnimState", CLIP_METHODS)) do
        if names[1] and call.method == "PlayAnimation" then
            break
        end
        names[#names + 1] = call.name
    end
    return names
end

---@param fn any
---@return number? frames If it sets a timeout with a plain number.
function reading.timeout(fn)
    local call = calls_in(fn, "sg", { SetTimeout = true })[1]
    local text = call and call.argument and { code = call.code, bytes = call.code.text }
    local literal = text and literals.read(text, call.argument, true)
    return literal and literal.frames
end

---@param fn any
---@return string? sound If playing it is the first thing that the function does.
function reading.sound(fn)
    local call = reading.caption(fn) == "PlaySound"
        and calls_in(fn, "SoundEmitter", { PlaySound = true })[1]
    return call and call.name or nil
end

-- A name for an entry that has none: its function's, or that of the first thing that it does.
---@param fn any
---@return string?
function reading.caption(fn)
    local span = type(fn) == "function" and source.span_of(fn)
    if not span then
        return nil
    end
    local words = span.source.words
    for at = span.first + 1, span.last do
        local word = words[at]
        local is_call = words[at + 1] == "(" and word:find("^[%a_]") and not KEYWORDS[word]
        if is_call and not QUESTIONS[word:match("^(%u%l+)%u") or ""] then
            return word
        end
    end
end

return reading
