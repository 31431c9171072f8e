-- `windup edit`: a window with the editor alone in it.
local session = require("studio.editor.session")
local window = require("studio.window")
local workspace = require("studio.editor.workspace")

---@param request Request
---@param chosen Options
return function(request, chosen)
    local document = assert(require("runtime")("controller.file").read(request.path))
    session.path, session.level = request.path, document.layers[1].id
    session.model = assert(windup.open_controller(request.path))
    session.rig_path = chosen.rig or document.rig and request.path:match("^(.-)[^/]*$") .. document.rig
    session.rig = session.rig_path and windup.load_rig(session.rig_path)
    workspace.start(document)
    window.run {
        title = request.path,
        draw = workspace.draw,
        handle_events = workspace.handle_events,
    }
end
