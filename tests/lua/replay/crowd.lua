-- Everything here would go another way in each process under Lua's own pairs, next and sort.
local set, bystanders = {}, {}
for index = 1, 40 do
    set[CreateEntity()] = "entity" .. index
    set[{ id = "A" .. index }] = "action" .. index
    set[Action {}] = "nameless" .. index
    set["key" .. index] = "string" .. index
end

local herald = CreateEntity()
math.randomseed()
for _, name in pairs(set) do
    herald:PushEvent(name, { roll = math.random(100) })
end
windup.step(1)
herald:PushEvent(select(2, next(set)))

-- The pivot of a quicksort's first pass is the least of these, which makes Lua's turn to the clock.
for index = 1, 2000 do
    bystanders[index] = { index = index, rank = index % 1000 < 2 and 0 or math.random(3) }
end
table.sort(bystanders, function(a, b)
    return a.rank < b.rank
end)
herald.Transform:SetPosition(bystanders[700].index, 0, bystanders[1400].index)
windup.step(tonumber(arg[1]) or 2)
print(herald:GetPosition())
