-- The order of a tick.
local actions = require("entity.actions")
local core = require("core")
local diagnostics = require("runtime.diagnostics")
local events = require("stategraph.events")
local hooks = require("runtime.hooks")
local rosters = require("entity.rosters")
local tasks = require("entity.tasks")
local validate = require("runtime.validate")

local tick = {}

tick.SECONDS = 1 / 30

function hooks.run_tick()
    tasks.run(core.begin_tick())
    rosters.components:update(tick.SECONDS)
    core.run_phase("playback")
    core.run_phase("update")
    events.dispatch_pending()
    actions.retry_waiting()
    core.run_phase("links")
    rosters.brains:update(tick.SECONDS)
end

---@param what string
function tick.require_between(what)
    if core.callback_depth() > 0 then
        diagnostics.raise(
            "%s cannot be called from a callback, or from a file that is loading",
            what
        )
    end
end

---@param count integer? 1 by default.
function tick.step(count)
    count = count or 1
    validate.finite(count, "windup.step: the number of ticks")
    if count < 0 or count % 1 ~= 0 then
        diagnostics.raise("windup.step: the number of ticks must be whole, and not %s", count)
    end
    tick.require_between("windup.step")
    for _ = 1, count do
        hooks.run_tick()
    end
end

return tick
