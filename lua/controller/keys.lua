-- The keys of each kind of item in a controller file, in the order that they are written.
local schemas = require("stategraph.schemas")

local keys = { FORMAT = "windup-controller", VERSION = 1 }

---@class ControllerKey
---@field key string
---@field type string "items" is a list of `of`; "names" and "conditions" are lists of strings.
---@field default any Left out of the file.
---@field choices string[]?
---@field low number?
---@field high number?
---@field parameter string? The type of the parameter that a string here names.
---@field of string? The kind of its items. A "node" is a group if it has `states`, or else a state.
---@field keeps_empty boolean? Whether an empty list says something.

local POLICIES = schemas.settings.link.interrupt
local FARTHEST_CHILD = 1e9

local ID = { key = "id", type = "id" }
local NAME = { key = "name", type = "name" }
local POSITION = { key = "position", type = "point" }
local DEFAULT = { key = "default", type = "name" }
local TAGS = { key = "tags", type = "names" }
local MOTION = { key = "motion", type = "motion" }
local ENTRY_POSITION = { key = "entry_position", type = "point" }
local ANY_POSITION = { key = "any_position", type = "point" }
local EXIT_POSITION = { key = "exit_position", type = "point" }
local ENTRY = { key = "entry", type = "items", of = "link" }
local ANY = { key = "any", type = "items", of = "link" }
local TRANSITIONS = { key = "transitions", type = "items", of = "link" }

---@param key string
---@param default boolean?
---@return ControllerKey
local function flag(key, default)
    return { key = key, type = "boolean", default = default }
end

---@param key string
---@param default number?
---@param low number?
---@param high number?
---@return ControllerKey
local function number(key, default, low, high)
    return { key = key, type = "number", default = default, low = low, high = high }
end

---@param key string
---@param choices any
---@param default string?
---@return ControllerKey
local function choice(key, choices, default)
    return { key = key, type = "choice", choices = choices, default = default }
end

---@param key string
---@return ControllerKey
local function float_parameter(key)
    return { key = key, type = "parameter", parameter = "float" }
end

---@type table<string, ControllerKey[]>
keys.lists = {
    controller = {
        { key = "format", type = "text" },
        { key = "version", type = "id" },
        NAME,
        { key = "rig", type = "text" },
        { key = "next_id", type = "id" },
        number("blend", 0, 0),
        { key = "parameters", type = "items", of = "parameter" },
        { key = "layers", type = "items", of = "layer" },
    },
    parameter = {
        NAME,
        choice("type", { "float", "int", "bool", "trigger" }),
        { key = "initial", type = "initial" },
        number("lifetime", nil, 0),
    },
    layer = {
        ID,
        NAME,
        DEFAULT,
        number("weight", 1, 0, 1),
        { key = "mask", type = "names", keeps_empty = true },
        choice("blending", schemas.settings.layer.blending, "override"),
        choice("reference", schemas.settings.layer.reference, "rest"),
        { key = "sync", type = "name" },
        { key = "motions", type = "motions" },
        flag("timing", false),
        flag("ik_pass", false),
        ENTRY_POSITION,
        ANY_POSITION,
        EXIT_POSITION,
        ENTRY,
        ANY,
        { key = "states", type = "items", of = "node" },
    },
    group = {
        ID,
        NAME,
        POSITION,
        DEFAULT,
        TAGS,
        ENTRY_POSITION,
        ANY_POSITION,
        EXIT_POSITION,
        ENTRY,
        ANY,
        TRANSITIONS,
        { key = "states", type = "items", of = "node", keeps_empty = true },
    },
    state = {
        ID,
        NAME,
        POSITION,
        MOTION,
        flag("loop"),
        number("speed", 1, -1000, 1000),
        float_parameter("speed_param"),
        float_parameter("motion_time"),
        {
            key = "cycle_offset",
            type = "number",
            default = 0,
            low = -1e6,
            high = 1e6,
            parameter = "float",
        },
        { key = "mirror", type = "boolean", default = false, parameter = "bool" },
        { key = "root_motion", type = "text" },
        flag("write_defaults", true),
        flag("foot_ik", false),
        number("blend", nil, 0),
        choice("interrupt", POLICIES, "destination"),
        TAGS,
        TRANSITIONS,
    },
    link = {
        ID,
        { key = "name", type = "text" },
        { key = "to", type = "text" },
        flag("exit", false),
        { key = "when", type = "conditions" },
        number("exit_time", nil, 0),
        number("duration", 0, 0),
        choice("unit", schemas.settings.link.unit, "seconds"),
        number("offset", 0, 0, 1),
        choice("interrupt", POLICIES, "any_only"),
        flag("ordered", true),
        flag("reenter", false),
        flag("while_busy", false),
        flag("solo", false),
        flag("mute", false),
    },
    tree = {
        choice("kind", { "1d", "2d", "direct" }),
        float_parameter("x"),
        float_parameter("y"),
        { key = "children", type = "items", of = "child", keeps_empty = true },
    },
    child = {
        number("x", nil, -FARTHEST_CHILD, FARTHEST_CHILD),
        number("y", nil, -FARTHEST_CHILD, FARTHEST_CHILD),
        float_parameter("parameter"),
        MOTION,
    },
}

-- The same, by kind and then by key.
---@type table<string, table<string, ControllerKey>>
keys.by_name = {}

for kind, list in next, keys.lists do
    keys.by_name[kind] = {}
    for _, entry in ipairs(list) do
        keys.by_name[kind][entry.key] = entry
    end
end

---@param of string The `of` of a list's key.
---@param item table One of its items.
---@return string
function keys.kind_in(of, item)
    return of == "node" and (item.states and "group" or "state") or of
end

-- Whether the value says no more than leaving the key out.
---@param entry ControllerKey
---@param value any
---@return boolean
function keys.is_default(entry, value)
    if type(value) == "table" then
        return next(value) == nil and not entry.keeps_empty
    elseif entry.type == "initial" then
        return not value or value == 0
    end
    return value == nil or value == entry.default
end

return keys
