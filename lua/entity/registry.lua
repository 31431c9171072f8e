-- The entities that exist.
local registry = {}

---@type table<integer, Entity>
registry.by_guid = {}

local last_guid = 0

---@param inst Entity
function registry.add(inst)
    last_guid = last_guid + 1
    inst.GUID = last_guid
    registry.by_guid[last_guid] = inst
end

---@param inst Entity
function registry.remove(inst)
    registry.by_guid[inst.GUID] = nil
end

---@return Entity[] entities A new list, in creation order.
function registry.list()
    local list = {}
    for guid in next, registry.by_guid do
        list[#list + 1] = guid
    end
    table.sort(list)
    for index, guid in ipairs(list) do
        list[index] = registry.by_guid[guid]
    end
    return list
end

-- For table.sort: by entity, and within one entity in the order that they were numbered.
---@param a { inst: Entity, number: integer }
---@param b { inst: Entity, number: integer }
---@return boolean
function registry.comes_before(a, b)
    if a.inst == b.inst then
        return a.number < b.number
    end
    return a.inst.GUID < b.inst.GUID
end

return registry
