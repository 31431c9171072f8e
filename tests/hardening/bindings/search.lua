-- Finds arguments that a binding accepts, by following its errors, and then spoils each in turn.
local call = require("call")
local judge = require("judge")
local scenes = require("scene")
local values = require("values")

local MOST_ARGUMENTS, MOST_SWEEPS, PLAYS_IN_A_SCENE = 7, 80, 20
local UNREAD_AFTER = 4 * values.EFFORT -- so many values that all pass show that an argument is not read
local SAVED_PARTS = { sg = true, Animator = true, AnimState = true }

-- Of the other bad values, the least effort tries a random half.
local ALWAYS =
    { ["nil"] = true, ["0 / 0"] = true, ["math.huge"] = true, ["1e308"] = true, ["{}"] = true }

local ALL = { table.unpack(scenes.SOURCES) }
table.move(values.SOURCES, 1, #values.SOURCES, #ALL + 1, ALL)

local Search = {}
Search.__index = Search

local function with(sources, position, source)
    local copy = {}
    for index = 1, math.max(#sources, position) do
        copy[index] = index == position and source or sources[index] or "nil"
    end
    return copy
end

function Search:start_afresh()
    self.scene, self.plays = scenes.new(self.body), 0
end

-- Gives the kind of the error, or nothing.
function Search:try(sources)
    if self.plays >= PLAYS_IN_A_SCENE or not self.scene.inst:IsValid() then
        self:start_afresh()
    end
    local subject = call.subject(self.binding, sources)
    local make_call = call.prepare(self.binding, sources, self.scene, subject)
    local kind = not make_call and "absent" or make_call()
    if not kind or not self.answers[kind] then
        judge.try(subject, scenes.use, self.scene)
        judge.play(subject, 1)
        self.plays = self.plays + 1
        if not kind and sources[2] and not self.body and SAVED_PARTS[self.binding.path[2]] then
            judge.save_and_load(subject, self.scene.inst)
        end
    end
    if not kind then
        table.insert(self.accepted, sources)
    elseif not self.answers[kind] then
        self.answers[kind] = true
        table.insert(self.leads, sources)
    end
    return kind
end

-- Tries every value in one position, until one is accepted.
function Search:sweep(sources, position)
    local offset = values.roll(#ALL)
    for turn = 1, #ALL do
        local varied = with(sources, position, ALL[(turn + offset) % #ALL + 1])
        if not self:try(varied) then
            return varied
        end
    end
end

-- A new error may mean that one more check was passed, so it is followed up first.
function Search:climb()
    local first = self.binding.is_method and 2 or 1
    local jobs, followed = {}, 0
    for _ = 1, MOST_SWEEPS do
        for index = followed + 1, #self.leads do
            local lead = self.leads[index]
            for position = first, math.min(#lead + 3, MOST_ARGUMENTS) do
                local is_empty = (lead[position] or "nil") == "nil"
                table.insert(jobs, {
                    lead = lead,
                    position = position,
                    rank = (is_empty and 100 or 0) + index - position,
                })
            end
        end
        followed = #self.leads
        table.sort(jobs, function(a, b)
            return a.rank < b.rank
        end)
        local job = table.remove(jobs)
        local found = job and self:sweep(job.lead, job.position)
        if found or not job then
            return found
        end
    end
end

-- The same list with an optional argument more, if the binding reads one.
function Search:extend(sources)
    for _ = 1, #sources < MOST_ARGUMENTS and UNREAD_AFTER or 0 do
        if self:try(with(sources, #sources + 1, values.pick(ALL))) then
            return self:sweep(sources, #sources + 1)
        end
    end
end

function Search:spoil_each(sources)
    for position = self.binding.is_method and 2 or 1, #sources do
        for _, source in ipairs(values.SOURCES) do
            if ALWAYS[source] or values.roll(2) <= values.EFFORT then
                self:try(with(sources, position, source))
            end
        end
        for _ = 1, UNREAD_AFTER do
            self:try(with(sources, position, values.pick(scenes.SOURCES)))
        end
    end
end

-- A dot for a colon, and then other things in the object's place.
function Search:misplace_object(sources)
    self:try({ table.unpack(sources, 2) })
    for _, source in ipairs { "{}", "scene.action", "scene.inst.sg", values.pick(ALL) } do
        if not self:try(with(sources, 1, source)) then
            self:start_afresh()
        end
    end
end

-- Gives a list of arguments that was accepted, if there was one, and all those that were.
return function(binding, body)
    local self = setmetatable(
        { binding = binding, body = body, answers = {}, leads = {}, accepted = {} },
        Search
    )
    self:start_afresh()
    local least = { binding.is_method and "self" or nil }
    local longer = not self:try(least) and least or self:climb()
    local sources = longer
    while longer do
        sources, longer = longer, self:extend(longer)
    end
    self:spoil_each(sources or self.leads[#self.leads])
    local accepted = self.accepted
    self.accepted = {}
    if binding.is_method and not binding.code then
        self:misplace_object(sources or least)
    end
    return sources, accepted[1] and accepted or self.leads
end
