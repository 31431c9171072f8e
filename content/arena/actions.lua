-- What can be done in the arena besides fighting, and to what.
local actions = {}

-- A plant is busy while it is gone or growing.
---@param plant table
---@return boolean
local function is_ready(plant)
    return not plant.sg:HasStateTag("busy")
end

ACTIONS.EAT = Action {
    id = "EAT",
    distance = 0.8,
    fn = function(act)
        if not is_ready(act.target) then
            return false, "GONE"
        end
        act.target:PushEvent("eaten")
        act.doer.components.health:DoDelta(1)
        return true
    end,
}

ACTIONS.CHOP = Action {
    id = "CHOP",
    distance = 1.4,
    fn = function(act)
        if not is_ready(act.target) then
            return false, "GONE"
        end
        act.target:PushEvent("chopped", { chopper = act.doer })
        return true
    end,
}

local TARGET_TAGS = { EAT = "edible", CHOP = "choppable" }

-- The action on the nearest thing that is ready for it, if there is one.
---@param doer table
---@param action table
---@return table? bufferedaction
function actions.on_nearest(doer, action)
    local nearest, least = nil, math.huge
    for _, inst in ipairs(windup.entities()) do
        local distance = doer:GetDistanceSqToInst(inst)
        if inst:HasTag(TARGET_TAGS[action.id]) and is_ready(inst) and distance < least then
            nearest, least = inst, distance
        end
    end
    return nearest and BufferedAction(doer, nearest, action)
end

-- Walks to the left or right of the action's target, since the art faces only those ways, and
-- does it there.
---@param act table A buffered action.
function actions.go_and_do(act)
    local x, _, z = act.target.Transform:GetWorldPosition()
    local side = act.doer.Transform:GetWorldPosition() < x and -1 or 1
    act.distance = 0.25
    act.doer.components.locomotor:GoToPoint(Vector3(x + side * act.action.distance, 0, z), act)
end

return actions
