-- Rings the bell in the real window: with its mod on and off, and around saves of its graph.
-- luacheck: read globals user
local GRAPH = "stategraphs/SGbell.lua"
local MOST_FRAMES = 1500

local texts, heard = "", {}

local function wait_for(what, condition)
    for _ = 1, MOST_FRAMES do
        if condition() then
            return
        end
        math.random() -- which must not disturb the run
        coroutine.yield()
    end
    error(("gave up waiting for %s; the window says: %s"):format(what, texts), 0)
end

local function wait_for_text(text)
    texts = ""
    wait_for(text, function()
        return texts:find(text, 1, true)
    end)
end

local function tap(key)
    user.key(key, true)
    user.key(key, false)
end

local function ring(bell, expected)
    heard = {}
    tap("Space")
    wait_for("a ring", function()
        return heard[1] and bell.sg.currentstate.name == "idle"
    end)
    assert(table.concat(heard, " ") == expected, table.concat(heard, " "))
end

local function play(bell)
    local original = user.read(GRAPH)
    wait_for_text("1  Echo: on")
    ring(bell, "struck echo")
    tap("1")
    wait_for_text("1  Echo: off")
    ring(bell, "struck")
    user.save(GRAPH, "math.random()\nerror('cracked')\n" .. original)
    wait_for_text("cracked")
    ring(bell, "struck")
    user.save(GRAPH, (original:gsub('"struck"', '"tolled"')))
    wait_for_text("Reloaded")
    ring(bell, "tolled")
    user.save("echo/modmain.lua", "error('hoarse')")
    tap("1")
    wait_for_text("hoarse")
    user.save(GRAPH, (original:gsub("FrameEvent%(3", "FrameEvent(5")))
    user.pass()
end

local function read_along(draw)
    local draw_text = draw.text
    function draw.text(text, ...)
        texts = texts:sub(-2000) .. text .. "\n"
        return draw_text(text, ...)
    end
end

return function(bell)
    for _, name in ipairs { "struck", "tolled", "echo" } do
        bell:ListenForEvent(name, function()
            heard[#heard + 1] = name
        end)
    end
    local script, is_reading = coroutine.create(play), false
    return function(view)
        if not is_reading then
            is_reading = true
            read_along(view.draw)
        end
        if coroutine.status(script) == "dead" then
            return tap("Escape")
        end
        assert(coroutine.resume(script, bell))
    end
end
