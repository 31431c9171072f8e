-- Save this file while the game runs, and the robot changes at once.
local SPEED, REACH = 3, 0.9

---@type fun(x: number): boolean
local SmashCrate = rawget(_G, "SmashCrate") -- main.c adds it

-- The x that lies so far ahead of the robot.
local function ahead(inst, distance)
    local x = inst.Transform:GetWorldPosition()
    return x + distance * math.cos(inst.Transform:GetRotation() * DEGREES)
end

-- A short blend, which the next key may cut in on.
local function fade(link)
    link.duration, link.interrupt = 0.1, "destination"
    return Transition(link)
end

local states = {
    State {
        name = "idle",
        motion = "idle",
        transitions = { fade { to = "walk", when = "direction ~= 0" } },
    },

    State {
        name = "walk",
        motion = "walk",
        transitions = { fade { to = "idle", when = "direction == 0" } },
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
        transitions = { fade { to = "idle", exit_time = 1 } },
        timeline = {
            FrameEvent(10, function(inst)
                local is_hit = SmashCrate(ahead(inst, REACH))
                inst.SoundEmitter:PlaySound(is_hit and "crash" or "thud")
            end),
        },
    },
}

return StateGraph("robot", states, {}, "idle", {}, { parameters = { Int("direction") } })
