AddStategraphState("fighter", State { name = "boast", motion = "run" })

AddStategraphPostInit("fighter", function(sg)
    sg:WrapEntry("combat/swing", "blow", function(old, inst)
        inst.SoundEmitter:PlaySound("ring")
        old(inst)
    end)
end)
