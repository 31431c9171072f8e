-- luacheck: read globals AddStategraphEvent GLOBAL
AddStategraphEvent(
    "bell",
    GLOBAL.EventHandler("struck", function(inst)
        inst:PushEvent("echo")
    end)
)
