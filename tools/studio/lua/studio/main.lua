-- What studio.c calls: `prepare` before it runs the scene's file, and `play` after.
local demo = require("studio.demo")
local draw = require("studio.draw")
local replay = require("replay")
local scenes = require("studio.scene")
local window = require("studio.window")

local main = {}

---@type Scene
local scene

---@param path string The scene's file.
---@param _picture string?
---@param font string?
function main.prepare(path, _picture, font)
    draw.use_font(font)
    scene = scenes.expect(path)
end

---@param _path string
---@param picture string? Where to write the demo, instead of opening the window.
function main.play(_path, picture)
    if replay.command() == "play" then
        replay.drive(scene)
    elseif replay.command() == "demo" then
        demo.rehearse(scene)
    elseif picture then
        demo.play(scene, picture)
    else
        window.play(scene)
    end
end

return main
