-- What studio.c calls.
local demo = require("studio.demo")
local draw = require("studio.draw")
local options = require("studio.options")
local project = require("studio.project")
local render = require("studio.render")
local replay = require("replay")
local run = require("studio.run")
local window = require("studio.window")

---@param scene Scene
---@param picture string? Where to write the demo, instead of opening the window.
local function play(scene, picture)
    if replay.command() == "play" then
        replay.drive(scene)
    elseif replay.command() == "demo" then
        demo.rehearse(scene)
    elseif picture then
        demo.play(scene, picture)
    else
        run.start(scene)
        window.play(scene)
    end
end

---@param request Request
return function(request)
    draw.use_font(request.font)
    local chosen = options.read(request.options)
    if request.is_sheet then
        return render(request, chosen)
    end
    play(project.open(request, chosen), request.picture)
end
