-- One level of a chart: what a layer or a group holds, with its groups closed and a stub for each
-- node outside that it has to do with.

---@class Level
---@field id string
---@field trail ChartNode[] From its layer down to itself.
---@field nodes ChartNode[]
---@field edges ChartEdge[] With the chart's ids, and ends that are among `nodes`.
---@field by_id table<string, ChartNode> Of `nodes`.
---@field all table<string, ChartNode> Of the whole chart.
---@field entry string? Its Entry's id.
---@field exit string?
---@field beyond table<string, string[]> The outside nodes that lead to its Entry, or from its Exit.
local Level = {}
Level.__index = Level

-- The node that is, or holds, a node of the chart.
---@param id string?
---@return string? id None if that lies outside.
function Level:Holder(id)
    local node = self.all[id]
    while node and node.parent ~= self.id do
        node = self.all[node.parent]
    end
    return node and node.id
end

-- The same, or else its stub.
---@param id string?
---@return string?
function Level:Place(id)
    return self:Holder(id) or self.by_id[id] and id
end

-- What to call a node from elsewhere. An Entry, Exit or Any State goes by its group's name.
---@param id string
---@return string
function Level:Title(id)
    local node = self.all[id]
    local parent = self.all[node.parent]
    return node.path or node.kind ~= "handler" and parent and parent.path or node.name
end

---@param id string A group's.
---@return integer count At any depth.
function Level:CountStates(id)
    local count = 0
    for inner, node in pairs(self.all) do
        count = count + (node.kind == "state" and self:Holder(inner) == id and 1 or 0)
    end
    return count
end

---@param node ChartNode
function Level:Add(node)
    self.by_id[node.id] = node
    table.insert(self.nodes, node)
    if node.kind == "entry" or node.kind == "exit" then
        self[node.kind], self.beyond[node.id] = node.id, {}
    end
end

---@param id string
---@return string
function Level:Stub(id)
    if not self.by_id[id] then
        self:Add { id = id, kind = "outside", name = self:Title(id), item = self.all[id].item }
    end
    return id
end

-- Whether an edge is a closed group's own affair.
---@param edge ChartEdge
---@param from string? The holders of its ends.
---@param to string?
---@return boolean
function Level:IsInner(edge, from, to)
    return from == to and self.all[to].kind == "group" and edge.to ~= to
end

---@param edge ChartEdge
function Level:AddEdge(edge)
    local from, to = self:Holder(edge.from), self:Holder(edge.to)
    if edge.to == self.id and self.entry and not from then
        table.insert(self.beyond[self.entry], self:Title(edge.from))
    elseif edge.from == self.exit and not to then
        table.insert(self.beyond[self.exit], self:Title(edge.to))
    elseif (from or to) and not self:IsInner(edge, from, to) then
        table.insert(self.edges, {
            id = edge.id,
            kind = edge.kind,
            from = from or self:Stub(edge.from),
            to = to or self:Stub(edge.to),
            lines = edge.lines,
            label = edge.label,
            link = edge.link,
            item = edge.item,
            is_muted = edge.is_muted,
            inner = to and to ~= edge.to and self.all[edge.to].name or nil,
        })
    end
end

---@param chart GraphChart
---@return table<string, ChartNode>
function Level.index(chart)
    local all = {}
    for _, node in ipairs(chart.nodes) do
        all[node.id] = node
    end
    return all
end

---@param chart GraphChart
---@param id string A layer's or a group's.
---@return Level
function Level.new(chart, id)
    local all = Level.index(chart)
    local self = { id = id, trail = {}, nodes = {}, edges = {}, by_id = {}, all = all, beyond = {} }
    setmetatable(self, Level)
    while all[id] do
        table.insert(self.trail, 1, all[id])
        id = all[id].parent
    end
    for _, node in ipairs(chart.nodes) do
        if node.parent == self.id then
            self:Add(node)
        end
    end
    for _, edge in ipairs(chart.edges) do
        self:AddEdge(edge)
    end
    return self
end

return Level
