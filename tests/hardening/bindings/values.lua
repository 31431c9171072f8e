-- What no binding should trust. Each is made anew, since a call may keep it or change it.
local NAN = 0 / 0

local function cycle()
    local loop = {}
    loop[1], loop.states, loop.name = loop, loop, "loop"
    return loop
end

local values = {}

values.SOURCES = {
    "nil",
    "true",
    "false",
    "0",
    "1",
    "-1",
    "0.5",
    "0 / 0",
    "math.huge",
    "-math.huge",
    "1e308",
    "-1e308",
    "1e30",
    "1e9",
    "5e-324",
    "math.maxinteger",
    "math.mininteger",
    "0x80000000",
    "0xffffffff",
    '""',
    '"nothing"',
    '"1"',
    '"%s%d%"',
    '"a\\0b"',
    '"\\xff/"',
    "LONG",
    "{}",
    "{ 1, 2, 3 }",
    "{ NAN, NAN, NAN }",
    "{ 1e9, -1e9, 1e9 }",
    '{ "a", false, {} }',
    '{ name = "a" }',
    "cycle()",
    "Vector3(1, 2, 3)",
    "Vector3(NAN, 1e308, math.huge)",
    "function() end",
    "coroutine.create(function() end)",
}

local environment = { NAN = NAN, LONG = ("long"):rep(1000), cycle = cycle }
setmetatable(environment, { __index = _G })

local makers = {}

-- `scene` is there for sources that name it.
function values.make(source, scene)
    makers[source] = makers[source]
        or assert(load("local scene = ... return " .. source, "@value.lua", "t", environment))
    return makers[source](scene)
end

-- A generator of its own, since the bindings include math.random. `roll(n)` is from 1 to n.
local state = math.tointeger(tonumber(_G.arg[1] or 1))

function values.roll(count)
    state = state * 6364136223846793005 + 1442695040888963407
    return math.floor(state / 2 ^ 33) % count + 1
end

function values.pick(list)
    return list[values.roll(#list)]
end

-- How many times the usual number of tries to make.
values.EFFORT = tonumber(_G.arg[2] or 1)

return values
