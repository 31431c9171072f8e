-- Entities for the tests of components.

local fixture = {}

function fixture.spawn(...)
    local inst = CreateEntity()
    for _, component in ipairs({ ... }) do
        inst:AddComponent(component)
    end
    return inst
end

-- Returns a function that takes the names of those events that `inst` has pushed.
function fixture.watch(inst, ...)
    local note, take = notebook()
    for _, event in ipairs({ ... }) do
        inst:ListenForEvent(event, function()
            note(event)
        end)
    end
    return take
end

function fixture.check_position(inst, x, y, z, tolerance)
    expect.near(inst:GetPosition():Dist(Vector3(x, y, z)), 0, tolerance)
end

-- How often `component` is updated in the next ten ticks.
function fixture.count_updates(component)
    local count, update = 0, component.OnUpdate
    component.OnUpdate = function(...)
        count = count + 1
        update(...)
    end
    windup.step(10)
    component.OnUpdate = nil
    return count
end

return fixture
