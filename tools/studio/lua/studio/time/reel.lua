-- The run's tape, and the deck that takes this world along it.
local Deck = require("runtime")("replay.deck")
local core = require("runtime")("core")
local memory = require("studio.memory")
local notices = require("studio.notices")
local tapes = require("runtime")("replay.tape")

---@class Reel
---@field tape Tape
---@field deck Deck
---@field folder string The working folder.
---@field is_first boolean Whether this is the run's first world.
local reel = {}

-- studio.c calls it before the world reads a script.
function reel.start()
    local folder = core.working_folder() or error("cannot find the working folder", 0)
    reel.is_first, reel.folder = memory.all.tape == nil, folder
    reel.tape = memory.of("tape", tapes.new())
    reel.deck = Deck.start(reel.tape, folder)
    reel.deck.is_silent = not reel.is_first
end

-- Calls a function that repeats a part of the run, and keeps its problems from being told again.
---@param fn function
---@param ... any
---@return any
function reel.replaying(fn, ...)
    notices.is_muted = true
    local ok, result = pcall(fn, ...)
    notices.collect_diagnostics()
    notices.is_muted = false
    if not ok then
        error(result, 0)
    end
    return result
end

return reel
