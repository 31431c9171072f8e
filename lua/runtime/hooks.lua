-- The functions that src/script calls, by name. Each module adds those that it answers for.
---@type table<string, function>
local hooks = {}

return hooks
