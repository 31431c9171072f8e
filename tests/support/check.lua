-- What the Lua tests share. A test file calls check.test for each case, then check.finish.
local check = {}

local passed, failed = 0, 0

local function describe(diagnostic)
    return ("%s:%s: %s [%s]"):format(
        diagnostic.file,
        diagnostic.line,
        diagnostic.message,
        diagnostic.code
    )
end

-- Runs `body`, which must collect any diagnostic that it causes, and removes its entities.
function check.test(name, body)
    local ok, message = pcall(body)
    local leftover = windup.diagnostics()[1]
    for _, inst in ipairs(windup.entities()) do
        inst:Remove()
    end
    if ok and not leftover then
        passed = passed + 1
    else
        failed = failed + 1
        print(("FAIL %s: %s"):format(name, leftover and describe(leftover) or message))
    end
end

function check.finish()
    print(("%d passed, %d failed"):format(passed, failed))
    if failed > 0 or passed == 0 then
        error("some tests failed", 0)
    end
end

function check.equal(actual, expected)
    if actual ~= expected then
        error(("expected %s, got %s"):format(tostring(expected), tostring(actual)), 2)
    end
end

function check.near(actual, expected, tolerance)
    local close = math.abs(actual - expected) <= (tolerance or 0.001) -- false for NaN too
    if not close then
        error(("expected %.5f, got %.5f"):format(expected, actual), 2)
    end
end

local function require_parts(text, ...)
    for _, part in ipairs { ... } do
        if not text:find(part, 1, true) then
            error(("expected %q in %q"):format(part, text), 3)
        end
    end
end

function check.contains(text, ...)
    require_parts(text, ...)
end

-- `body` must raise an error that contains each of the texts. Returns the message.
function check.raises(body, ...)
    local ok, message = pcall(body)
    if ok then
        error("expected an error", 2)
    end
    require_parts(tostring(message), ...)
    return message
end

-- Exactly one diagnostic must be pending, with this code and each of the texts. Returns it.
function check.reported(code, ...)
    local pending = windup.diagnostics()
    if #pending ~= 1 then
        local second = pending[2] and ", the second being " .. describe(pending[2]) or ""
        error(("expected one diagnostic, got %d%s"):format(#pending, second), 2)
    end
    require_parts(describe(pending[1]), "[" .. code .. "]", ...)
    return pending[1]
end

-- A list to note what happens in: `note(text)` adds to it, and `take()` joins and empties it.
function check.log()
    local lines = {}
    local function note(text)
        lines[#lines + 1] = tostring(text)
    end
    local function take()
        local text = table.concat(lines, " ")
        lines = {}
        return text
    end
    return note, take
end

return check
