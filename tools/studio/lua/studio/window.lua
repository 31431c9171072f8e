-- Plays a scene in the window until it is closed. Nothing that a script does wrong ends the loop.
local Pacer = require("studio.pacer")
local View = require("studio.view")
local canvas = require("studio.canvas")
local draw = require("studio.draw")
local keybar = require("studio.keybar")
local modbar = require("studio.modbar")
local notices = require("studio.notices")
local replay = require("replay")
local stage = require("studio.stage")
local system = require("studio.system")

local window = {}

-- In a larger window the interface grows with the stage; in a smaller, it shrinks only this far.
local WIDTH, HEIGHT = 1280, 720
local SMALLEST_SCALE = 0.8

local RELOAD_SECONDS = 0.02

-- Waking a little early never makes a frame miss a display that present() does wait for.
local SLEEP_MARGIN = 0.001

---@type table<string, boolean>
local held = {}

---@param scene Scene
---@return boolean carry_on
local function handle_events(scene)
    for kind, key, down in system.next_event do
        if kind == "quit" or (key == "Escape" and down) then
            return false
        end
        key = key:match("^Left (.+)") or key:match("^Right (.+)") or key -- either Shift is "Shift"
        held[key] = down
        if not modbar.on_key(key, down) then
            notices.guard(replay.key, scene, key, down)
        end
    end
    return true
end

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
---@param fraction number
local function draw_frame(scene, fraction)
    local across, down, density = system.window_size()
    local scale = math.max(math.min(across / WIDTH, down / HEIGHT), SMALLEST_SCALE * density)
    canvas.begin(across, down)
    local width, height = draw.region(0, 0, across, down, scale)
    local bar_height, extra_height = 0.0, 0.0
    notices.guard(function()
        bar_height, extra_height = keybar.measure(scene, width)
    end)
    local camera = stage.camera(width, height - extra_height)
    local view =
        { scene = scene, width = width, height = height, camera = camera, fraction = fraction }
    notices.guard(stage.draw, view, notices.guard)
    notices.guard(keybar.draw, scene, width, height, held)
    modbar.draw(height - bar_height)
    notices.draw(width, height - bar_height)
    system.present()
end

---@param scene Scene
function window.play(scene)
    system.open_window(scene.title .. " - Windup", WIDTH, HEIGHT)
    play_sounds(scene)
    local pacer, next_reload = Pacer.new(system.now()), 0.0
    while handle_events(scene) do
        local started = system.now()
        if started >= next_reload then
            next_reload = started + RELOAD_SECONDS
            notices.guard(reload_changed)
        end
        local ticks, fraction = pacer:Advance(started)
        for _ = 1, ticks do
            notices.guard(tick)
        end
        notices.collect_diagnostics()
        assert(replay.aside(draw_frame, scene, fraction))
        system.sleep(started + 1 / system.refresh_rate() - SLEEP_MARGIN - system.now())
    end
end

return window
