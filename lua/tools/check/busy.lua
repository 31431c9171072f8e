-- Busy states with no way out.
local edges = require("tools.common.edges")
local findings = require("tools.check.findings")
local nodes = require("tools.check.nodes")
local subject = require("tools.common.subject")
local validate = require("runtime.validate")

-- What ends a state, ends its entity, or hands the matter to code that is not in sight.
local WAYS_OUT = {
    GoToState = true,
    Request = true,
    Play = true,
    CrossFade = true,
    RemoveStateTag = true,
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

-- A method of the entity, or one of a component that is neither moving nor fighting, may do anything.
---@param fn function
---@return boolean
local function delegates(fn)
    for _, body in ipairs(edges.bodies(fn)) do
        local code = body.source
        for at = body.first, body.last do
            if code.words[at] == "(" and code:is_field(at - 1) then
                local receiver = code:receiver(at - 1)
                local component = receiver:match("%.components%.([%w_]+)")
                if
                    receiver == "inst"
                    or component and component ~= "locomotor" and component ~= "combat"
                then
                    return true
                end
            end
        end
    end
    return false
end

---@param state PlanNode
---@return boolean
local function has_scripted_exit(state)
    local may_time_out = nodes.uses(state, { SetTimeout = true, timeout = true })
    for _, holder in ipairs(nodes.lineage(state)) do
        for _, fn in ipairs(holder.parent and nodes.callbacks(holder) or {}) do
            local is_called = fn ~= holder.object.onexit
                and (may_time_out or fn ~= holder.object.ontimeout)
            if
                is_called
                and (
                    not edges.bodies(fn)[1] and fn == holder.object.onenter
                    or nodes.word_in(fn, WAYS_OUT)
                    or delegates(fn)
                )
            then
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
            if not (link.mute or respects_busy(link) or link.to == state.name) then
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
        marks[tag] = tag ~= "busy" and tag ~= "attack" and tag ~= "hit"
    end
    for _, fn in ipairs(nodes.callbacks(plan.roots[1])) do
        for _, body in ipairs(edges.bodies(fn)) do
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

---@param plan Plan
---@param is_own fun(file: string?): boolean
return function(plan, is_own)
    for _, state in ipairs(subject.states(plan)) do
        local is_suspect = nodes.has_tag(state, "busy")
            and is_own(tostring(state.object.defline):match("^(.*):"))
            and not (is_meant_to_last(state) or has_open_link(state) or has_scripted_exit(state))
        if is_suspect and nodes.stays_busy(state) and not is_awaited(plan, state) then
            local message = "state '%s' is busy with no way out: no handler, timeout, "
                .. "timeline entry or link of its own ends it"
            findings.warn("stuck", state.object.defline, message, subject.title(state))
        end
    end
end
