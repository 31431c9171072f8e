-- The manual's pictures; see tools/make-pictures.
local designer, files, user = require("designer"), require("files"), require("user")

local function hero_is(state, frame)
    user.wait_in_world(state, function()
        local sg = require("studio.selection").entity().sg
        return sg.currentstate.name == state and sg:GetTimeInState() >= frame * FRAMES
    end)
end

local function take(name)
    user.point { x = 0, y = 0 }
    user.wait(2)
    user.save_picture(files.path(name))
end

user.play({ "play" }, function()
    user.click("inspector/tabs/Why not?")
    user.hold("D", true)
    user.wait_in_world("the brute's wind-up", function()
        local hero = require("studio.selection").entity()
        return hero:GetPosition().x > 0.2
    end)
    user.hold("D", false)
    user.hold("Space", true)
    hero_is("backhand", 1)
    user.key("P")
    take("studio.png")
end)

user.play({ "play" }, function()
    user.resize(1440, 860)
    user.choose("entity", "chest #4")
    user.click("graph/edit")
    user.click(designer.label(designer.item("shut/locked").transitions[2]))
    user.wait(20)
    take("editor.png")
end)
