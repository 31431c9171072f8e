local function strike(inst)
    inst:PushEvent("struck", { pitch = math.random(1000) })
end

return StateGraph(
    "bell",
    {
        State { name = "idle" },
        State {
            name = "swing",
            onenter = function(inst)
                inst.sg:SetTimeout(8 * FRAMES)
            end,
            timeline = { FrameEvent(3, strike) },
            ontimeout = function(inst)
                inst.sg:GoToState("idle")
            end,
        },
    },
    {},
    "idle",
    { ActionHandler({ id = "PULL", fn = function() end }, "swing") },
    {
        parameters = { Float("wind") },
        layers = { Layer { name = "rope", states = { State { name = "slack" } } } },
    }
)
