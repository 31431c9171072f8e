-- The hero's brain: the keyboard. It is here that "busy" is honoured; the runtime refuses nothing.
local actions = require("content/arena/actions")

---@class Controls
---@field inst table
---@field foe table
---@field held table<string, boolean>
---@field attack_until integer The last tick on which a press of the attack key still counts.
---@field wanted string? The id of an action whose key was pressed since the last tick.
---@overload fun(inst: table, foe: table, held: table<string, boolean>): Controls
local Controls = Class(function(self, inst, foe, held)
    self.inst = inst
    self.foe = foe
    self.held = held
    self.attack_until = -1
end)

local ATTACK_KEY = "Space"
local ACTION_KEYS = { E = "EAT", C = "CHOP" }

-- A press that comes a little early is kept, so that the next swing follows at once.
local PRESS_FRAMES = 8

-- Nearer than this, a swing turns toward the foe.
local AIM_DISTANCE = 3.2

---@param key string
function Controls:OnPress(key)
    if key == ATTACK_KEY then
        self.attack_until = GetTick() + PRESS_FRAMES
    end
    self.wanted = ACTION_KEYS[key] or self.wanted
end

---@param held table<string, boolean>
---@param letter string
---@param arrow string
---@return integer
local function pressure(held, letter, arrow)
    return (held[letter] or held[arrow]) and 1 or 0
end

-- With no key held she stops, unless she is on her way to an action.
function Controls:Walk()
    local held, locomotor = self.held, self.inst.components.locomotor
    local right = pressure(held, "D", "Right") - pressure(held, "A", "Left")
    local up = pressure(held, "W", "Up") - pressure(held, "S", "Down")
    if right ~= 0 or up ~= 0 then
        locomotor:WalkInDirection(math.deg(math.atan(up, right)))
    elseif locomotor:WantsToMoveForward() and not locomotor:HasDestination() then
        locomotor:Stop()
    end
end

---@param action table
function Controls:Act(action)
    local inst = self.inst
    local act = actions.on_nearest(inst, action)
    if inst.sg:HasStateTag("busy") then
        inst:PushEvent("actionrefused", { action = action, reason = "busy" })
    elseif act then
        actions.go_and_do(act)
    else
        inst:PushEvent("actionrefused", { action = action, reason = "none left" })
    end
end

---@return boolean attacked
function Controls:TryAttack()
    local inst, combat = self.inst, self.inst.components.combat
    local is_wanted = self.held[ATTACK_KEY] or GetTick() <= self.attack_until
    if not is_wanted or inst.sg:HasStateTag("busy") or combat:InCooldown() then
        return false
    end
    local is_aimed = combat:CanTarget(self.foe) and inst:IsNear(self.foe, AIM_DISTANCE)
    self.attack_until = -1
    combat:SetTarget(is_aimed and self.foe or nil)
    inst:PushEvent("doattack")
    return true
end

function Controls:OnUpdate()
    local wanted = self.wanted
    self.wanted = nil
    if self.inst.components.health:IsDead() or self:TryAttack() then
        return
    end
    self:Walk()
    if wanted then
        self:Act(ACTIONS[wanted])
    end
end

return Controls
