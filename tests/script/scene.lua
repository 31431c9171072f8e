-- For test_world.c: a cart that rolls one unit a tick, and entities that cannot be drawn.
local cart = CreateEntity()
cart.AnimState:SetRig(Rig({
    joints = { { name = "cart" } },
    parts = { { name = "cart", image = "corners.png", pivot = { 0, 0 } } },
    clips = {
        Clip({
            name = "roll",
            tracks = { { joint = "cart", position = { { 0, { 0, 0, 0 } }, { 1, { 30, 0, 0 } } } } },
        }),
    },
}))
cart:SetStateGraph(StateGraph("cart", { State({ name = "roll", motion = "roll" }) }, {}, "roll"))
cart:DoTaskInTime(20 * FRAMES, cart.Remove)

_G.cart = cart.GUID
_G.ghost = CreateEntity().GUID
_G.ticks = 0
_G.dice = math.random(1, 1000000000)
CreateEntity():DoPeriodicTask(FRAMES, function()
    _G.ticks = _G.ticks + 1
end)
