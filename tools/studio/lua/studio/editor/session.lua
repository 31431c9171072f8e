-- The controller that is open in the editor, and what is selected in it.
local notices = require("studio.notices")
local theme = require("studio.theme")
local ui = require("studio.ui")

---@class Session
---@field model table The editing model.
---@field path string The controller's file.
---@field selected integer[] Layers, groups, states and links.
---@field level integer The layer or group on show.
---@field rig Rig?
---@field rig_path string? From the working folder.
---@field is_read_only boolean
local session = { selected = {}, is_read_only = false }

---@param ids integer[]
function session.select(ids)
    session.selected = ids
end

---@param _ integer An item's id.
---@return ControllerFault[]
function session.findings_of(_)
    return {}
end

-- Runs `change` between frames. It gives nil and a message to refuse, as the model's methods do.
---@param change fun(model: table): any, string?
function session.change(change)
    ui.later(function()
        local result, refusal = nil, "This graph is read-only."
        if not session.is_read_only then
            result, refusal = change(session.model)
        end
        if not result and refusal then
            notices.say("That cannot be done", refusal, theme.amber)
        end
    end)
end

-- Calls one of the model's methods between frames.
---@param method string
---@param ... any
function session.edit(method, ...)
    local arguments = table.pack(...)
    session.change(function(model)
        return model[method](model, table.unpack(arguments, 1, arguments.n))
    end)
end

return session
