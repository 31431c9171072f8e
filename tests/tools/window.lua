-- The arena in the real window, played through SDL's event queue; see window_driver.c. The script
-- is a coroutine that runs between frames, and waits for outcomes rather than for times.
-- luacheck: read globals user
require("windup/test")

local GRAPH = user.scratch .. "/stategraphs/SGbrute.lua"
local ORIGINAL = user.read(user.project .. "/stategraphs/SGbrute.lua")
local MOST_FRAMES = 1500

local view
local overflow -- a text that was drawn past an edge
local texts, last_texts = {}, ""

local function wait_for(what, condition)
    for _ = 1, MOST_FRAMES do
        if condition() then
            return
        end
        coroutine.yield()
    end
    error(("gave up waiting for %s; the window says: %s"):format(what, last_texts), 0)
end

local function shows(text)
    return last_texts:find(text, 1, true) ~= nil
end

local function wait_for_text(text)
    wait_for(text, function()
        return shows(text)
    end)
end

local function find(name)
    for _, inst in ipairs(windup.entities()) do
        if inst.name == name then
            return inst
        end
    end
end

local function tap(key)
    user.key(key, true)
    user.key(key, false)
end

local function restart()
    local old = find("hero")
    tap("R")
    wait_for("a restart", function()
        return not old:IsValid()
    end)
    return find("hero"), find("brute")
end

local function frame_of_next_blow()
    local hero, brute = restart()
    local frame
    hero.Transform:SetPosition(1.9, 0, 0)
    brute.components.combat:SetTarget(hero)
    hero:ListenForEvent("attacked", function()
        frame = math.floor(brute.sg:GetTimeInState() / FRAMES + 0.5)
    end)
    wait_for("a blow", function()
        return frame
    end)
    return frame
end

local function shows_keys_and_states()
    wait_for_text(
        "Shift run Space attack Q dodge F block V wave E eat C chop R restart Escape quit"
    )
    expect.equal(last_texts:find("free/ idle frame %d+ canrotate idle") ~= nil, true)
    expect.equal(user.count_pixels(view.theme.paper) > 1000, true)
end

local function follows_a_resize()
    user.resize(640, 400)
    wait_for("the new size", function()
        return view.width == 800 and view.height == 500
    end)
    overflow = nil
    coroutine.yield()
    expect.equal(shows("Escape quit"), true)
    expect.equal(overflow, nil)
end

local function keys_drive_the_hero()
    local hero = restart()
    local start = hero:GetPosition()
    user.key("Left", true)
    wait_for("a walk", function()
        return hero:GetPosition().x < start.x - 0.5
    end)
    user.key("Right Shift", true)
    wait_for("a run", function()
        return hero.Animator:Get("speed") > 3
    end)
    user.key("Right Shift", false)
    user.key("Left", false)
    tap("V")
    wait_for_text("upper: wave")
    tap("Space")
    wait_for_text("% from")
    wait_for_text("combat/ slash")
    wait_for("the swing to end", function()
        return not hero.sg:HasStateTag("busy")
    end)
    tap("E")
    wait_for_text("eat frame")
    tap("C")
    wait_for_text("chop refused: busy")
end

local function draws_between_ticks()
    local hero = restart()
    user.key("A", true)
    wait_for("a place between two ticks", function()
        local behind = view:Position(hero) - hero:GetPosition().x
        return behind > 0 and math.abs(behind - (1 - view.fraction) * 0.1) < 1e-6
    end)
    user.key("A", false)
end

local function a_save_moves_the_blow()
    expect.equal(frame_of_next_blow(), 13)
    user.save(GRAPH, (ORIGINAL:gsub("FrameEvent%(13, function", "FrameEvent(5, function")))
    wait_for_text("Reloaded stategraphs/SGbrute")
    expect.equal(frame_of_next_blow(), 5)
end

local function a_syntax_error_shows_until_it_is_mended()
    user.save(GRAPH, "\n\nlocal = 1\n" .. ORIGINAL)
    wait_for_text("SGbrute.lua:3:")
    expect.equal(frame_of_next_blow(), 5)
    expect.equal(shows("SGbrute.lua:3:"), true)
    user.save(GRAPH, ORIGINAL)
    wait_for("the error to clear", function()
        return not shows("SGbrute.lua:3:")
    end)
    expect.equal(frame_of_next_blow(), 13)
end

local function an_error_in_a_state_shows_and_play_goes_on()
    user.save(GRAPH, (ORIGINAL:gsub("combat:DoAttack%(%)", "combat:Clobber()")))
    wait_for_text("Reloaded stategraphs/SGbrute")
    find("brute").sg:GoToState("attack")
    wait_for_text("Clobber")
    user.save(GRAPH, ORIGINAL)
    wait_for("the error to clear", function()
        return not shows("Clobber")
    end)
    expect.equal(frame_of_next_blow(), 13)
end

local script = coroutine.create(function()
    shows_keys_and_states()
    follows_a_resize()
    keys_drive_the_hero()
    draws_between_ticks()
    a_save_moves_the_blow()
    a_syntax_error_shows_until_it_is_mended()
    an_error_in_a_state_shows_and_play_goes_on()
    user.pass()
end)

local function note_texts(draw)
    local draw_text = draw.text
    draw.text = function(text, x, y, style)
        local width = draw_text(text, x, y, style)
        local left = x - width * (style.align or 0)
        if left < 0 or left + width > view.width or y + style.size / 2 > view.height then
            overflow = text
        end
        table.insert(texts, text)
        return width
    end
end

local function before_frame(next_view)
    if not view then
        note_texts(next_view.draw)
    end
    view, last_texts, texts = next_view, table.concat(texts, " "), {}
    local ok, message = coroutine.resume(script)
    if not ok then
        print("FAIL " .. message)
    end
    if coroutine.status(script) == "dead" then
        tap("Escape")
    end
end

user.save(GRAPH, ORIGINAL)

local hud = require("content/arena/hud")
local underlay = hud.underlay
hud.underlay = function(next_view, fight)
    before_frame(next_view)
    underlay(next_view, fight)
end
