-- What a drag on the editor's graph does: move cards, draw or retarget a link, or select a box.
local arrows = require("studio.graph.arrows")
local camera = require("studio.graph.camera")
local canvas = require("studio.editor.canvas")
local draw = require("studio.draw")
local placing = require("studio.editor.placing")
local route = require("studio.graph.route")
local session = require("studio.editor.session")
local theme = require("studio.theme")
local ui = require("studio.ui")

local rect = ui.rect

local drags = {}

-- Points are on the board.
---@class Drag
---@field follow fun(at: Point) On each frame. It paints too.
---@field drop fun()
---@field cancel fun()?

---@param box Rect On the board.
---@return Rect
local function project(box)
    return camera.project(canvas.view:Camera(), canvas.view.area, box)
end

---@param box Rect
---@param colour Colour
local function outline(box, colour)
    local left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
    draw.box(box, draw.fade(colour, 0.15))
    draw.box(rect.new(left, top, box.width, 1), colour)
    draw.box(rect.new(left, bottom - 1, box.width, 1), colour)
    draw.box(rect.new(left, top, 1, box.height), colour)
    draw.box(rect.new(right - 1, top, 1, box.height), colour)
end

---@param area Rect In the window.
local function mark_target(area)
    outline(rect.inset(area, -4), theme.good)
end

---@param board Board
---@param at Point
---@param accepts fun(card: Card): boolean?
---@return Card?
local function card_at(board, at, accepts)
    for index = #board.cards, 1, -1 do
        local card = board.cards[index]
        if rect.contains(rect.inset(card.box, -4), at.x, at.y) and accepts(card) then
            return card
        end
    end
end

---@param list any[]?
---@return table<any, boolean>
local function set_of(list)
    local set = {}
    for _, item in ipairs(list or {}) do
        set[item] = true
    end
    return set
end

-- What the model calls a card as a link's end.
---@param node ChartNode
---@return integer|"exit"|nil
local function as_target(node)
    if node.kind == "exit" then
        return "exit"
    end
    return canvas.view.nodes[node.id].path and node.item or nil
end

-- An arrow from a card to the pointer, which lands on any of `targets`.
---@param board Board
---@param from Card
---@param targets (integer|"exit")[]?
---@param land fun(target: integer|"exit")
---@return Drag
local function arrow_from(board, from, targets, land)
    local is_target, has_left, over = set_of(targets), false, nil
    local function follow(at)
        has_left = has_left or not rect.contains(rect.inset(from.box, -12), at.x, at.y)
        over = card_at(board, at, function(card)
            return has_left and is_target[as_target(card.node)]
        end)
        if over then
            mark_target(project(over.box))
        end
        local tip = { x = ui.pointer.x, y = ui.pointer.y }
        arrows.paint_loose(
            route.border(project(from.box), tip),
            tip,
            over and theme.good or theme.blue
        )
    end
    local function drop()
        if over then
            land((assert(as_target(over.node))))
        end
    end
    return { follow = follow, drop = drop }
end

---@param node ChartNode
---@return ControllerSource
local function as_source(node)
    return canvas.is_port(node) and { [node.kind] = node.item } or node.item --[[@as integer]]
end

---@param from ChartNode
---@param to integer|"exit"
local function add_link(from, to)
    session.change(function(model)
        local id, refusal = model:AddLink(as_source(from), to)
        canvas.select(id and { id } or session.selected)
        return id, refusal
    end)
end

---@param board Board
---@param from Card
---@return Drag
function drags.link(board, from)
    return arrow_from(board, from, session.model:LinkTargets(as_source(from.node)), function(to)
        add_link(from.node, to)
    end)
end

-- The way from Entry to the default can be dragged too.
---@param board Board
---@param edge ChartEdge
---@return Drag
function drags.retarget(board, edge)
    local siblings = assert(session.model:Get(canvas.holder())).states
    local targets = edge.item and session.model:LinkTargets(edge.item) or siblings
    return arrow_from(board, board.card_of[edge.from], targets, function(to)
        if edge.item then
            session.edit("Retarget", edge.item, to)
        else
            session.edit("SetDefault", to)
        end
    end)
end

