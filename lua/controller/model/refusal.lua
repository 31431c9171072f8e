-- How any depth of an operation says no, and how its caller hears of it.
local refusal = {}

local Refusal = {}

---@param format string
---@param ... any
function refusal.raise(format, ...)
    error(setmetatable({ message = format:format(...) }, Refusal))
end

-- Like `assert`, for a call that gives `nil, message`.
---@generic T
---@param value T?
---@param message string?
---@return T
function refusal.unless(value, message)
    if not value then
        refusal.raise("%s", message)
    end
    return value
end

-- The function's result, or nil and why it refused. Any other error is raised again.
---@param fn function
---@param ... any
---@return any result, string? problem
function refusal.catch(fn, ...)
    local ok, result = pcall(fn, ...)
    if ok then
        return result
    elseif getmetatable(result) ~= Refusal then
        error(result, 0)
    end
    return nil, result.message
end

return refusal
