local check = require("check")
local play = require("play")

local health, path, press, step_until = play.health, play.path, play.press, play.step_until

check.test("three presses make a combo of 1, 1 and 2 hearts, each swing blended", function()
    local fight, hero, brute = play.at_dummy(1.6)
    local from = "free/idle"
    for _, swing in ipairs { { "slash", 8, 1 }, { "backhand", 7, 1 }, { "finisher", 14, 2 } } do
        press(fight, "Space")
        step_until(hero, swing[1], 1)
        local now, before = hero.Animator:GetCurrentState(), health(brute)
        check.equal(now.path, from)
        check.equal(now.next_path, "combat/" .. swing[1])
        step_until(hero, swing[1], swing[2] - 1)
        check.equal(health(brute), before)
        windup.step(1)
        check.equal(health(brute), before - swing[3])
        from = now.next_path
    end
    step_until(hero, "idle", 10)
    check.equal(hero.Animator:GetCurrentState():IsInGroup("combat"), false)
end)

check.test("a press is kept for ten frames, and counts as the gate opens", function()
    for at_frame = 0, 10 do
        local fight, hero = play.at_peace()
        press(fight, "Space")
        windup.step(at_frame)
        press(fight, "Space", 11 - at_frame)
        check.equal(play.state(hero), at_frame >= 1 and "backhand" or "slash")
    end
end)

check.test("a slow tap is one swing, and a pause starts the combo again", function()
    local fight, hero, brute = play.at_dummy(1.6)
    press(fight, "Space", 8)
    step_until(hero, "idle", 10)
    check.equal(health(brute), 11)
    press(fight, "Space")
    check.equal(path(hero), "combat/slash")
end)

check.test("a dodge cancels any frame of a wind-up, and the blow never lands", function()
    for at_frame = 0, 6 do
        local fight, hero, brute = play.at_dummy(1.6)
        press(fight, "Space")
        windup.step(at_frame)
        press(fight, "Q")
        check.equal(hero.Animator:GetCurrentState().next_path, "combat/dodge")
        step_until(hero, "idle")
        check.equal(health(brute), 12)
    end
end)

check.test("a dodge cancels the finisher too, but not a meal", function()
    local fight, hero, brute = play.at_dummy(1.6)
    press(fight, "Space", 30)
    check.equal(path(hero), "combat/finisher")
    press(fight, "Q", 30)
    check.equal(health(brute), 10)
    press(fight, "E")
    step_until(hero, "eat", 5)
    press(fight, "Q", 3)
    check.equal(path(hero), "chores/eat")
end)

check.test("she rolls three units: the way of the keys, or ahead and through him", function()
    local fight, hero = play.at_dummy(1.5)
    press(fight, "Q", 20)
    check.near(hero:GetPosition().x, -2.6 + 3)
    fight:OnKey("D", true)
    press(fight, "Q")
    fight:OnKey("D", false)
    step_until(hero, "idle")
    press(fight, "Space", 3)
    fight:OnKey("A", true)
    press(fight, "Q", 13)
    check.near(hero:GetPosition().x, -2.6 + 3)
end)

check.test("his blow misses her in a roll, and only then", function()
    local fight, hero, brute = play.at_wind_up()
    step_until(brute, "attack", 10)
    press(fight, "Q", 3)
    check.equal(hero:IsNear(brute, 2), true)
    check.equal(play.remark(fight, brute), "missed")
    check.equal(health(hero), 6)
    step_until(hero, "hit")
    check.equal(health(hero), 4)
end)

check.test("he stands for a whole combo, until he is down to half his hearts", function()
    for hearts, left in pairs { [12] = 8, [6] = 4 } do
        local fight, hero, brute = play.at_wind_up()
        brute.components.health:DoDelta(hearts - 12)
        fight:OnKey("Space", true)
        step_until(hero, "hit")
        check.equal(health(brute), left)
    end
end)

check.test("the brute's switches blend", function()
    local _, _, brute = play.at_wind_up()
    windup.step(1)
    local now = brute.Animator:GetCurrentState()
    check.equal(now.next_path, "attack")
    check.near(now.progress, 0.5)
end)

check.test("whatever keys are mashed, letting go leaves her idle and open to blows", function()
    local keys = { "W", "A", "S", "D", "Shift", "Space", "Q", "F", "V", "E", "C" }
    for seed = 1, 10 do
        math.randomseed(seed)
        local fight, hero, brute = play.at_wind_up()
        hero.components.health:SetMinHealth(1)
        for _ = 1, 300 do
            fight:OnKey(keys[math.random(#keys)], math.random() < 0.35)
            windup.step(math.random(0, 3))
        end
        for _, key in ipairs(keys) do
            fight:OnKey(key, false)
        end
        brute.components.health:Kill()
        press(fight, "Q", 60)
        press(fight, "A")
        windup.step(60)
        check.equal(path(hero), "free/idle")
        check.equal(path(hero, "upper"), "rest")
        check.equal(hero:HasTag("noattack") or hero.components.health:IsInvincible(), false)
        check.equal(hero.components.locomotor:GetWalkSpeed(), 3)
        check.equal(hero.Physics:GetMotorVel(), 0)
    end
end)

check.finish()
