-- Writes the tape out for `windup replay`: on request, and all along for --record.
local header = require("runtime")("replay.header")
local memory = require("studio.memory")
local notices = require("studio.notices")
local reel = require("studio.time.reel")
local disk = require("runtime")("runtime.disk")
local system = require("studio.system")
local theme = require("studio.theme")
local transcript = require("runtime")("replay.transcript")

local record = {}

---@class Record
---@field bookmark Bookmark? How much of the tape is in the file.
---@field failure string? Nothing is written after one, so that what was written has no gap.
local state = memory.of("record", {})

---@type Setup, string?
local setup, record_path

-- It wraps around, as the recording's signed seed does.
---@param digits string
---@return integer
local function read_seed(digits)
    local seed = 0
    for digit in digits:gmatch("%d") do
        seed = seed * 10 + tonumber(digit)
    end
    return seed
end

---@param request Request
---@return Setup, string? record_path
local function read_request(request)
    local flags, roots, options = {}, {}, request.options
    for index = 1, #options, 2 do
        flags[options[index]] = options[index + 1]
        roots[#roots + 1] = options[index] == "root" and options[index + 1] or nil
    end
    local read = {
        command = "play",
        seed = read_seed(flags.seed or "0"),
        script = request.script,
        game = flags.game,
        arguments = request.more_art,
        roots = roots,
        mods = request.mods,
        options = options,
    }
    return read, flags.record
end

---@param path string
---@param text string
---@param mode "new"|"replace"|"append"
---@return string? failure
local function write(path, text, mode)
    local ok, cause = system.write_file(path, text, mode)
    return not ok and ("cannot write '%s': %s"):format(path, cause) or nil
end

---@param bookmark Bookmark
---@param succeeded boolean
---@return string
local function ending(bookmark, succeeded)
    local deck = reel.deck
    local last = deck:is_at_end() and not deck.is_spoilt and deck.testify() or nil
    return transcript.finish(reel.tape, bookmark, last, succeeded)
end

---@param text string
local function append(text)
    if text ~= "" and not state.failure then
        state.failure = write(record_path --[[@as string]], text, "append")
    end
end

---@param path string
local function start_over(path)
    state.bookmark = transcript.start(reel.tape)
    state.failure = write(path, header.write(setup, path, reel.folder), "replace")
end

-- Raises if the file of --record cannot be written.
---@param request Request
function record.start(request)
    setup, record_path = read_request(request)
    reel.deck.is_thorough = record_path ~= nil
    if record_path and reel.is_first then
        start_over(record_path)
        if state.failure then
            error(state.failure, 0)
        end
    end
end

function record.keep_up()
    if not record_path or state.failure then
        return
    elseif state.bookmark.revision ~= reel.tape.revision then
        start_over(record_path)
    end
    append(transcript.continue(reel.tape, state.bookmark))
    if state.failure then
        notices.error(state.failure)
    end
end

-- Raises if any of the file of --record could not be written.
---@param succeeded boolean
function record.finish(succeeded)
    if not record_path then
        return
    elseif reel.tape.revision > 0 and not state.failure then
        start_over(record_path) -- digests may have been taken again since they were written
    end
    append(ending(state.bookmark, succeeded))
    if state.failure then
        error(state.failure, 0)
    end
end

---@return string
local function unused_name()
    local number = 1
    while disk.stamp(("run-%d.rec"):format(number)) do
        number = number + 1
    end
    return ("run-%d.rec"):format(number)
end

-- To a new file in the working folder.
function record.save()
    local name = unused_name()
    local text = header.write(setup, name, reel.folder) .. ending(transcript.start(reel.tape), true)
    local failure = write(name, text, "new")
    if failure then
        notices.say("The run was not saved", failure, theme.red)
    else
        local where = "It is in %s. To repeat it: windup replay %s"
        notices.say("Saved the run as " .. name, where:format(reel.folder, name))
    end
end

return record
