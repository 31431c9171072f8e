-- `windup play ART` in the real window; see window_driver.c. The script is a coroutine that a task
-- resumes on each tick, and waits for outcomes rather than for times.
-- luacheck: read globals user
local RED, BLUE = 0x7e2121ff, 0x21217eff
local MOST_TICKS = 900

local function read(name)
    return user.read(user.project .. "/tests/tools/art/" .. name)
end

local function save(name, text)
    user.save(user.scratch .. "/" .. name, text)
end

local function wait_for(what, condition)
    for _ = 1, MOST_TICKS do
        if condition() then
            return
        end
        coroutine.yield()
    end
    error("gave up waiting for " .. what, 0)
end

local function wait_for_colour(colour, what)
    wait_for(what, function()
        return user.count_pixels(colour) > 50000
    end)
end

local function tap(key)
    user.key(key, true)
    user.key(key, false)
end

local function shown_entity()
    for _, inst in ipairs(windup.entities()) do
        if inst.sg then
            return inst
        end
    end
end

local function changes_clip_with_a_fade(inst)
    wait_for_colour(RED, "the art, framed")
    tap("Down")
    wait_for("a cross-fade", function()
        return inst.AnimState:IsCurrentAnimation("fly")
            and inst.Animator:GetCurrentState().next_path
    end)
    tap("Right")
    tap("Right")
    wait_for_colour(BLUE, "the view from behind")
end

local function pauses_and_steps(anim)
    tap("Space")
    local frame, still_for = nil, 0
    wait_for("a pause", function()
        local now = anim:GetCurrentAnimationFrame()
        frame, still_for = now, now == frame and still_for + 1 or 0
        return still_for == 10
    end)
    tap(".")
    wait_for("the next frame", function()
        return anim:GetCurrentAnimationFrame() == (frame + 1) % 15
    end)
end

local function follows_saves(anim)
    save("blue.ppm", read("red.ppm"))
    wait_for_colour(RED, "the saved image")
    save("art.scml", (read("flag.scml"):gsub('length="500"', 'length="2000"')))
    wait_for("the saved project", function()
        return anim:GetCurrentAnimationNumFrames() == 60 and anim:IsCurrentAnimation("fly")
    end)
end

local script = coroutine.create(function()
    local inst = shown_entity()
    changes_clip_with_a_fade(inst)
    pauses_and_steps(inst.AnimState)
    follows_saves(inst.AnimState)
    user.pass()
end)

save("art.scml", read("flag.scml"))
save("red.ppm", read("red.ppm"))
save("blue.ppm", read("blue.ppm"))

CreateEntity():DoPeriodicTask(FRAMES, function()
    if coroutine.status(script) == "dead" then
        return tap("Escape")
    end
    local ok, message = coroutine.resume(script)
    if not ok then
        print("FAIL " .. message)
    end
end)
