-- Reloading the modules whose files have changed. It compares stamps, which works everywhere.
local core = require("core")
local modules = require("runtime.modules")
local reload = require("reload")
local tick = require("runtime.tick")
local validate = require("runtime.validate")

local watcher = {}

-- The stamp of each module's file when it last failed to load, so that it is not tried again.
---@type table<string, integer>
local failed_stamps = {}

---@return { module: string, ok: boolean, message: string? }[]
function watcher.reload_changed()
    tick.require_between("windup.reload_changed")
    local results = {}
    for _, name in ipairs(validate.sorted_names(modules.records)) do
        local module = modules.records[name]
        -- With no stamp, an editor is in the middle of saving by renaming.
        local stamp = module.path and core.file_stamp(module.path)
        if stamp and stamp ~= module.stamp and stamp ~= failed_stamps[name] then
            local ok, message = reload.modules { [name] = { path = module.path } }
            failed_stamps[name] = not ok and stamp or nil
            results[#results + 1] = { module = name, ok = ok, message = message }
        end
    end
    return results
end

return watcher
