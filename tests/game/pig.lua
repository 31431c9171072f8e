-- Run with --game naming the real game's scripts.
local check = require("check")

check.test("the pig's blow lands, and busy ends, on frame 13", function()
    local pig, victim = windup.game.creature("SGpig"), windup.game.creature()
    pig.components.combat:SetDefaultDamage(10)
    pig.components.combat:SetTarget(victim)
    pig.sg:GoToState("attack")
    windup.step(12)
    check.equal(victim.components.health.currenthealth, 100)
    check.equal(pig.sg:HasStateTag("busy"), true)
    windup.step(1)
    check.equal(victim.components.health.currenthealth, 90)
    check.equal(pig.sg:HasStateTag("busy"), false)
    for _, diagnostic in ipairs(windup.diagnostics()) do
        check.equal(diagnostic.severity, "warning")
    end
end)

check.finish()
