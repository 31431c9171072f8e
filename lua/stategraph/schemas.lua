-- The keys of each table that an author writes in a stategraph file.
local schemas = {}

local POLICIES =
    { "any_only", "source", "destination", "source_then_destination", "destination_then_source" }

local IK_PASS = "boolean|function"

-- What goes into the controller. It is checked when the graph is compiled, so that all of a
-- file's faults are reported together, and watched for edits afterwards.
---@type table<string, Schema>
schemas.settings = {
    state = {
        motion = "string|table|boolean",
        loop = "boolean",
        speed = "number",
        speed_param = "string",
        motion_time = "string",
        cycle_offset = "number|string",
        mirror = "boolean|string",
        root_motion = "string",
        write_defaults = "boolean",
        foot_ik = "boolean",
        blend = "number",
        interrupt = POLICIES,
    },
    group = { default = "string" },
    layer = {
        default = "string",
        weight = "number",
        mask = "table",
        blending = { "override", "additive" },
        reference = { "rest", "first_frame" },
        sync = "string",
        motions = "table",
        timing = "boolean",
        ik_pass = IK_PASS,
    },
    graph = { defaultstate = "string", blend = "number" },
    link = {
        name = "string",
        to = "string|table",
        when = "string|table",
        exit_time = "number",
        duration = "number",
        unit = { "seconds", "loops" },
        offset = "number",
        interrupt = POLICIES,
        ordered = "boolean",
        reenter = "boolean",
        while_busy = "boolean",
        solo = "boolean",
        mute = "boolean",
    },
    window = { name = "string", from = "number", to = "number", tags = "table", lifts = "table" },
    parameter = { name = "string", type = "string", initial = "any", lifetime = "number" },
}

-- A controller file may give its base layer any of a layer's settings.
for key, wanted in next, schemas.settings.layer do
    schemas.settings.graph[key] = key ~= "default" and wanted or nil
end

-- The lists of links that each kind of node may own.
schemas.queues = {
    state = { "transitions" },
    group = { "transitions", "entry", "any" },
    layer = { "entry", "any" },
    graph = { "entry", "any" },
}

-- The game's files write `onenter = wanted and fn`, so false counts as absent.
local CALLBACK = "function|false"

---@param kind string
---@param own Schema The keys that its constructor checks at once.
---@return Schema
local function with_settings(kind, own)
    for key in next, schemas.settings[kind] do
        own[key] = "any"
    end
    for _, queue in ipairs(schemas.queues[kind] or {}) do
        own[queue] = "table"
    end
    return own
end

schemas.State = with_settings("state", {
    name = "string",
    tags = "table",
    events = "table",
    timeline = "table",
    windows = "table",
    onenter = CALLBACK,
    onexit = CALLBACK,
    onupdate = CALLBACK,
    ontimeout = CALLBACK,
    server_states = "any",
    forward_server_states = "any",
    no_predict_fastforward = "any",
})

schemas.Group = with_settings("group", {
    name = "string",
    states = "table",
    tags = "table",
    events = "table",
    onenter = CALLBACK,
    onexit = CALLBACK,
})

schemas.Layer = with_settings("layer", { name = "string", states = "table", events = "table" })

schemas.Window = with_settings("window", { onopen = CALLBACK, onclose = CALLBACK })

schemas.Transition = with_settings("link", {})

schemas.options = {
    parameters = "table",
    entry = "table",
    any = "table",
    layers = "table",
    blend = "any",
    ik_pass = "any",
    onerror = "function",
    controller = "string",
}

return schemas
