-- Busy states with no way out.
local bodies = require("tools.common.bodies")
local findings = require("tools.check.findings")
local nodes = require("tools.check.nodes")
local project = require("tools.check.project")
local subject = require("tools.common.subject")
local validate = require("runtime.validate")

-- What ends a state, ends its entity, or hands the matter to code that is not in sight.
local WAYS_OUT = {
    GoToState = true,
    Request = true,
    Play = true,
    CrossFade = true,
    SetStateGraph = true,
    ClearStateGraph = true,
    Remove = true,
    RemoveFromScene = true,
    ErodeAway = true,
    persists = true,
    Kill = true,
    PushEvent = true,
    PushEventImmediate = true,
    PushBufferedAction = true,
}

-- States that are meant to last until something outside ends them.
local WAITING_TAGS = { "dead", "sleeping", "frozen", "thawing" }
local WAITING_NAMES = { "death", "dead", "corpse", "die" }

-- Too many states have these for a test of one to be about any of them.
local COMMON_TAGS = { busy = true, attack = true, hit = true, canrotate = true, nointerrupt = true }

-- What a call on these parts of an entity cannot do is end a state.
local INERT_PARTS = {
    ["inst.sg"] = true,
    ["inst.AnimState"] = true,
    ["inst.Light"] = true,
    ["inst.Physics"] = true,
    ["inst.SoundEmitter"] = true,
    ["inst.Transform"] = true,
    ["inst.components.combat"] = true,
    ["inst.components.locomotor"] = true,
}

-- The graph's handlers for these fire in any state. Its others answer to the world outside.
local OWN_EVENTS = { "animover", "animqueueover" }

---@param state PlanNode
---@return boolean
local function is_meant_to_last(state)
    for _, tag in ipairs(WAITING_TAGS) do
        if nodes.has_tag(state, tag) then
            return true
        end
    end
    for _, name in ipairs(WAITING_NAMES) do
        if ("_" .. state.name):lower():find("_" .. name, 1, true) then
            return true
        end
    end
    return false
end

-- Any other function of the entity may do anything.
---@param fn function
---@return boolean
local function delegates(fn)
    for _, body in ipairs(bodies.of(fn)) do
        local code = body.source
        for at = body.first, body.last do
            if code.words[at] == "(" and code:is_field(at - 1) then
                local receiver = code:receiver(at - 1)
                if receiver:find("^inst") and not INERT_PARTS[receiver] then
                    return true
                end
            end
        end
    end
    return false
end

---@param fn function
---@return boolean
local function may_leave(fn)
    return nodes.word_in(fn, WAYS_OUT) ~= nil or delegates(fn)
end

---@param state PlanNode
---@return boolean
local function has_scripted_exit(state)
    local may_time_out = nodes.uses(state, { SetTimeout = true, timeout = true })
    for _, holder in ipairs(nodes.lineage(state)) do
        for _, fn in ipairs(holder.parent and nodes.callbacks(holder) or {}) do
            local is_idle = fn == holder.object.onexit
                or fn == holder.object.ontimeout and not may_time_out
            if not is_idle and may_leave(fn) then
                return true
            end
        end
    end
    for _, name in ipairs(OWN_EVENTS) do
        if nodes.word_in((state.root.object.events[name] or {}).fn, WAYS_OUT) then
            return true
        end
    end
    return false
end

---@param link Transition
---@return boolean
local function respects_busy(link)
    for _, condition in ipairs(subject.conditions(link)) do
        if condition:find("^%s*not%s+#busy%s*$") then
            return true
        end
    end
    return false
end

---@param state PlanNode
---@return boolean
local function has_open_link(state)
    for _, link in ipairs(validate.items(state.object.transitions)) do
        local is_finish = link.exit_time and not subject.conditions(link)[1]
        if not link.mute and (link.while_busy or is_finish) then
            return true
        end
    end
    for _, holder in ipairs(nodes.lineage(state)) do
        for _, link in ipairs(validate.items(holder.object.any)) do
            if
                not (
                    link.mute
                    or respects_busy(link)
                    or link.to == state.name
                    or link.to == state.path
                )
            then
                return true
            end
        end
    end
    return false
end

-- Whether a handler of the graph looks for this state, by its name or by a tag of its own.
---@param plan Plan
---@param state PlanNode
---@return boolean
local function is_awaited(plan, state)
    local marks = { [state.name] = true }
    for tag in next, state.object.tags do
        marks[tag] = not COMMON_TAGS[tag]
    end
    for _, fn in ipairs(nodes.callbacks(plan.roots[1])) do
        for _, body in ipairs(bodies.of(fn)) do
            local code = body.source
            for at = body.first, body.last do
                local is_test = code.words[at - 1] == "==" or code.words[at - 2] == "HasStateTag"
                if is_test and marks[code.strings[at]] then
                    return true
                end
            end
        end
    end
    return false
end

-- A script that puts an entity in a state, or watches for it, can also take it out.
---@param state PlanNode
---@param file string
---@return boolean
local function is_run_from_outside(state, file)
    for tag in next, state.object.tags do
        if not COMMON_TAGS[tag] and project.tests_tag(tag) then
            return true
        end
    end
    return nodes.uses(state, { Remove = true }) or project.manages(state, file)
end

---@param plan Plan
---@param file string The graph's.
return function(plan, file)
    for _, state in ipairs(subject.states(plan)) do
        local is_suspect = nodes.has_tag(state, "busy")
            and not (is_meant_to_last(state) or has_open_link(state) or has_scripted_exit(state))
            and nodes.stays_busy(state)
        if is_suspect and not (is_awaited(plan, state) or is_run_from_outside(state, file)) then
            local message = "state '%s' is busy with no way out: no handler, timeout, "
                .. "timeline entry or link of its own ends it"
            findings.warn("stuck", state.object.defline, message, subject.title(state))
        end
    end
end
