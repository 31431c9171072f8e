-- The first step of a layered layout: a rank for each node, so that most edges lead onward.

---@class Arc An edge, turned round if it closes a cycle.
---@field edge SketchEdge
---@field tail string
---@field head string

-- The order in which a depth-first walk finishes with the nodes. It starts from those that nothing
-- leads to, so that it is the ways back that get turned round.
---@param sketch Sketch
---@return string[]
local function finishing_order(sketch)
    local targets, is_target, is_seen, finished = {}, {}, {}, {}
    for _, node in ipairs(sketch.nodes) do
        targets[node.id] = {}
    end
    for _, edge in ipairs(sketch.edges) do
        table.insert(targets[edge.from], edge.to)
        is_target[edge.to] = true
    end
    local function visit(id)
        if not is_seen[id] then
            is_seen[id] = true
            for _, target in ipairs(targets[id]) do
                visit(target)
            end
            table.insert(finished, id)
        end
    end
    for _, wanted in ipairs { false, true } do
        for _, node in ipairs(sketch.nodes) do
            if (is_target[node.id] == true) == wanted then
                visit(node.id)
            end
        end
    end
    return finished
end

---@param sketch Sketch With no edge from a node to itself.
---@return table<string, integer> ranks From 1.
---@return Arc[] arcs Each from a lower rank to a higher.
return function(sketch)
    local finished, place, heads, tails, arcs = finishing_order(sketch), {}, {}, {}, {}
    for index, id in ipairs(finished) do
        place[id], heads[id], tails[id] = index, {}, {}
    end
    for index, edge in ipairs(sketch.edges) do
        local tail, head = edge.from, edge.to
        if place[tail] < place[head] then
            tail, head = head, tail
        end
        arcs[index] = { edge = edge, tail = tail, head = head }
        table.insert(heads[tail], head)
        table.insert(tails[head], tail)
    end

    local ranks = {}
    for index = #finished, 1, -1 do
        local id = finished[index]
        ranks[id] = 1
        for _, tail in ipairs(tails[id]) do
            ranks[id] = math.max(ranks[id], ranks[tail] + 1)
        end
    end
    -- A node with more ways out than in moves up to its targets, which shortens the whole.
    for _, id in ipairs(finished) do
        if #heads[id] > #tails[id] then
            ranks[id] = math.maxinteger
            for _, head in ipairs(heads[id]) do
                ranks[id] = math.min(ranks[id], ranks[head] - 1)
            end
        end
    end
    return ranks, arcs
end
