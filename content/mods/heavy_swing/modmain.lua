AddStategraphPostInit("brute", function(sg)
    -- The clip slows with the timeline, so the blow still lands when the club does.
    sg:WrapWindow("attack", "windup", "onopen", function(old, inst)
        inst.sg:SetTimeScale(GetModConfigData("windup_speed"))
        old(inst)
    end)

    -- A window closes however its state ends, so he is never left slow.
    sg:WrapWindow("attack", "windup", "onclose", function(old, inst, why)
        inst.sg:SetTimeScale(1)
        old(inst, why)
    end)

    sg:WrapEntry("attack", "hit", function(old, inst)
        local combat = inst.components.combat
        local usual = combat.defaultdamage
        combat:SetDefaultDamage(usual * GetModConfigData("damage_factor"))
        old(inst)
        combat:SetDefaultDamage(usual)
    end)
end)
