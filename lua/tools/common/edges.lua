-- Where a function can send its entity, read from its source and from that of its helpers.
local modules = require("runtime.modules")
local source = require("tools.common.source")

local edges = {}

---@class Edge
---@field to string A state's name or path.
---@field file string
---@field line integer
---@field is_guarded boolean The code asks HasState first.

-- A function whose source is known.
---@class Body: Span
---@field upvalues table<string, { value: any }>
---@field helpers function[] Those that it names.

local SWITCHES = { GoToState = true, Request = true }

-- These call a function with the entity that they were called on.
local SCHEDULERS = { DoTaskInTime = true, DoPeriodicTask = true, ListenForEvent = true }

-- The value that `name.field.field` has now, with no metamethod run.
---@param body Body
---@param at integer
---@return any value, boolean is_known
local function value_at(body, at)
    local words, upvalue = body.source.words, body.upvalues[body.source.words[at]]
    local value = upvalue and upvalue.value
    if not upvalue then
        value = rawget(modules.environment, words[at])
    end
    while type(value) == "table" and words[at + 1] == "." and words[at + 2] do
        value, at = rawget(value, words[at + 2]), at + 2
    end
    return value, upvalue ~= nil
end

---@param fn function
---@return Body|false
local function read_body(fn)
    local span = source.span_of(fn)
    if not span then
        return false
    end
    local body =
        { source = span.source, first = span.first, last = span.last, upvalues = {}, helpers = {} }
    for index = 1, debug.getinfo(fn, "u").nups do
        local name, value = debug.getupvalue(fn, index)
        body.upvalues[name] = { value = value }
    end
    local words, globals = span.source.words, modules.environment
    for at = span.first, span.last do
        local word = words[at]
        if (body.upvalues[word] or rawget(globals, word)) and not span.source:is_field(at) then
            local value = value_at(body, at)
            body.helpers[#body.helpers + 1] = type(value) == "function" and value or nil
        end
    end
    return body
end

---@type table<function, Body|false>
local bodies = setmetatable({}, { __mode = "kv" })

-- A function and every helper that it can reach through upvalues and globals.
---@param fn any
---@return Body[]
function edges.bodies(fn)
    local found, queue, seen = {}, { type(fn) == "function" and fn or nil }, {}
    for _, next_fn in ipairs(queue) do
        if not seen[next_fn] then
            local body = bodies[next_fn]
            if body == nil then
                body = read_body(next_fn)
            end
            bodies[next_fn], seen[next_fn] = body, true
            if body then
                found[#found + 1] = body
                table.move(body.helpers, 1, #body.helpers, #queue + 1, queue)
            end
        end
    end
    return found
end

-- Whether a name stands for the graph's own entity: by custom `inst`, or else a callback's first
-- parameter.
---@param body Body
---@param at integer
---@param name string
---@param is_callback boolean
---@return boolean
local function is_own_entity(body, at, name, is_callback)
    local code = body.source
    local fn, place = code:declarer(at, name)
    local call = fn and code.parents[fn]
    if fn and fn > body.first and call and SCHEDULERS[code.words[call - 1]] then
        return place == 1 and is_own_entity(body, call, code:receiver(call - 1), is_callback)
    end
    return name == "inst" or is_callback and fn == body.first and place == 1
end

-- Where the value begins, if the name at `at` is being assigned, alone or in a list.
---@param body Body
---@param at integer
---@return integer?
local function assigned_at(body, at)
    local code, words, first, last = body.source, body.source.words, at, at
    while words[first - 1] == "," do
        first = first - 2
    end
    while words[last + 1] == "," do
        last = last + 2
    end
    if words[last + 1] == "=" and (last == at and first == at or words[first - 1] == "local") then
        local value = code:split(last + 2, body.last, ",")[math.floor((at - first) / 2) + 1]
        return value and value.first
    end
end

-- The receiver of a method, with `local sg = inst.sg` seen through.
---@param body Body
---@param method integer
---@return string
local function receiver_of(body, method)
    local words, receiver = body.source.words, body.source:receiver(method)
    for at = receiver:find(".", 1, true) and 0 or method, body.first, -1 do
        local value = words[at] == receiver and assigned_at(body, at)
        if value then
            local is_path = words[value + 1] == "."
                and words[value + 3] ~= "."
                and words[value + 3] ~= ":"
            return is_path and table.concat(words, "", value, value + 2) or receiver
        end
    end
    return receiver
end

-- The calls of some methods on a part of the graph's own entity, such as its "sg".
---@param body Body
---@param part string
---@param methods table<string, any>
---@param is_callback boolean
---@return integer[] tokens
function edges.own_calls(body, part, methods, is_callback)
    local calls, words = {}, body.source.words
    for at = body.first, body.last do
        if methods[words[at]] and words[at - 1] == ":" then
            local entity, field = receiver_of(body, at):match("^([%w_]+)%.([%w_]+)$")
            if field == part and is_own_entity(body, at, entity, is_callback) then
                calls[#calls + 1] = at
            end
        end
    end
    return calls
end

-- The names that an expression can give: its strings, and those that its upvalues hold.
---@param body Body
---@param range { first: integer, last: integer }?
---@return { name: string, line: integer }[] names, boolean has_others
function edges.names_in(body, range)
    local code, names, has_others = body.source, {}, false
    for _, at in ipairs(range and code:outcomes(range) or {}) do
        local name, is_known = at and code.strings[at], false
        if at and not name then
            name, is_known = value_at(body, at)
        end
        if type(name) == "string" then
            names[#names + 1] = { name = name, line = code.lines[at] }
        else
            has_others = has_others or not is_known
        end
        if is_known and name and code.words[at - 1] ~= "and" then
            break -- `given or "idle"`, and it was given
        end
    end
    return names, has_others
end

---@param body Body
---@return table<string, boolean>
local function names_asked_about(body)
    local asked = {}
    for at = body.first, body.last do
        if body.source.words[at] == "HasState" then
            for _, found in ipairs((edges.names_in(body, (body.source:arguments(at) or {})[1]))) do
                asked[found.name] = true
            end
        end
    end
    return asked
end

---@param list Edge[]
---@param body Body
---@param range table?
---@return boolean has_others
local function add_edges(list, body, range)
    local names, has_others = edges.names_in(body, range)
    local asked = names[1] and names_asked_about(body)
    for _, found in ipairs(names) do
        list[#list + 1] = {
            to = found.name,
            file = body.source.file,
            line = found.line,
            is_guarded = asked[found.name] == true,
        }
    end
    return has_others
end

-- The literal targets of the GoToState and Request calls that a callback can reach, in the order
-- written and with repeats. Calls on another entity's `sg` are left out.
---@param fn any
---@return Edge[] edges, boolean has_others Whether it also works out a name as it runs.
function edges.of(fn)
    local list, has_others = {}, false
    for index, body in ipairs(edges.bodies(fn)) do
        for _, call in ipairs(edges.own_calls(body, "sg", SWITCHES, index == 1)) do
            has_others = add_edges(list, body, (body.source:arguments(call) or {})[1]) or has_others
        end
    end
    return list, has_others
end

local ENDS_RETURN = { ["end"] = true, ["else"] = true, ["elseif"] = true, [";"] = true }

---@param body Body
---@return { first: integer, last: integer }[]
local function returned_ranges(body)
    local code, ranges, at = body.source, {}, body.first + 1
    while at < body.last do
        if code.words[at] == "return" then
            local stop = at + 1
            while stop < body.last and not ENDS_RETURN[code.words[stop]] do
                stop = math.max(stop, code.partners[stop] or stop) + 1
            end
            ranges[#ranges + 1] = code:split(at + 1, stop - 1, ",")[1]
        end
        at = (code.words[at] == "function" and code.partners[at] or at) + 1
    end
    return ranges
end

-- The states that an action handler can choose.
---@param handler ActionHandler
---@return Edge[] edges, boolean has_others
function edges.of_action(handler)
    local list, has_others, choose = {}, false, handler.deststate
    local body = edges.bodies(choose)[1]
    if body then
        for _, range in ipairs(returned_ranges(body)) do
            has_others = add_edges(list, body, range) or has_others
        end
    elseif type(choose) == "function" then
        local upvalue, name = debug.getupvalue(choose, 1) -- ActionHandler wraps a plain name
        local file, line = tostring(handler.defline):match("^(.*):(%d+)$")
        has_others = upvalue ~= "destination"
        if not has_others then
            list[1] = { to = name, file = file, line = tonumber(line), is_guarded = false }
        end
    end
    return list, has_others
end

return edges
