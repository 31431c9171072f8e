-- What studio.c calls.
local demo = require("studio.demo")
local draw = require("studio.draw")
local options = require("studio.options")
local play = require("studio.play")
local project = require("studio.project")
local render = require("studio.render")
local replay = require("replay")

---@param request Request
---@return table? memory What to carry into a new world, if the run is to go on in one.
return function(request)
    draw.use_font(request.font)
    local chosen = options.read(request.options)
    if request.is_sheet then
        render(request, chosen)
    elseif request.is_edit then
        require("studio.editor")(request, chosen)
    elseif replay.command() == "play" then
        replay.drive(project.open(request, chosen))
    elseif replay.command() == "demo" then
        demo.rehearse(project.open(request, chosen))
    elseif request.picture then
        demo.play(project.open(request, chosen), request.picture)
    else
        return play(request, chosen)
    end
end
