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

---@type table<string, { stamps: table<string, integer|false>, reload: function }>
local watched = {}

-- Has `reload_it` called, between ticks, when one of the files changes or appears. This is for what
-- is not a module, such as a mod. Call it again after each load, with the files that were read.
---@param name string What the results of reload_changed call it.
---@param paths string[]
---@param reload_it fun(): boolean, string? Returns `true`, or `false` and why not. It should report
---no diagnostic: a failure may be a file that is only half saved.
function watcher.watch(name, paths, reload_it)
    local stamps = {}
    for _, path in ipairs(paths) do
        stamps[path] = core.file_stamp(path) or false
    end
    watched[name] = { stamps = stamps, reload = reload_it }
end

---@param name string
function watcher.unwatch(name)
    watched[name] = nil
end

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
    for _, name in ipairs(validate.sorted_names(watched)) do
        local entry, is_changed = watched[name], false
        for path, stamp in next, entry.stamps do
            entry.stamps[path] = core.file_stamp(path) or stamp
            is_changed = is_changed or entry.stamps[path] ~= stamp
        end
        if is_changed then
            local ok, message = entry.reload()
            results[#results + 1] = { module = name, ok = ok, message = message }
        end
    end
    return results
end

return watcher
