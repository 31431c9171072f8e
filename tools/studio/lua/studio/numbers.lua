-- Arithmetic that Lua lacks.
local numbers = {}

-- Where there is no room between the two, `least` wins.
---@generic T: number
---@param value T
---@param least T
---@param most T
---@return T
function numbers.clamp(value, least, most)
    return math.max(least, math.min(value, most))
end

---@param value number
---@return integer
function numbers.round(value)
    return math.floor(value + 0.5)
end

return numbers
