-- windup check: finds faults in stategraphs without playing them.
local check_busy = require("tools.check.busy")
local check_calls = require("tools.check.calls")
local check_clips = require("tools.check.clips")
local check_links = require("tools.check.links")
local check_reach = require("tools.check.reach")
local check_targets = require("tools.check.targets")
local diagnostics = require("runtime.diagnostics")
local files = require("runtime.files")
local findings = require("tools.check.findings")
local game = require("game")
local loading = require("tools.check.loading")
local output = require("tools.common.output")
local paths = require("tools.common.paths")
local project = require("tools.check.project")
local report = require("tools.check.report")
local review = require("mods.review")
local rigs = require("runtime.rigs")
local roster = require("mods.roster")
local source = require("tools.common.source")

---@param name string
---@param path string
---@return any
local function is_stategraph(name, path)
    return name:lower():find("%.lua$")
        and (
            name:find("^SG") or ("\n" .. (source.text_of(path) or "")):find("\nreturn%s+StateGraph")
        )
end

-- A clip that several files or banks have counts at its longest.
---@param art_files string[]
---@return ClipLengths? lengths, string? problem
local function read_art(art_files)
    local lengths = {}
    for _, path in ipairs(art_files) do
        if path:find("%.lua$") then
            project.enter(path)
        end
        local rig, problem = rigs.load(path)
        if not rig then
            return nil, problem
        end
        for _, clip in ipairs(rig.clips) do
            lengths[clip.name] = math.max(lengths[clip.name] or 0, clip.length)
        end
    end
    return lengths
end

---@param plan Plan
---@param path string
---@param lengths ClipLengths?
local function check_graph(plan, path, lengths)
    local graph_file = diagnostics.origin(plan.graph.defline).file or path
    local function is_own(file)
        return file == path or file == graph_file or file ~= nil and roster.owner_of(file) ~= nil
    end
    check_targets(plan, is_own)
    check_links(plan)
    check_busy(plan, graph_file)
    check_reach(plan, graph_file)
    if lengths then
        check_clips(plan, is_own, lengths)
    end
end

---@param path string
---@param lengths ClipLengths?
---@return CheckedFile
local function check_file(path, lengths)
    local file = files.resolve(".", path)
    game.take_calls()
    local plans, code = loading.load(file), source.of(file)
    local used_stand_ins = plans and next(game.take_calls()) and true or nil
    if code then
        check_calls(code)
    end
    for _, plan in ipairs(plans or {}) do
        -- A script can put anything in a graph's tables once the graph is made.
        local ok, problem = pcall(check_graph, plan, file, lengths)
        if not ok then
            local message = "graph '%s' could not be checked to its end: %s"
            findings.error("bad-value", plan.graph.defline, message, plan.graph.name, problem)
        end
    end
    return { path = path, loaded = plans ~= nil, used_stand_ins = used_stand_ins }
end

local function check_mods()
    review.before_step()
    loading.take_diagnostics()
    for _, mod in ipairs(roster.all) do
        for _, path in ipairs(mod.paths) do
            local code = source.of(path)
            if code then
                check_calls(code)
            end
        end
    end
end

---@type Tool
return function(operands, options, system)
    local wanted = paths.expand(system, operands, is_stategraph)
    if not wanted[1] then
        local problem = "there is no stategraph under " .. table.concat(operands, ", ")
        return output.refuse(system, problem, output.FAILED)
    end
    output.divert_print(system)
    project.begin(system)
    local lengths, problem
    if options.rig then
        lengths, problem = read_art(options.all.rig)
        if not lengths then
            return output.refuse(system, problem, output.FAILED)
        end
    end
    loading.take_diagnostics()
    local checked = {}
    for index, path in ipairs(wanted) do
        checked[index] = check_file(path, lengths)
    end
    check_mods()
    local list = findings.sorted()
    if options.json then
        system.write(report.json(checked, list))
    else
        system.write(report.text(checked, list, system.wants_colour))
    end
    return report.has_failed(checked, list) and output.FAILED or 0
end
