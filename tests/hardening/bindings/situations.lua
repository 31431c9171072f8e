-- When a call is made, and what has become of its objects by then.
local creature = require("creature")
local scenes = require("scene")

local situations = {}

local function nothing() end

-- What can happen to the objects between getting them and using them.
situations.SPOILERS = {
    { name = "with nothing stale", spoil = nothing },
    {
        name = "after Remove",
        spoil = function(scene)
            scene.inst:Remove()
        end,
    },
    {
        name = "after the other's Remove",
        spoil = function(scene)
            scene.other:Remove()
        end,
    },
    {
        name = "after SetStateGraph",
        spoil = function(scene)
            scene.inst:SetStateGraph("SGcreature")
        end,
    },
    {
        name = "after ClearStateGraph",
        spoil = function(scene)
            scene.inst:ClearStateGraph()
        end,
    },
    {
        name = "after SetRig",
        spoil = function(scene)
            scene.inst.AnimState:SetRig(scene.robot.worn_rig)
        end,
    },
    { name = "after a reload", spoil = scenes.load_creature, is_between_ticks = true },
}

local function attack(scene)
    scene.inst.sg:GoToState("attack")
end

-- Each brings about one kind of callback, at once or within two ticks.
situations.PLACES = {
    {
        name = "script",
        reach = function(scene)
            creature.visit("script", scene.inst)
        end,
    },
    { name = "onenter", reach = attack },
    { name = "onexit", reach = attack },
    { name = "onopen", reach = attack },
    { name = "timeline", reach = attack },
    { name = "onupdate", reach = nothing },
    { name = "ik_pass", reach = nothing },
    {
        name = "onclose",
        reach = function(scene)
            attack(scene)
            scene.inst.sg:GoToState("idle")
        end,
    },
    {
        name = "ontimeout",
        reach = function(scene)
            attack(scene)
            scene.inst.sg:SetTimeout(0)
        end,
    },
    {
        name = "handler",
        reach = function(scene)
            scene.inst:PushEvent("poke")
        end,
    },
    {
        name = "action",
        reach = function(scene)
            scene.action:Do()
        end,
    },
    {
        name = "task",
        reach = function(scene)
            scene.inst:DoTaskInTime(0, function(inst)
                creature.visit("task", inst)
            end)
        end,
    },
    {
        name = "onerror",
        reach = function(scene)
            scene.inst:DoTaskInTime(0, function()
                error("on purpose")
            end)
        end,
    },
    {
        name = "onremove",
        reach = function(scene)
            scene.inst:ListenForEvent("onremove", function(inst)
                creature.visit("onremove", inst)
            end)
            scene.inst:Remove()
        end,
    },
}

return situations
