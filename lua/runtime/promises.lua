-- Work that has to follow a change, such as committing or undoing a reload. Running out of memory
-- can stop any line, so it is promised before the change, and repair.lua keeps what was not kept.
local promises = {}

---@type function[]
local open = {}

---@param fn function Must bear being stopped anywhere and run again.
---@return function keep
function promises.make(fn)
    local function keep()
        fn()
        for index = #open, 1, -1 do
            if open[index] == keep then
                table.remove(open, index)
            end
        end
    end
    open[#open + 1] = keep
    return keep
end

-- The innermost first.
function promises.keep_all()
    while open[1] do
        open[#open]()
    end
end

return promises
