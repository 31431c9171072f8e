-- The arena, as `windup play` shows it.
local Fight = require("content/arena/fight")
local demo = require("content/arena/demo")

local fight = Fight()

-- Looked up on each call, so that a save to hud.lua shows at once.
---@param name string
---@return function
local function from_hud(name)
    return function(argument)
        return require("content/arena/hud")[name](argument, fight)
    end
end

Scene {
    title = "The arena",
    backdrop = "art/backdrop.png",
    shadow = "art/shadow.png",
    sounds = "sounds",
    keys = {
        { "W", "A", "S", "D", label = "walk" },
        { "Shift", label = "run" },
        { "Space", label = "attack" },
        { "Q", label = "dodge" },
        { "F", label = "block" },
        { "V", label = "wave" },
        { "E", label = "eat" },
        { "C", label = "chop" },
        { "R", label = "restart" },
    },
    hint = "Edit SGbrute.lua as you play.",
    mods = { "../mods/heavy_swing", "../mods/aftershock" },
    onkey = function(key, down)
        fight:OnKey(key, down)
    end,
    shake = from_hud("shake"),
    underlay = from_hud("underlay"),
    overlay = from_hud("overlay"),
    demo = function(director)
        demo(director, fight)
    end,
}
