-- The rows of a layered layout: the order within each that crosses least, and then places.
local rows = {}

-- A node, a label, or a place that an edge passes through.
---@class Cell
---@field row integer
---@field length number The way that the edges run.
---@field breadth number Along its row, with the room that it keeps clear.
---@field before Cell[] Its neighbours in the row before.
---@field after Cell[]
---@field at number Its middle, along its row. While ordering, its index.
---@field is_solid boolean It is a node or a label.
---@field low number How far along the row its edges may stray,
---@field high number each way.

local ORDER_SWEEPS, PLACE_SWEEPS, EVEN_SWEEPS = 8, 10, 5

---@param cells Cell[]
---@param otherwise number
---@return number
local function mean_place(cells, otherwise)
    local sum = 0
    for index = 1, #cells do
        sum = sum + cells[index].at
    end
    return cells[1] and sum / #cells or otherwise
end

---@param row Cell[]
local function number(row)
    for index, cell in ipairs(row) do
        cell.at = index
    end
end

---@param row Cell[]
---@param side "before"|"after"
local function sort_towards(row, side)
    local wanted = {}
    for _, cell in ipairs(row) do
        wanted[cell] = mean_place(cell[side], cell.at)
    end
    table.sort(row, function(one, other)
        if wanted[one] == wanted[other] then
            return one.at < other.at
        end
        return wanted[one] < wanted[other]
    end)
    number(row)
end

-- Of the edges of two cells in one row, when `first` is the earlier.
---@param first Cell
---@param second Cell
---@param side "before"|"after"
---@return integer
local function crossings(first, second, side)
    local count = 0
    for _, one in ipairs(first[side]) do
        for _, other in ipairs(second[side]) do
            count = count + (one.at > other.at and 1 or 0)
        end
    end
    return count
end

---@param row Cell[]
local function swap_neighbours(row)
    for index = 1, #row - 1 do
        local one, other = row[index], row[index + 1]
        local kept = crossings(one, other, "before") + crossings(one, other, "after")
        if kept > 0 and crossings(other, one, "before") + crossings(other, one, "after") < kept then
            row[index], row[index + 1], one.at, other.at = other, one, other.at, one.at
        end
    end
end

---@param all Cell[][]
---@return integer
local function count_crossings(all)
    local count = 0
    for index = 1, #all - 1 do
        local arrived, width = {}, #all[index + 1]
        for _, cell in ipairs(all[index]) do
            for _, target in ipairs(cell.after) do
                for place = target.at + 1, width do
                    count = count + (arrived[place] or 0)
                end
            end
            for _, target in ipairs(cell.after) do
                arrived[target.at] = (arrived[target.at] or 0) + 1
            end
        end
    end
    return count
end

-- Odd sweeps go onward, looking back. Even ones go back, looking onward.
---@param all Cell[][]
---@param count integer
---@param visit fun(row: Cell[], side: "before"|"after")
local function sweep(all, count, visit)
    local is_onward = count % 2 == 1
    for index = 1, #all do
        visit(all[is_onward and index or #all + 1 - index], is_onward and "before" or "after")
    end
end

---@param all Cell[][]
---@return Cell[][] ordered
function rows.untangle(all)
    local best, fewest = {}, math.huge
    sweep(all, 1, number)
    for count = 1, ORDER_SWEEPS do
        sweep(all, count, sort_towards)
        sweep(all, count, swap_neighbours)
        local found = count_crossings(all)
        if found < fewest then
            fewest = found
            for index, row in ipairs(all) do
                best[index] = table.move(row, 1, #row, 1, {})
            end
        end
        if found == 0 then
            break
        end
    end
    return best
end

-- Puts each cell as near its neighbours as the row's order allows. Cells that would overlap join
-- in a block, which goes where they want it on average.
---@param row Cell[]
---@param side "before"|"after"
---@param is_even boolean? It heeds both sides alike.
local function settle(row, side, is_even)
    local blocks, offsets, offset = {}, {}, 0
    local other_side = side == "before" and "after" or "before"
    for index, cell in ipairs(row) do
        offsets[index], offset = offset + cell.breadth / 2, offset + cell.breadth
        local wanted = mean_place(cell[side][1] and cell[side] or cell[other_side], cell.at)
        if is_even then
            wanted = (wanted + mean_place(cell[other_side], wanted)) / 2
        end
        local block = { first = index, count = 1, sum = wanted - offsets[index] }
        local last = blocks[#blocks]
        while last and last.sum / last.count > block.sum / block.count do
            last.count, last.sum = last.count + block.count, last.sum + block.sum
            block = table.remove(blocks)
            last = blocks[#blocks]
        end
        table.insert(blocks, block)
    end
    for _, block in ipairs(blocks) do
        for index = block.first, block.first + block.count - 1 do
            row[index].at = block.sum / block.count + offsets[index]
        end
    end
end

-- Sets every cell's `at`, from 0.
---@param all Cell[][]
---@return number breadth Of the whole.
function rows.place(all)
    for count = 1, PLACE_SWEEPS do
        sweep(all, count, function(row, side)
            settle(row, side, count > PLACE_SWEEPS - EVEN_SWEEPS)
        end)
    end
    local low, high = math.huge, -math.huge
    for _, row in ipairs(all) do
        low = math.min(low, row[1].at - row[1].breadth / 2)
        high = math.max(high, row[#row].at + row[#row].breadth / 2)
    end
    for _, row in ipairs(all) do
        for _, cell in ipairs(row) do
            cell.at = cell.at - low
        end
    end
    return high - low
end

return rows
