-- The hero's brain: the keyboard. It sets parameters and asks for actions, and her stategraph says
-- whether and when they happen.
local actions = require("content/arena/actions")

---@class Controls
---@field inst table
---@field foe table
---@field held table<string, boolean>
---@field wanted string? The id of an action whose key was pressed since the last tick.
---@overload fun(inst: table, foe: table, held: table<string, boolean>): Controls
local Controls = Class(function(self, inst, foe, held)
    self.inst = inst
    self.foe = foe
    self.held = held
end)

local TRIGGER_KEYS = { Space = "attack", Q = "dodge", V = "wave" }
local ACTION_KEYS = { E = "EAT", C = "CHOP" }

-- Nearer than this, a swing turns toward the foe.
local AIM_DISTANCE = 3.6

-- She takes a direction at once, so that a dodge goes the way that was pressed along with it.
---@param key string
function Controls:OnPress(key)
    if TRIGGER_KEYS[key] then
        self.inst.Animator:SetTrigger(TRIGGER_KEYS[key])
    end
    self.wanted = ACTION_KEYS[key] or self.wanted
    self:Walk()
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
        locomotor:WalkInDirection(math.deg(math.atan(up, right)), held.Shift)
    elseif locomotor:WantsToMoveForward() and not locomotor:HasDestination() then
        locomotor:Clear()
    end
end

function Controls:Aim()
    local combat = self.inst.components.combat
    local is_aimed = combat:CanTarget(self.foe) and self.inst:IsNear(self.foe, AIM_DISTANCE)
    combat:SetTarget(is_aimed and self.foe or nil)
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

function Controls:OnUpdate()
    local inst, wanted = self.inst, self.wanted
    self.wanted = nil
    if inst.components.health:IsDead() then
        return
    end
    self:Aim()
    self:Walk()
    inst.Animator:SetBool("block", self.held.F == true)
    -- Held, the key presses itself; not while she is busy, or a slow tap would count twice.
    if self.held.Space and not inst.sg:HasStateTag("busy") then
        inst.Animator:SetTrigger("attack")
    end
    if wanted then
        self:Act(ACTIONS[wanted])
    end
end

return Controls
