-- What the hero's states do to her body and to the brute. SGhero says when; nothing here switches.
local moves = {}

local ROLL_SPEED = 7.5
local REEL_SPEED = 3.5

---@param inst table
function moves.halt(inst)
    inst.components.locomotor:StopMoving()
end

---@param inst table
function moves.stride(inst)
    inst.components.locomotor:WalkForward()
end

---@param inst table
function moves.footstep(inst)
    inst.SoundEmitter:PlaySound("step", nil, 0.4)
end

-- A swing also ends an errand that she was on.
---@param inst table
function moves.take_aim(inst)
    inst.components.locomotor:Stop()
    inst.components.combat:StartAttack()
end

---@param blow { damage: integer }
---@return fun(inst: table)
function moves.strike(blow)
    return function(inst)
        local combat = inst.components.combat
        combat:SetDefaultDamage(blow.damage)
        combat:DoAttack()
    end
end

-- She rolls the way that the keys point, or else straight ahead, and nothing can touch her.
---@param inst table
function moves.start_roll(inst)
    local locomotor = inst.components.locomotor
    inst.Transform:SetRotation(locomotor.direction or inst:GetRotation())
    locomotor:Stop()
    inst.Physics:SetMotorVel(ROLL_SPEED, 0, 0)
    inst:AddTag("noattack")
end

---@param inst table
function moves.end_roll(inst)
    moves.halt(inst)
    inst:RemoveTag("noattack")
end

-- Backward, from whoever hit her.
---@param inst table
function moves.reel(inst)
    local attacker = inst.components.combat.lastattacker
    moves.halt(inst)
    if attacker then
        inst:ForceFacePoint(attacker.Transform:GetWorldPosition())
        inst.Physics:SetMotorVel(-REEL_SPEED, 0, 0)
    end
end

---@param inst table
function moves.perform_action(inst)
    inst:PerformBufferedAction()
end

-- An action that a blow cut short must not stay pending.
---@param inst table
function moves.drop_action(inst)
    inst:ClearBufferedAction()
end

return moves
