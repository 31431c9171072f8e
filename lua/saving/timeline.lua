-- A layer's place in its state's timeline, and finding that again after a patch.
local core = require("core")
local frames = require("runtime.frames")

local timeline = {}

---@class SavedTimeline
---@field fired table<string, boolean[]> By label: whether each entry that has it had fired.
---@field has_begun boolean Whether any had.
---@field next_frame number Of the first that had not.

-- What an entry is known by. All that have no name share one label.
---@param entry TimeEvent
---@return string
local function label_of(entry)
    if entry.window then
        return (entry.closes and "closes " or "opens ") .. tostring(entry.window.name)
    end
    return tostring(entry.name or entry.sound or "")
end

---@param writer SaveWriter
---@param sg StateGraphInstance
function timeline.write(writer, sg)
    local entries, passed = core.running(sg) or core.current(sg) or {}, core.entries_passed(sg)
    for index, entry in ipairs(entries) do
        writer:put(true)
        writer:put(label_of(entry))
        writer:put(index <= passed)
    end
    writer:put(false)
    writer:put(entries[passed + 1] and frames.of(entries[passed + 1].time) or math.huge)
end

---@param reader SaveReader
---@return SavedTimeline
function timeline.read(reader)
    local fired, has_begun = {}, false
    while reader:has_more() do
        local label, has_fired = reader:take("string"), reader:take("boolean")
        fired[label], has_begun = fired[label] or {}, has_begun or has_fired
        table.insert(fired[label], has_fired)
    end
    return { fired = fired, has_begun = has_begun, next_frame = reader:take("number") }
end

-- Entries that share a label go by their order, as long as there are as many as before.
---@param state PlanNode
---@param saved SavedTimeline
---@return table<integer, boolean> has_fired For those of the state's entries that the save knows.
local function recognise(state, saved)
    local places, has_fired = {}, {}
    for index, entry in ipairs(state) do
        local label = label_of(entry)
        places[label] = places[label] or {}
        table.insert(places[label], index)
    end
    for label, fired in next, saved.fired do
        for nth, index in ipairs(#(places[label] or {}) == #fired and places[label] or {}) do
            has_fired[index] = fired[nth]
        end
    end
    return has_fired
end

---@param sg StateGraphInstance
---@param saved SavedTimeline
---@return number frame The entries up to it have had their turn.
local function frame_reached(sg, saved)
    local age = frames.of(core.StateGraphInstance.GetTimeInState(sg))
    if not saved.has_begun and age < frames.TOLERANCE then
        return -math.huge
    end
    return math.min(age + frames.TOLERANCE, saved.next_frame - frames.TOLERANCE)
end

-- Goes on from the first entry that is still to come, but never from before one that has fired.
---@param sg StateGraphInstance
---@param state PlanNode
---@param saved SavedTimeline
function timeline.restore(sg, state, saved)
    local has_fired, reached, passed = recognise(state, saved), frame_reached(sg, saved), 0
    for index, entry in ipairs(state) do
        local is_behind = has_fired[index] == nil and frames.of(entry.time) <= reached
        if has_fired[index] or is_behind and passed == index - 1 then
            passed = index
        end
    end
    core.entries_passed(sg, passed)
end

return timeline
