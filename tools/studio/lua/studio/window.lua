-- Plays a scene in the window until it is closed. Nothing that a script does wrong ends the loop.
local Pacer = require("studio.pacer")
local View = require("studio.view")
local meter = require("studio.meter")
local notices = require("studio.notices")
local replay = require("replay")
local system = require("studio.system")
local workspace = require("studio.workspace")

local window = {}

local WIDTH, HEIGHT = 1440, 860
local RELOAD_SECONDS = 0.02

-- Waking a little early never makes a frame miss a display that present() does wait for.
local SLEEP_MARGIN = 0.001

-- A Spriter project names a sound by its file.
---@param scene Scene
---@param name string
---@return string?
local function sound_file(scene, name)
    if name:lower():find("%.wav$") and not name:find("..", 1, true) then
        return scene.folder .. name
    end
    return scene.sounds and ("%s%s/%s.wav"):format(scene.folder, scene.sounds, name)
end

---@param scene Scene
local function play_sounds(scene)
    windup.observe(function(kind, _, name, volume)
        local path = kind == "sound" and sound_file(scene, name)
        if path then
            local ok, message = system.play_sound(path, volume or 1)
            if not ok then
                notices.warn(("cannot play '%s': %s"):format(path, message))
            end
        end
    end)
end

local function reload_changed()
    local results, is_pending = windup.reload_changed()
    if is_pending then -- a slow frame would take longer than the save needs to settle
        system.sleep(RELOAD_SECONDS)
        results = windup.reload_changed()
    end
    for _, result in ipairs(results) do
        notices.reloaded(result)
    end
end

local function tick()
    View.remember_positions()
    windup.step(1)
end

---@param scene Scene
function window.play(scene)
    system.open_window(scene.title .. " - Windup", WIDTH, HEIGHT)
    workspace.start(scene)
    play_sounds(scene)
    local pacer, next_reload = Pacer.new(system.now()), 0.0
    while workspace.handle_events() do
        local started = system.now()
        if started >= next_reload then
            next_reload = started + RELOAD_SECONDS
            notices.guard(reload_changed)
        end
        local ticks, fraction = pacer:Advance(started)
        for _ = 1, ticks do
            meter.time("world", notices.guard, tick)
        end
        notices.collect_diagnostics()
        assert(replay.aside(workspace.draw, fraction))
        system.sleep(started + 1 / system.refresh_rate() - SLEEP_MARGIN - system.now())
    end
end

return window
