-- Giving an exported document its ids, and what else only the file that it replaces can know.
local keys = require("controller.keys")

local ids = {}

-- A link goes by its name and its target, and twins by their order.
---@param item table
---@param candidates table[]? The one that is found is taken out.
---@return table?
local function take_namesake(item, candidates)
    for index, old in ipairs(candidates or {}) do
        if old.name == item.name and old.to == item.to then
            return table.remove(assert(candidates), index)
        end
    end
end

---@param document table
---@param kind string
---@param item table
---@param old table Its namesake, or an empty table.
local function give(document, kind, item, old)
    for _, entry in ipairs(keys.lists[kind]) do
        local key = entry.key
        if key == "id" and not old.id then
            item.id, document.next_id = document.next_id, document.next_id + 1
        elseif key == "id" or key == "rig" or entry.type == "point" then
            item[key] = old[key]
        end
        for _, inner in ipairs(entry.of and item[key] or {}) do
            give(
                document,
                keys.kind_in(entry.of, inner),
                inner,
                take_namesake(inner, old[key]) or {}
            )
        end
    end
end

-- Whatever has the same path in `old` keeps its id and positions, and the document keeps its rig.
---@param document table
---@param old table? It is used up.
function ids.give(document, old)
    document.next_id = old and old.next_id or 1
    give(document, "controller", document, old or {})
end

return ids
