-- A bell that Space rings. With a `user`, the scene plays itself as it is drawn: see ringer.lua.
-- luacheck: read globals user
local bell = CreateEntity()
bell.name = "bell"
bell:SetStateGraph("SGbell")

Scene {
    onkey = function(key, down)
        if key == "Space" and down then
            bell.sg:GoToState("swing")
        end
    end,
    overlay = user and require("ringer")(bell),
}
