-- Takes a world through a recording, and stops it at the first tick that differs.
local core = require("core")
local modules = require("runtime.modules")
local paths = require("replay.paths")
local sources = require("runtime.sources")
local tick = require("runtime.tick")
local witness = require("replay.witness")

---@class Difference
---@field step Entry What the recording has there.
---@field cause string
---@field testimony Testimony

---@class Player
---@field recording Recording
---@field folder string The working folder.
---@field at integer The next of the recording's steps.
---@field saves table<string, { text: string?, stamp: integer? }> Each edited file, as it is by now.
---@field was_read table<string, boolean>
---@field read_count integer
---@field difference Difference?
---@field is_over boolean? There is nothing more to compare.
---@field testify fun(): Testimony
local Player = {}
Player.__index = Player

-- The error that ends a script once the replay is over.
Player.STOP = "the replay is over"

-- The watcher may wait for a file to settle before it reloads.
local MOST_POLLS = 64

-- The next step that is not an edit.
---@return Entry?
function Player:peek()
    local steps, at = self.recording.steps, self.at
    while steps[at] and steps[at].kind == "edit" do
        at = at + 1
    end
    return steps[at]
end

function Player:take_edits()
    local step = self.recording.steps[self.at]
    while step and step.kind == "edit" do
        self.saves[step.path] = { text = step.text, stamp = step.line }
        self.at = self.at + 1
        step = self.recording.steps[self.at]
    end
end

---@return Entry?
function Player:take()
    self:take_edits()
    self.at = self.at + 1
    return self.recording.steps[self.at - 1]
end

-- Files that were edited during the run come from the recording.
function Player:stand_in_for_files()
    local read_file, file_stamp, file_digest = core.read_file, core.file_stamp, core.file_digest
    function core.read_file(path)
        local name = paths.name(self.folder, path)
        if self.was_read[name] then
            self:take_edits()
        end
        self.was_read[name], self.read_count = true, self.read_count + 1
        local save = self.saves[name]
        if save and save.text then
            return save.text
        end
        return read_file(path)
    end
    function core.file_stamp(path)
        local save = self.saves[paths.name(self.folder, path)]
        return (save or { stamp = file_stamp(path) }).stamp
    end
    function core.file_digest(path)
        local save = self.saves[paths.name(self.folder, path)]
        if save and save.text then
            return save.text == "" and sources.EMPTY or core.digest(save.text) + 1
        end
        return file_digest(path)
    end
end

-- The watcher is polled only where the recording has a reload, and then until it tries one.
function Player:stand_in_for_watcher()
    local windup = modules.environment.windup
    local reload_changed = windup.reload_changed
    windup.reload_changed = core.anchored(function()
        tick.require_between("windup.reload_changed")
        local step, read_count = self:peek(), self.read_count
        if step and step.kind == "reload" then
            self:take()
            for _ = 1, MOST_POLLS do
                local results = reload_changed()
                if results[1] or self.read_count > read_count then
                    return results
                end
            end
        end
        return {}
    end)
end

---@param step Entry
---@param kind "tick"|"end" What the run has come to.
---@param testimony Testimony
---@return string? cause
local function compare(step, kind, testimony)
    if step.kind ~= kind and kind == "end" then
        return "the run ended, but the recorded one went on"
    elseif step.kind == "end" and kind == "tick" then
        return "the run went on, but the recorded one ended"
    elseif step.kind ~= kind then
        return ("the run did not take the recorded %s"):format(step.kind)
    elseif step.events ~= testimony.events then
        return "other things happened"
    elseif step.entities ~= testimony.entities then
        return "the same things happened, but an entity's place, heading or state is not the same"
    end
end

---@param kind "tick"|"end"
---@param testimony Testimony
---@return Entry? step
function Player:check(kind, testimony)
    local step = not self.is_over and self:take() or nil
    local cause = step and compare(step, kind, testimony)
    if step and cause then
        self.difference = { step = step, cause = cause, testimony = testimony }
    end
    self.is_over = self.is_over or cause ~= nil or not self:peek()
    return step
end

-- Does what the window did. As there, an error does not end the run.
---@param inputs table<string, fun(entry: Entry)> What to do with a key, and with a switch.
function Player:drive(inputs)
    local windup = modules.environment.windup
    local step = self:peek()
    while step and step.kind ~= "end" and not self.is_over do
        if inputs[step.kind] then
            pcall(inputs[step.kind], self:take())
        else
            pcall(step.kind == "tick" and windup.step or windup.reload_changed)
        end
        local following = self:peek()
        step = following ~= step and following or nil
    end
end

---@param succeeded boolean
function Player:finish(succeeded)
    local testimony = self.testify()
    local step = self:check("end", testimony)
    -- A window can fail for reasons that are not the scene's.
    local is_script = self.recording.command == "run"
    if step and not self.difference and is_script and succeeded ~= (step.outcome == "ok") then
        local cause = succeeded and "the script succeeded, but the recorded one failed"
            or "the script failed, but the recorded one succeeded"
        self.difference = { step = step, cause = cause, testimony = testimony }
    end
end

-- The world must be new.
---@param recording Recording
---@param folder string The working folder.
---@return Player
function Player.start(recording, folder)
    local self = setmetatable({ recording = recording, folder = folder, at = 1 }, Player)
    self.saves, self.was_read, self.read_count = {}, {}, 0
    for _, step in ipairs(recording.steps) do
        if step.kind == "edit" then
            local text = recording.originals[step.path] -- with none, the file is yet to be made
            self.saves[step.path] = { text = text, stamp = text and 1 }
        end
    end
    math.randomseed(recording.seed)
    self:stand_in_for_files()
    self:stand_in_for_watcher()
    self.testify = witness.start(function(testimony)
        self:check("tick", testimony)
        if self.is_over then
            error(Player.STOP, 0)
        end
    end)
    return self
end

return Player
