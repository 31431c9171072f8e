-- Lays out one connected graph in rows. Nodes take the odd rows and labels the even ones. An edge
-- has a cell of its own in each row that it passes, and bends only between rows, so it meets nothing.
local rank = require("studio.graph.ranks")
local rows = require("studio.graph.rows")

local NODE_ROOM, EDGE_ROOM = 12, 9
local SHORTEST_GAP, LONGEST_GAP = 11, 60
local GAP_PER_SIDESTEP = 0.14
local PORT_SPACING = 12
local CURVE_STEPS = 6

---@class Grid
---@field is_downward boolean
---@field rows Cell[][]
---@field middles number[] Of each row, the way that the edges run.
---@field lengths number[]
local Grid = {}
Grid.__index = Grid

-- From along and across to x and y, or back.
---@param first number
---@param second number
---@return number, number
function Grid:Turn(first, second)
    if self.is_downward then
        return second, first
    end
    return first, second
end

---@param row integer
---@param size Size?
---@param room number
---@return Cell
function Grid:Add(row, size, room)
    local length, breadth = self:Turn(size and size.width or 0, size and size.height or 0)
    local cell = { row = row, length = length, breadth = breadth + room, before = {}, after = {} }
    self.rows[row] = self.rows[row] or {}
    self.lengths[row] = math.max(self.lengths[row] or 0, length)
    table.insert(self.rows[row], cell)
    return cell
end

---@param tail Cell
---@param head Cell
---@param label Size?
---@return Cell[] chain From the tail to the head.
---@return Cell label_cell
function Grid:Join(tail, head, label)
    local chain, label_row = { tail }, tail.row + 1 + math.floor((head.row - tail.row) / 4) * 2
    for row = tail.row + 1, head.row do
        local size = row == label_row and label or nil
        local cell = row == head.row and head or self:Add(row, size, size and 4 or EDGE_ROOM)
        table.insert(chain[#chain].after, cell)
        table.insert(cell.before, chain[#chain])
        table.insert(chain, cell)
    end
    return chain, chain[label_row - tail.row + 1]
end

-- Rows stand further apart where edges have far to go sideways.
---@return number length Of the whole.
function Grid:SpaceRows()
    local reached = 0
    for index, row in ipairs(self.rows) do
        local gap = 0
        for _, cell in ipairs(row) do
            for _, earlier in ipairs(cell.before) do
                local wanted = SHORTEST_GAP + math.abs(cell.at - earlier.at) * GAP_PER_SIDESTEP
                gap = math.max(gap, math.min(wanted, LONGEST_GAP))
            end
        end
        self.middles[index] = reached + gap + self.lengths[index] / 2
        reached = reached + gap + self.lengths[index]
    end
    return reached
end

---@param cell Cell
---@param size Size
---@return Rect
function Grid:Box(cell, size)
    local x, y = self:Turn(self.middles[cell.row], cell.at)
    local width, height = size.width, size.height
    return { x = x - width / 2, y = y - height / 2, width = width, height = height }
end

-- Where an edge meets a node. They are spread along its side, in the order that they arrive.
---@param node Cell
---@param side Cell[] Its `before` or `after`.
---@param neighbour Cell
---@return number
local function port(node, side, neighbour)
    local earlier = 0
    for _, other in ipairs(side) do
        earlier = earlier + (other.at < neighbour.at and 1 or 0)
    end
    local spacing = math.min(PORT_SPACING, (node.breadth - NODE_ROOM) / #side)
    return node.at + (earlier - (#side - 1) / 2) * spacing
end

---@param chain Cell[]
---@return Point[]
function Grid:Trace(chain)
    local tail, head, points = chain[1], chain[#chain], {}
    local function add(along, across)
        local x, y = self:Turn(along, across)
        table.insert(points, { x = x, y = y })
    end
    local across = port(tail, tail.after, chain[2])
    add(self.middles[tail.row] + tail.length / 2, across)
    for index = 2, #chain do
        local cell = chain[index]
        local from = self.middles[cell.row - 1] + self.lengths[cell.row - 1] / 2
        local to = self.middles[cell.row] - self.lengths[cell.row] / 2
        local sidestep = (cell == head and port(head, head.before, chain[index - 1]) or cell.at)
            - across
        for step = 0, math.abs(sidestep) > 0.01 and CURVE_STEPS or -1 do
            local share = step / CURVE_STEPS
            local eased = share * share * (3 - 2 * share)
            add(from + (to - from) * (1.5 * share - 0.5 * eased), across + sidestep * eased)
        end
        across = across + sidestep
    end
    add(self.middles[head.row] - head.length / 2, across)
    return points
end

---@param list any[]
local function reverse(list)
    for index = 1, math.floor(#list / 2) do
        list[index], list[#list + 1 - index] = list[#list + 1 - index], list[index]
    end
end

---@param sketch Sketch Connected, and with no edge from a node to itself.
---@param is_downward boolean Or else rightward.
---@return Layout layout With its corner at the origin.
return function(sketch, is_downward)
    local grid =
        setmetatable({ is_downward = is_downward, rows = {}, middles = {}, lengths = {} }, Grid)
    local ranks, arcs = rank(sketch)
    local first, cells, chains, label_cells = math.maxinteger, {}, {}, {}
    for _, node in ipairs(sketch.nodes) do
        first = math.min(first, ranks[node.id])
    end
    for _, node in ipairs(sketch.nodes) do
        cells[node.id] = grid:Add((ranks[node.id] - first) * 2 + 1, node, NODE_ROOM)
    end
    for _, arc in ipairs(arcs) do
        chains[arc], label_cells[arc] = grid:Join(cells[arc.tail], cells[arc.head], arc.edge.label)
    end
    grid.rows = rows.untangle(grid.rows)
    local breadth = rows.place(grid.rows)
    local width, height = grid:Turn(grid:SpaceRows(), breadth)

    local boxes, routes = {}, {}
    for _, node in ipairs(sketch.nodes) do
        boxes[node.id] = grid:Box(cells[node.id], node)
    end
    for _, arc in ipairs(arcs) do
        local edge, points = arc.edge, grid:Trace(chains[arc])
        if arc.tail ~= edge.from then
            reverse(points)
        end
        routes[edge.id] =
            { points = points, label = edge.label and grid:Box(label_cells[arc], edge.label) }
    end
    return { boxes = boxes, routes = routes, x = 0, y = 0, width = width, height = height }
end
