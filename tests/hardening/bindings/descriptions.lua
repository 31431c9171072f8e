-- Spoils one value at a time in the tables that describe a rig and a graph. Each is refused clearly,
-- or else plays.
local creature = require("creature")
local judge = require("judge")
local values = require("values")

local TRIES = 5 * values.EFFORT -- for each value in a description

-- The keys that lead to each value, short of the objects that other constructors have made.
local function list_places(description, path, places)
    for key, value in pairs(description) do
        local longer = { table.unpack(path) }
        table.insert(longer, key)
        table.insert(places, longer)
        if type(value) == "table" and not getmetatable(value) and not value.defline then
            list_places(value, longer, places)
        end
    end
end

-- A place starts with the number of the description, in the order that they are made.
local function places_in(make)
    local places, count = {}, 0
    make(function(description)
        count = count + 1
        list_places(description, { count }, places)
        return description
    end)
    return places
end

local function spoiler(place, source)
    local count = 0
    return function(description)
        count = count + 1
        local holder = count == place[1] and description or nil
        for index = 2, holder and #place - 1 or 0 do
            holder = holder[place[index]]
        end
        if holder then
            holder[place[#place]] = values.make(source)
        end
        return description
    end
end

local function play(subject, rig, graph)
    local inst = CreateEntity()
    judge.try(subject, function()
        inst.AnimState:SetRig(rig)
        inst:SetStateGraph(graph)
        inst.Animator:SetGroundHeight(0.2)
        judge.play(subject, 2)
        inst.sg:GoToState("attack")
    end)
    judge.play(subject, 8)
    judge.save_and_load(subject, inst)
    inst:Remove()
end

local function spoil_each(kind)
    local parts, refused, played = { rig = creature.rig(), graph = creature.graph() }, 0, 0
    for _, place in ipairs(places_in(creature[kind])) do
        for _ = 1, TRIES do
            local source = values.pick(values.SOURCES)
            local subject = {
                name = kind,
                describe = function()
                    return ("%s %s = %s"):format(kind, table.concat(place, "."), source)
                end,
            }
            if
                judge.try(subject, function()
                    parts[kind] = creature[kind](spoiler(place, source))
                end)
            then
                refused = refused + 1
            else
                played = played + 1
                play(subject, parts.rig, parts.graph)
            end
        end
    end
    print(("%s: %d refused, %d played"):format(kind, refused, played))
    assert(refused > 100 and played > 50)
end

spoil_each("rig")
spoil_each("graph")
judge.conclude()
