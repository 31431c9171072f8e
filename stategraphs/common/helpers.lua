-- What the common states are made of. They work without health or a locomotor, too.
local helpers = {}

---@alias AnimChoice string|fun(inst: table, param: any): string

---@param inst table
---@return boolean
function helpers.is_alive(inst)
    local health = inst.components.health
    return not (health and health:IsDead()) and not inst.sg:HasStateTag("dead")
end

-- Keeps the wish to move, so a journey goes on after a flinch or a nap.
---@param inst table
function helpers.halt(inst)
    if inst.components.locomotor then
        inst.components.locomotor:StopMoving()
    else
        inst.Physics:Stop()
    end
end

---@param inst table
---@param anim AnimChoice
---@param loop boolean?
function helpers.halt_and_play(inst, anim, loop)
    helpers.halt(inst)
    inst.AnimState:PlayAnimation(FunctionOrValue(anim, inst), loop)
end

---@param fn function?
---@param ... any
function helpers.call(fn, ...)
    if fn then
        fn(...)
    end
end

-- A handler that moves on at the end of the state's own clip, and not of one queued before it.
---@param next_state string|fun(inst: table) A state's name, or a function that goes to one.
---@param event string? "animover" if omitted.
---@return table handler
function helpers.when_done(next_state, event)
    return EventHandler(event or "animover", function(inst)
        if not inst.AnimState:AnimDone() then
            return
        end
        if type(next_state) == "string" then
            inst.sg:GoToState(next_state)
        else
            next_state(inst)
        end
    end)
end

return helpers
