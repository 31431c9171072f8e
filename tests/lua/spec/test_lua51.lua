local check = require("check")

check.test("unpack, atan2 and pow are there", function()
    check.equal(select(2, unpack({ 4, 5, 6 })), 5)
    check.near(math.atan2(1, -1), 0.75 * math.pi) -- luacheck: ignore 143
    check.equal(math.pow(2, 10), 1024) -- luacheck: ignore 143
end)

check.test("the bit library is there", function()
    check.equal(bit.band(12, 10), 8)
    check.equal(bit.bor(12, 10, 1), 15)
    check.equal(bit.bxor(12, 10), 6)
    check.equal(bit.band(bit.bnot(5), 15), 10)
    check.equal(bit.lshift(1, 4), 16)
    check.equal(bit.rshift(16, 2), 4)
end)

check.test("setfenv changes one function's globals", function()
    local function read_frames()
        return FRAMES
    end
    local env = { FRAMES = "mine" }
    setfenv(read_frames, env)
    check.equal(read_frames(), "mine")
    check.equal(getfenv(read_frames), env)
    check.equal(FRAMES, 1 / 30)
end)

check.test("setfenv on level 1 changes the caller's globals", function()
    local function read_frames()
        setfenv(1, { FRAMES = "mine" })
        return FRAMES
    end
    check.equal(read_frames(), "mine")
    check.equal(getfenv(1).FRAMES, 1 / 30)
end)

check.test("math.random takes fractional bounds", function()
    for _ = 1, 100 do
        local one, two = math.random(2.5), math.random(3.2, 4.7)
        assert(one == 1 or one == 2, one)
        assert(two == 3 or two == 4, two)
    end
end)

check.test("%d takes a fraction", function()
    check.equal(string.format("%d and %3d", 2.7, 10.2), "2 and  10")
    check.equal(("%s %d%%"):format(1.5, 99.9), "1.5 99%")
end)

check.finish()
