-- Opens what `windup play` was given, as a scene.
local subject = require("studio.subject")
local viewer = require("studio.viewer")

local project = {}

---@param request Request
---@param chosen Options
---@return Scene
function project.open(request, chosen)
    local opened = subject.load(request, chosen)
    return opened.files[1] and viewer.scene(opened, chosen) or opened.scene
end

return project
