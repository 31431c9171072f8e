-- Says how long work is going, on standard error: once a second, and not in the first.
local system = require("studio.system")

local progress = {}

local SECONDS = 1

local next_time = system.now() + SECONDS

---@param doing string
---@param done integer
---@param total integer?
function progress.report(doing, done, total)
    if system.now() >= next_time then
        next_time = system.now() + SECONDS
        system.log(("windup: %s %d%s"):format(doing, done, total and " of " .. total or ""))
    end
end

return progress
