-- The lengths of the clips that graphs are checked against.
local findings = require("tools.check.findings")
local host = require("host")
local project = require("tools.check.project")
local rigs = require("runtime.rigs")
local source = require("tools.common.source")

local art = {}

-- A clip that several files or banks have counts at its longest.
---@param rig Rig
---@param lengths ClipLengths
---@return ClipLengths lengths
function art.add_lengths(rig, lengths)
    for _, clip in ipairs(rig.clips) do
        lengths[clip.name] = math.max(lengths[clip.name] or 0, clip.length)
    end
    return lengths
end

---@param art_files string[]
---@return ClipLengths? lengths, string? problem
function art.lengths(art_files)
    local lengths = {}
    for _, path in ipairs(art_files) do
        if path:find("%.lua$") then
            project.enter(path)
        end
        local rig, problem = rigs.load(path)
        if not rig then
            return nil, problem
        end
        art.add_lengths(rig, lengths)
    end
    return lengths
end

---@param path string A controller file's.
---@return Origin
local function place_of_rig(path)
    local before = (source.text_of(path) or ""):match('^(.-)"rig"%s*:') or ""
    return { file = path, line = select(2, before:gsub("\n", "")) + 1 }
end

-- Of the rig that the graph's controller names, if it names one.
---@param graph StateGraph
---@return ClipLengths?
function art.own_lengths(graph)
    if not graph.rig_path then
        return nil
    end
    host.add_roots_of(graph.rig_path)
    local rig, problem = rigs.load(graph.rig_path)
    if not rig then
        local message = "its rig does not load, so no clip is checked: %s"
        findings.warn("bad-rig", place_of_rig(assert(graph.controller_path)), message, problem)
    end
    return rig and art.add_lengths(rig, {})
end

return art
