-- Save this file while the game runs, and the robot changes at once.
local SPEED, REACH = 3, 0.9

-- The x that lies so far ahead of the robot.
local function ahead(inst, distance)
    local x = inst.Transform:GetWorldPosition()
    return x + distance * math.cos(inst.Transform:GetRotation() * DEGREES)
end

local states = {
    State {
        name = "idle",
        motion = "idle",
        transitions = { Transition { to = "walk", when = "direction ~= 0", duration = 0.1 } },
    },

    State {
        name = "walk",
        motion = "walk",
        transitions = { Transition { to = "idle", when = "direction == 0", duration = 0.1 } },
        onupdate = function(inst, dt)
            local direction = inst.Animator:Get("direction")
            if direction ~= 0 then
                inst.Transform:SetRotation(direction > 0 and 0 or 180)
                inst.Transform:SetPosition(ahead(inst, SPEED * dt), 0, 0)
            end
        end,
    },

    State {
        name = "swing",
        tags = { "busy" },
        motion = "swing",
        transitions = { Transition { to = "idle", exit_time = 1, duration = 0.1 } },
        timeline = {
            FrameEvent(10, function(inst)
                local is_hit = SmashCrate(ahead(inst, REACH)) -- main.c's smash_crate
                inst.SoundEmitter:PlaySound(is_hit and "crash" or "thud")
            end),
        },
    },
}

return StateGraph("robot", states, {}, "idle", {}, { parameters = { Int("direction") } })