-- The closed group or the breadcrumb under the pointer, which is marked.
---@param board Board
---@param at Point
---@param is_home table<integer, boolean> Where the cards may go.
---@return integer?
local function home_at(board, at, is_home)
    local hovered = ui.hovered() or { id = "" }
    local crumb = canvas.view.nodes[hovered.id:match("^graph/crumb/(.*)$")]
    if crumb and is_home[crumb.item] then
        ui.float(function()
            mark_target(rect.inset(hovered.area, 4))
        end)
        return crumb.item
    end
    local group = card_at(board, at, function(card)
        return card.node.kind == "group" and is_home[card.node.item]
    end)
    if group then
        mark_target(project(group.box))
    end
    return group and group.node.item
end

-- Their old places would mean nothing there. The view follows them up, but not into a group.
---@param board Board
---@param ids integer[]
---@param home integer
local function move_into(board, ids, home)
    local is_upward = false
    for _, level in ipairs(board.level.trail) do
        is_upward = is_upward or level.item == home
    end
    session.step("Move to group", function(model)
        for _, id in ipairs(ids) do
            model:Set(id, "position", nil)
        end
        session.select(is_upward and ids or {})
        return model:Move(ids, home)
    end)
end

---@param board Board
---@return table<Card, number[]> starts The middles of the cards that are selected.
---@return integer[] ids Of the states and groups among them.
local function selected_cards(board)
    local picked, starts, ids = canvas.picked(), {}, {}
    for _, card in ipairs(board.cards) do
        if picked[card.id] then
            starts[card], ids[#ids + 1] =
                { placing.middle(card) }, card.node.path and card.node.item
        end
    end
    return starts, ids
end

-- Every group is offered, so that one that cannot take the cards says why.
---@param board Board
---@param ids integer[]
---@return table<integer, boolean>
local function homes_for(board, ids)
    local is_moving, is_home = set_of(ids), {}
    for _, node in pairs(ids[1] and board.level.all or {}) do
        if node.kind == "group" or node.kind == "layer" then
            is_home[node.item] = not is_moving[node.item]
        end
    end
    return is_home
end

-- Moves what is selected. An Entry or Any State that lands on a node makes a link instead.
---@param board Board
---@param held Card
---@param start Point
---@return Drag
function drags.move(board, held, start)
    local starts, ids = selected_cards(board)
    local is_home, home, linked = homes_for(board, ids), nil, nil
    local can_link = not ids[1] and (held.node.kind == "entry" or held.node.kind == "any")
    local link, x, y = can_link and drags.link(board, held), placing.middle(held)
    local function shift(dx, dy)
        for card, middle in pairs(starts) do
            placing.put(card, middle[1] + dx, middle[2] + dy)
        end
        placing.settle(board)
    end
    local function cancel()
        shift(0, 0)
    end
    local function follow(at)
        linked = link
            and card_at(board, at, function(card)
                return card.node.path ~= nil
            end)
        if link and linked then
            cancel()
            return link.follow(at)
        end
        shift(placing.snap(x + at.x - start.x) - x, placing.snap(y + at.y - start.y) - y)
        home = home_at(board, at, is_home)
    end
    local function drop()
        if link and linked then
            link.drop()
        elseif home then
            cancel()
            move_into(board, ids, home)
        elseif rect.contains(canvas.view.area, ui.pointer.x, ui.pointer.y) then
            session.step("Move", function(model)
                return placing.store(model, board)
            end)
        else
            cancel()
        end
    end
    return { follow = follow, drop = drop, cancel = cancel }
end

-- It takes the cards that it touches, or if there are none the links whose labels it does.
---@param board Board
---@param box Rect
---@return integer[] ids, table<string, boolean> ports
local function within(board, box)
    local ids, ports, links = {}, {}, {}
    for _, card in ipairs(board.cards) do
        if rect.overlaps(card.box, box) then
            ids[#ids + 1], ports[card.id] =
                card.node.path and card.node.item, canvas.is_port(card.node) or nil
        end
    end
    for _, arrow in ipairs(board.arrows) do
        local label = arrow.route and arrow.route.label
        links[#links + 1] = label and rect.overlaps(label, box) and arrow.edge.item or nil
    end
    return (ids[1] or next(ports)) and ids or links, ports
end

---@param board Board
---@param start Point
---@return Drag
function drags.box(board, start)
    local kept = ui.pointer.shift and session.selected or {}
    local function follow(at)
        local box = route.bounds { start, at }
        local ids, ports = within(board, box)
        local is_taken = set_of(ids)
        for _, id in ipairs(kept) do
            ids[#ids + 1] = not is_taken[id] and id or nil
        end
        canvas.select(ids, ports)
        outline(project(box), theme.blue)
    end
    return { follow = follow, drop = function() end }
end

return drags
