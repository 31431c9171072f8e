local Fight = require("content/arena/fight")
local check = require("check")
local demo = require("content/arena/demo")
local play = require("play")

local at_peace, at_wind_up, press = play.at_peace, play.at_wind_up, play.press
local frame, health, remark, state = play.frame, play.health, play.remark, play.state
local step_until = play.step_until

check.test("both idle until the hero comes near", function()
    local fight = Fight()
    windup.step(30)
    check.equal(state(fight.hero), "idle")
    check.equal(state(fight.brute), "idle")
    press(fight, "D", 22)
    step_until(fight.brute, "taunt", 10)
    step_until(fight.brute, "walk")
    step_until(fight.brute, "attack")
end)

check.test("letters and arrows walk the hero at 3 units a second", function()
    local ways = { D = { 1, 0 }, Left = { -1, 0 }, W = { 0, -1 }, Down = { 0, 1 } }
    for key, way in pairs(ways) do
        local fight, hero = at_peace()
        local start = hero:GetPosition()
        press(fight, key, 12)
        check.equal(state(hero), "move")
        step_until(hero, "idle")
        check.near(hero:GetPosition().x - start.x, way[1] * 1.2, 0.11)
        check.near(hero:GetPosition().z - start.z, way[2] * 1.2, 0.11)
    end
end)

check.test("the hero stays in the arena and out of the brute", function()
    local fight, hero, brute = at_peace()
    press(fight, "D", 90)
    check.equal(hero:GetPosition().x < brute:GetPosition().x - 1, true)
    press(fight, "A", 200)
    check.near(hero:GetPosition().x, -5.7)
end)

check.test("the brute's blow lands on frame 13", function()
    local _, hero, brute = at_wind_up()
    step_until(brute, "attack", 12)
    check.equal(health(hero), 6)
    windup.step(1)
    check.equal(health(hero), 4)
    check.equal(state(hero), "hit")
    step_until(hero, "idle")
end)

check.test("hit on any earlier frame, he flinches and the blow never lands", function()
    for at_frame = 0, 12 do
        local _, hero, brute = at_wind_up()
        step_until(brute, "attack", at_frame)
        brute.components.combat:GetAttacked(hero, 1)
        brute.sg:HandleEvents()
        check.equal(state(brute), "hit")
        windup.step(30)
        check.equal(health(hero), 6)
    end
end)

check.test("the attack key stops a wind-up", function()
    local fight, hero, brute = at_wind_up()
    press(fight, "Space")
    step_until(brute, "hit")
    check.equal(frame(hero), 8)
    check.equal(remark(fight, brute), "stopped on frame 9")
    windup.step(30)
    check.equal(health(hero), 6)
    check.equal(health(brute), 11)
end)

check.test("a swing that starts too late is itself cut short", function()
    local fight, hero, brute = at_wind_up()
    step_until(brute, "attack", 6)
    press(fight, "Space")
    windup.step(20)
    check.equal(health(hero), 4)
    check.equal(health(brute), 12)
end)

check.test("step away and the blow misses", function()
    local fight, hero, brute = at_wind_up()
    step_until(brute, "attack", 5)
    press(fight, "A", 8)
    check.equal(frame(brute), 13)
    check.equal(remark(fight, brute), "missed")
    check.equal(health(hero), 6)
end)

check.test("holding the attack key loses the fight", function()
    local fight, hero, brute = at_wind_up()
    press(fight, "Space", 600)
    check.equal(state(hero), "death")
    check.equal(health(brute) <= 6, true)
end)

check.test("eating heals on frame 10, and the turnip grows back", function()
    local fight, hero = at_peace()
    hero.components.health:DoDelta(-2)
    press(fight, "E")
    step_until(hero, "eat", 9)
    local turnip = hero:GetBufferedAction().target
    check.equal(health(hero), 4)
    windup.step(1)
    check.equal(health(hero), 5)
    step_until(turnip, "gone", 1)
    step_until(turnip, "idle")
end)

check.test("eating is busy and refuses a chop", function()
    local fight, hero = at_peace()
    hero.components.health:DoDelta(-1)
    press(fight, "E")
    step_until(hero, "eat", 3)
    check.equal(hero.sg:HasStateTag("busy"), true)
    press(fight, "C")
    check.equal(remark(fight, hero), "chop refused: busy")
    step_until(hero, "eat", 39)
    check.equal(health(hero), 6)
    windup.step(60)
    check.equal(state(hero), "idle")
    check.equal(fight.tree.sg.mem.chops, nil)
end)

check.test("three chops fell the tree, on a brute who stands under it", function()
    local fight, hero, brute = at_peace()
    brute.Transform:SetPosition(-2, 0, -1.5)
    for _, outcome in ipairs { "chopped", "chopped", "fall" } do
        press(fight, "C")
        step_until(hero, "chop", 10)
        check.equal(state(fight.tree), outcome)
        step_until(hero, "idle")
    end
    windup.step(30)
    check.equal(health(brute), 9)
    press(fight, "C")
    check.equal(remark(fight, hero), "chop refused: none left")
    step_until(fight.tree, "idle")
end)

check.test("a hurt brute who is left alone eats", function()
    local brute = Fight().brute
    brute.components.health:DoDelta(-1)
    step_until(brute, "eat", 10)
    check.equal(health(brute), 12)
end)

check.test("the hero dies, takes no more keys, and R starts again", function()
    local fight, hero, brute = at_wind_up()
    step_until(hero, "death")
    step_until(brute, "taunt", 5)
    for _, key in ipairs { "A", "Space", "Q", "E", "C" } do
        press(fight, key, 5)
        check.equal(state(hero), "death")
    end
    local count = #windup.entities()
    press(fight, "R")
    check.equal(hero:IsValid(), false)
    check.equal(health(fight.hero), 6)
    check.equal(fight.ended, nil)
    check.equal(#windup.entities(), count)
end)

check.test("the brute stays dead when he is killed in his wind-up", function()
    local fight, hero, brute = at_wind_up()
    brute.components.health:DoDelta(-11)
    press(fight, "Space")
    step_until(brute, "death")
    windup.step(120)
    check.equal(state(brute), "death")
    check.equal(health(hero), 6)
    check.equal(fight.ended ~= nil, true)
end)

check.test("the timelines play sounds", function()
    local _, _, brute = at_wind_up()
    local note, take = check.log()
    local stop = windup.observe(function(kind, inst, name)
        if kind == "sound" then
            note(("%s:%s@%d"):format(inst.name, name, frame(brute)))
        end
    end)
    windup.step(15)
    stop()
    check.equal(take(), "brute:oink@1 brute:swing@10 hero:hit@14")
end)

check.test("the demo shows what its captions say, and the hero wins", function()
    local fight = Fight()
    local note, take = check.log()
    demo({
        step = windup.step,
        key = function(key, down)
            fight:OnKey(key, down)
        end,
        wide_shot = function()
            note(state(fight.hero))
        end,
        close_up = function()
            local speaker = state(fight.hero) == "eat" and fight.hero or fight.brute
            note(("%s (%s)"):format(state(fight.hero), remark(fight, speaker)))
        end,
    }, fight)
    check.equal(
        take(),
        "backhand (stopped on frame 10) finisher dodge (missed) eat (chop refused: busy)"
    )
    check.equal(state(fight.brute), "death")
    check.equal(health(fight.hero), 5)
    check.equal(state(fight.chest), "gleaming")
end)

check.finish()
