-- A bell that Space rings.
local bell = CreateEntity()
bell.name = "bell"
bell:SetStateGraph("SGbell")

Scene {
    onkey = function(key, down)
        if key == "Space" and down then
            bell.sg:GoToState("swing")
        end
    end,
}
