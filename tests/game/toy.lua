-- Run with --game naming the toy game, as a folder or as a zip.
local check = require("check")
local habits = require("habits")

local game = windup.game

local function call_names()
    local names = {}
    for index, call in ipairs(game.take_calls()) do
        names[index] = call.name
    end
    return table.concat(names, " ")
end

check.test("the game's data is loaded, and Windup's runtime stays", function()
    check.equal(DEPTHS.DEEP, 3)
    check.equal(FRAMES, 1 / 30)
    check.equal(game.creature().components.health:GetPercent(), 1)
end)

check.test("the game's common states and tuning are used", function()
    local inst = game.creature("SGmole")
    inst.sg:GoToState("rest")
    windup.step(3)
    check.equal(inst.sg.currentstate.name, "rest")
    windup.step(1)
    check.equal(inst.sg.currentstate.name, "idle")
end)

check.test("a stand-in's calls are recorded with their place, and taken once", function()
    local inst = game.creature("SGmole")
    game.take_calls()
    inst.sg:GoToState("rest")
    inst.sg:GoToState("rest")
    local calls = game.take_calls()
    check.equal(#calls, 1)
    check.equal(calls[1].name, "inst.Light.Enable")
    check.contains(calls[1].file, "stategraphs/commonstates.lua")
    check.equal(calls[1].line, 8)
    check.equal(calls[1].count, 2)
    check.equal(#game.take_calls(), 0)
end)

check.test("a stand-in can be a sound or a callback", function()
    local inst = game.creature("SGmole")
    inst:PushBufferedAction(BufferedAction(inst, nil, ACTIONS.DIG))
    windup.step(6)
    check.equal(inst.sg:HasStateTag("busy"), true)
    windup.step(1)
    check.equal(inst.sg:HasStateTag("busy"), false)
    check.equal(call_names(), "inst.sounds.attack ShakeGround")
    windup.diagnostics() -- it has no rig, so no clip
end)

check.test("nothing stands in for a method of sg", function()
    pcall(function()
        game.creature("SGmole").sg:GoToState("broken")
    end)
    check.reported("script-error", "GoToNowhere")
end)

check.test("what a script tests for is absent", function()
    check.equal(habits.tests(game.creature()), "absent")
    check.equal(habits.tests_a_result(game.creature()), false)
    check.equal(call_names(), "TheWorld.state.isnight components.follower.GetLeader")
end)

check.test("a question is answered no, but things are valid", function()
    local is_riding, is_valid = habits.asks(game.creature())
    check.equal(is_riding, false)
    check.equal(is_valid, true)
end)

check.test("a stand-in counts as 1, reads as its name and holds nothing", function()
    local sum, negative, is_positive, larger = habits.computes(game.creature())
    check.equal(sum, 5)
    check.equal(negative, -1)
    check.equal(is_positive, true)
    check.equal(larger, 1)
    check.equal(habits.joins(game.creature()), "walk_<stand-in inst.variation>")
    check.equal(habits.iterates(), 0)
    check.equal(type(habits.unpacks(game.creature())), "table")
end)

check.test("a mod's own tuning, actions and modules get stand-ins", function()
    local speed, action = habits.tunes()
    check.equal(speed, 2)
    check.equal(action.id, "MY_DANCE")
    check.equal(select(2, habits.tunes()), action)
    check.equal(tostring(habits.requires()), '<stand-in require("another_mods_module")>')
end)

check.test("a component that Windup lacks is added as a stand-in", function()
    check.equal(tostring(game.creature():AddComponent("talker")), "<stand-in components.talker>")
end)

check.test("a script that is not the game's gets no stand-ins", function()
    check.equal(type(game.creature().sounds), "nil")
    check.equal(type(_G.TheSim), "nil")
    check.raises(function()
        require("another_mods_module")
    end, "cannot find 'another_mods_module.lua'")
    check.raises(function()
        game.creature("SGmisspelt")
    end, "cannot find 'stategraphs/SGmisspelt.lua'")
end)

check.test("a class may have properties", function()
    local heard = {}
    local Lamp = Class(
        function(self)
            self.fuel = 3
        end,
        nil,
        {
            fuel = function(_, value, old)
                heard[#heard + 1] = ("%s>%s"):format(old, value)
            end,
        }
    )
    local lamp = Lamp()
    lamp.fuel = lamp.fuel - 1
    check.equal(table.concat(heard, " "), "nil>3 3>2")
    check.equal(lamp:is_a(Lamp), true)
end)

check.finish()
