-- Finding a chart's states, groups and handlers by a part of their names.

local IS_SOUGHT = { state = true, group = true, handler = true }

-- Lower is better.
---@param node ChartNode
---@param words string[]
---@return integer? rank None unless it has every word.
local function rank_of(node, words)
    local whole, name = (node.path and node.id or node.name):lower(), node.name:lower()
    for _, word in ipairs(words) do
        if not whole:find(word, 1, true) then
            return nil
        end
    end
    local rank = name == words[1] and 1 or name:find(words[1] or "", 1, true) == 1 and 2 or 3
    return node.kind == "handler" and 4 or rank
end

-- An exact name comes first, then those that begin alike, and handlers last.
---@param chart GraphChart
---@param query string Words, in any order and case.
---@return ChartNode[]
return function(chart, query)
    local words, by_rank, found, switches = {}, { {}, {}, {}, {} }, {}, {}
    for word in query:lower():gmatch("%S+") do
        table.insert(words, word)
    end
    for _, edge in ipairs(chart.edges) do
        switches[edge.from] = true
    end
    for _, node in ipairs(chart.nodes) do
        local is_drawn = node.kind ~= "handler" or switches[node.id] or node.remark
        local rank = IS_SOUGHT[node.kind] and is_drawn and rank_of(node, words)
        if rank then
            table.insert(by_rank[rank], node)
        end
    end
    for _, nodes in ipairs(by_rank) do
        table.move(nodes, 1, #nodes, #found + 1, found)
    end
    return found
end
