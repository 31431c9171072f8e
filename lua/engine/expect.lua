-- Argument checks for the built-in scripts. Call them straight from the function that an author
-- called, so that the error names the author's line.
local expect = {}

---@param value any
---@param what string
---@param wanted string
local function fail(value, what, wanted)
    local got = type(value) == "number" and tostring(value) or type(value)
    error(("%s must be %s, got %s"):format(what, wanted, got), 4)
end

---@param value any
---@return boolean
local function is_finite(value)
    return type(value) == "number" and value - value == 0
end

---@param value any
---@param what string The method and its argument, such as "SetRotation: degrees".
function expect.number(value, what)
    if not is_finite(value) then
        fail(value, what, "a finite number")
    end
end

---@param value any
---@param what string
function expect.positive(value, what)
    if not is_finite(value) or value <= 0 then
        fail(value, what, "a number above 0")
    end
end

---@param x any
---@param y any
---@param z any
---@param method string
function expect.coordinates(x, y, z, method)
    if not is_finite(x) then
        fail(x, method .. ": x", "a finite number")
    elseif not is_finite(y) then
        fail(y, method .. ": y", "a finite number")
    elseif not is_finite(z) then
        fail(z, method .. ": z", "a finite number")
    end
end

---@param value any
---@param what string
function expect.string(value, what)
    if type(value) ~= "string" then
        fail(value, what, "a string")
    end
end

---@param value any
---@param what string
function expect.table(value, what)
    if type(value) ~= "table" then
        fail(value, what, "a table")
    end
end

-- Goes by a method and not by class, so that a host's own entities and vectors pass.
---@param value any
---@param method string
---@param what string
---@param wanted string
function expect.object(value, method, what, wanted)
    if type(value) ~= "table" or not value[method] then
        fail(value, what, wanted)
    end
end

return expect
