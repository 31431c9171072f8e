-- Puts the findings on a chart: as badges, and as words for its tips.
local Level = require("studio.graph.level")
local session = require("studio.editor.session")
local theme = require("studio.theme")

---@param badges table<string, Badge>
---@param id string
---@param finding ControllerFault
local function count(badges, id, finding)
    local old = badges[id] or { text = "0", colour = theme.accent }
    local colour = finding.severity == "error" and theme.bad or old.colour
    badges[id] = { text = tostring(tonumber(old.text) + 1), colour = colour }
end

---@param node ChartNode
---@param line string
local function remark(node, line)
    node.remark = node.remark and node.remark .. "\n" .. line or line
end

-- A group counts all that it holds. A layer's own findings go on its Entry.
---@param chart GraphChart It has not been viewed yet.
---@return table<string, Badge> of_nodes, table<string, Badge> of_edges
return function(chart)
    local nodes, of_nodes, of_edges = Level.index(chart), {}, {}
    local function mark_upward(node, finding)
        while node and node.parent do
            count(of_nodes, node.id, finding)
            remark(node, ("%s: %s"):format(finding.severity, finding.message))
            node = nodes[node.parent]
        end
    end
    for _, node in ipairs(chart.nodes) do
        local is_bearer = node.path or node.kind == "entry" and not nodes[node.parent].parent
        for _, finding in ipairs(is_bearer and session.findings_of(node.item) or {}) do
            mark_upward(node, finding)
        end
    end
    for _, edge in ipairs(chart.edges) do
        for _, finding in ipairs(session.findings_of(edge.item)) do
            count(of_edges, edge.id, finding)
            table.insert(edge.lines, ("%s: %s"):format(finding.severity, finding.message))
            mark_upward(nodes[nodes[edge.from].parent], finding)
        end
    end
    return of_nodes, of_edges
end
