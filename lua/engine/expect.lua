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

-- For the arguments that may be left out, given as a map from their names.
---@param tables table<string, any>
---@param method string
function expect.optional_tables(tables, method)
    for name, value in pairs(tables) do
        if value and type(value) ~= "table" then
            fail(value, method .. ": " .. name, "a table or nil")
        end
    end
end

---@param value any
---@param what string
function expect.entity(value, what)
    if type(value) ~= "table" or not (value.IsValid and value.components) then
        fail(value, what, "an entity")
    end
end

---@param value any
---@param what string
function expect.action(value, what)
    if type(value) ~= "table" or not (value.Do and type(value.action) == "table") then
        fail(value, what, "a BufferedAction")
    end
end

-- Any number, or what does arithmetic like one, as the stand-ins of the game's files do.
---@param value any
---@return boolean
local function is_quantity(value)
    local metatable = type(value) == "table" and getmetatable(value)
    return type(value) == "number" or type(metatable) == "table" and metatable.__pow ~= nil
end

---@param value any
---@param what string
function expect.quantity(value, what)
    if not is_quantity(value) then
        fail(value, what, "a number")
    end
end

---@param value any
---@param what string
function expect.vector(value, what)
    if type(value) ~= "table" or not (is_quantity(value.x) and value.y and value.z) then
        fail(value, what, "a Vector3")
    end
end

return expect
