-- A tape as the text of a recording, a piece at a time.
local format = require("replay.format")

local transcript = {}

-- How much of a tape has been written. It is plain data, like the tape.
---@class Bookmark
---@field revision integer The tape's.
---@field sources integer
---@field inputs integer
---@field ticks integer
---@field is_kept table<string, boolean> The files whose first text has been written.

---@param tape Tape
---@return Bookmark
function transcript.start(tape)
    return { revision = tape.revision, sources = 0, inputs = 0, ticks = 0, is_kept = {} }
end

-- The disk no longer has the text that the run began with, so the recording keeps it.
---@param tape Tape
---@param bookmark Bookmark
---@param name string
---@return string
local function original(tape, bookmark, name)
    if bookmark.is_kept[name] or not tape.first[name] then
        return ""
    end
    bookmark.is_kept[name] = true
    return format.write { kind = "original", path = name, text = tape.first[name] }
end

---@param tape Tape
---@param tick integer
---@return string
local function tick_line(tape, tick)
    local digests = tape.digests[tick] and ("%016x"):format(tape.digests[tick])
    return format.write {
        kind = "tick",
        tick = tick,
        events = digests and digests:sub(1, 8) or format.UNTAKEN,
        entities = digests and digests:sub(9) or format.UNTAKEN,
    }
end

-- What lies past the bookmark, which moves to the end.
---@param tape Tape
---@param bookmark Bookmark
---@return string
function transcript.continue(tape, bookmark)
    local lines = {}
    local function write_ticks(last)
        for tick = bookmark.ticks + 1, last do
            lines[#lines + 1], bookmark.ticks = tick_line(tape, tick), tick
        end
    end
    for index = bookmark.sources + 1, #tape.sources do
        local name = tape.sources[index]
        local digest = format.digest(tape.first[name] --[[@as string]])
        lines[#lines + 1] = format.write { kind = "source", path = name, digest = digest }
    end
    for index = bookmark.inputs + 1, #tape.inputs do
        local entry = tape.inputs[index]
        write_ticks(entry.tick)
        lines[#lines + 1] = format.is_edit(entry) and original(tape, bookmark, entry.path) or nil
        lines[#lines + 1] = format.write(entry)
    end
    write_ticks(tape.ticks)
    bookmark.sources, bookmark.inputs = #tape.sources, #tape.inputs
    return table.concat(lines)
end

-- The rest, with the end. A save that the run never took up must not reach its replay either.
---@param tape Tape
---@param bookmark Bookmark
---@param last Testimony? What followed the last tick, if that is known.
---@param succeeded boolean
---@return string
function transcript.finish(tape, bookmark, last, succeeded)
    local lines = { transcript.continue(tape, bookmark) }
    for _, name in ipairs(tape.sources) do
        if tape.disk[name] ~= tape.first[name] then
            lines[#lines + 1] = original(tape, bookmark, name)
        end
    end
    lines[#lines + 1] = format.write {
        kind = "end",
        tick = tape.ticks,
        events = last and last.events or format.UNTAKEN,
        entities = last and last.entities or format.UNTAKEN,
        outcome = succeeded and "ok" or "failed",
    }
    return table.concat(lines)
end

return transcript
