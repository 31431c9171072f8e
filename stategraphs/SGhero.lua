-- The arena's hero. Change this file while `windup play` runs, and she changes when you save it.
require("content/arena/actions")
require("stategraphs/commonstates")

local KNOCKBACK_SPEED = 3.5

local actionhandlers = {
    ActionHandler(ACTIONS.EAT, "eat"),
    ActionHandler(ACTIONS.CHOP, "chop"),
}

local events = {
    CommonHandlers.OnLocomote(false, true),
    CommonHandlers.OnAttack(),
    CommonHandlers.OnAttacked(0), -- she flinches at every blow, in a state that allows it
    CommonHandlers.OnDeath(),
}

local back_to_idle = EventHandler("animover", function(inst)
    inst.sg:GoToState("idle")
end)

---@param inst table
local function perform(inst)
    inst:PerformBufferedAction()
end

-- An action that a blow cut short must not stay pending.
---@param inst table
local function drop_action(inst)
    inst:ClearBufferedAction()
end

-- The clip plays on, but walking or another action may now cut it short.
---@param inst table
local function recover(inst)
    inst.sg:RemoveStateTag("busy")
    inst.sg:AddStateTag("idle")
end

local states = {
    State {
        name = "attack",
        tags = { "attack", "busy", "caninterrupt" },

        onenter = function(inst)
            inst.components.locomotor:Stop()
            inst.components.combat:StartAttack()
            inst.AnimState:PlayAnimation("atk")
        end,

        timeline = {
            SoundFrameEvent(5, "swing"),
            FrameEvent(8, function(inst)
                inst.components.combat:DoAttack()
            end),
            FrameEvent(12, recover),
        },

        events = { back_to_idle },
    },

    State {
        name = "eat",
        tags = { "busy", "caninterrupt" },

        onenter = function(inst)
            inst.components.locomotor:Stop()
            inst.AnimState:PlayAnimation("eat")
        end,

        timeline = {
            SoundFrameEvent(10, "munch"),
            FrameEvent(10, perform),
            SoundFrameEvent(30, "munch", 0.6),
        },

        events = { back_to_idle },
        onexit = drop_action,
    },

    State {
        name = "chop",
        tags = { "busy", "caninterrupt", "working" },

        onenter = function(inst)
            inst.components.locomotor:Stop()
            inst.AnimState:PlayAnimation("chop")
        end,

        timeline = {
            SoundFrameEvent(6, "swing", 0.6),
            FrameEvent(9, perform),
        },

        events = { back_to_idle },
        onexit = drop_action,
    },
}

CommonStates.AddIdle(states)

CommonStates.AddWalkStates(states, {
    walktimeline = { SoundFrameEvent(0, "step", 0.4), SoundFrameEvent(10, "step", 0.4) },
})

CommonStates.AddHitState(states, {
    SoundFrameEvent(0, "hit"),
    FrameEvent(0, function(inst)
        local attacker = inst.components.combat.lastattacker
        if attacker then
            inst:ForceFacePoint(attacker.Transform:GetWorldPosition())
            inst.Physics:SetMotorVel(-KNOCKBACK_SPEED, 0, 0)
        end
    end),
    FrameEvent(5, function(inst)
        inst.Physics:Stop()
    end),
})

CommonStates.AddDeathState(states, { SoundFrameEvent(0, "hit"), SoundFrameEvent(21, "fall") })

return StateGraph("hero", states, events, "idle", actionhandlers)
