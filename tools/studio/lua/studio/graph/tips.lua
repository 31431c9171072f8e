-- What the pointer is told about a node or an edge.
local tips = {}

local MOST_LINES = 10

local KINDS = {
    group = "a group: double-click to enter it",
    outside = "outside this level: double-click to go there",
    missing = "no such state",
}

---@param lines string[]
---@return string
local function joined(lines)
    if #lines > MOST_LINES + 1 then
        local shown = table.concat(lines, "\n", 1, MOST_LINES)
        return ("%s\nand %d more"):format(shown, #lines - MOST_LINES)
    end
    return table.concat(lines, "\n")
end

---@param card Card
---@return string
local function heading(card)
    local node, marks = card.node, {}
    marks[#marks + 1] = node.is_default and "default" or nil
    marks[#marks + 1] = node.is_busy and "busy" or nil
    marks[#marks + 1] = KINDS[node.kind]
    return (node.path or node.name) .. (marks[1] and " (" .. table.concat(marks, ", ") .. ")" or "")
end

-- Its ways out, and then its ways in.
---@param board Board
---@param card Card
---@return string
function tips.of_card(board, card)
    local lines = { heading(card), card.node.remark }
    for _, other in ipairs(card.joined) do
        table.insert(lines, other.name)
    end
    for _, way in ipairs { { "from", "to", "→ " }, { "to", "from", "← " } } do
        local near, far, sign = table.unpack(way)
        for _, arrow in ipairs(card.arrows) do
            local when = arrow.edge.lines[1] and ": " .. table.concat(arrow.edge.lines, ", ") or ""
            if arrow[near] == card.id then
                table.insert(lines, sign .. board.card_of[arrow[far]].title .. when)
            end
        end
    end
    for _, name in ipairs(board.level.beyond[card.id] or {}) do
        table.insert(lines, (card.node.kind == "exit" and "→ " or "← ") .. name)
    end
    return joined(lines)
end

local EDGE_KINDS = { link = "a link", default = "the default", script = "a script" }

---@param board Board
---@param edge ChartEdge
---@return string
function tips.of_edge(board, edge)
    local from, to = board.card_of[edge.from].title, board.card_of[edge.to].title
    return joined {
        ("%s → %s (%s)"):format(from, to, EDGE_KINDS[edge.kind]),
        table.unpack(edge.lines),
    }
end

return tips
