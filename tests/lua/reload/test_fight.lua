-- Reloads at random ticks of a fight: no hit is doubled or lost, and nobody is left stuck.
local live = require("live")
local equal = expect.equal

local STATES = [[
    State{ name = "idle", tags = { "idle" }, motion = "low",
        transitions = { Transition{ to = "combat", when = "attack", duration = 3 * FRAMES } } },
    State{ name = "flinch", tags = { "busy" }, motion = "high",
        onenter = function(inst) inst.sg:SetTimeout(4 * FRAMES) end,
        ontimeout = function(inst) inst.sg:GoToState("idle") end },
    Group{ name = "combat",
        onenter = function(inst) inst.in_groups = inst.in_groups + 1 end,
        onexit = function(inst) inst.in_groups = inst.in_groups - 1 end,
        states = { State{ name = "$name", tags = { "busy" }, motion = "ramp",
            onenter = function(inst)
                inst.swing = { due = GetTick() + $frame, hits = 0 }
                inst.sg:SetTimeout(($frame + 5) * FRAMES)
            end,
            timeline = { FrameEvent($frame, function(inst) inst:Strike() end) },
            windows = { Window{ name = "active", from = $frame, to = $frame + 2, tags = { "hitting" },
                onopen = function(inst) inst.open = inst.open + 1 end,
                onclose = function(inst) inst.open = inst.open - 1 end } },
            onexit = function(inst) inst:EndSwing() end,
            ontimeout = function(inst) inst.sg:GoToState("idle") end } } },]]
local EVENTS = [[EventHandler("struck", function(inst)
    inst.felt = inst.felt + 1
    inst.sg:GoToState("flinch")
end)]]

local LONGEST_SWING = 17

local function rewrite()
    local name = math.random(5) == 1 and "smash" or "jab"
    local states = STATES:gsub("%$(%a+)", { name = name, frame = math.random(2, 12) })
    live.graph(states, [[parameters = { Trigger("attack") }]], EVENTS)
end

local function fighter()
    local inst = live.spawn()
    inst.dealt, inst.felt, inst.open, inst.in_groups = 0, 0, 0, 0
    function inst:Strike()
        equal(GetTick(), self.swing.due)
        self.swing.hits, self.dealt = self.swing.hits + 1, self.dealt + 1
        self.foe:PushEvent("struck")
    end
    function inst:EndSwing()
        equal(self.swing.hits, GetTick() >= self.swing.due and 1 or 0)
        self.swing = nil
    end
    return inst
end

local function disturb()
    local roll = math.random(20)
    if roll <= 3 then
        rewrite()
    elseif roll == 4 then
        live.rig(math.random(2) == 1 and [[{ name = "tail" },]] or "")
    elseif roll == 5 then
        equal(windup.reload("stategraphs/SGlive", "return StateGraph("), false)
    end
end

for seed = 1, 5 do
    test("a fight with seed " .. seed, function()
        math.randomseed(seed)
        rewrite()
        local pair = { fighter(), fighter() }
        pair[1].foe, pair[2].foe = pair[2], pair[1]
        for _ = 1, 1500 do
            pair[math.random(2)].Animator:SetTrigger("attack")
            windup.step(1)
            disturb()
            for _, inst in ipairs(pair) do
                local frames = inst.sg:GetTimeInState() / FRAMES
                equal(inst.sg:HasStateTag("busy") and frames > LONGEST_SWING, false)
                equal(inst.open, inst.sg:HasStateTag("hitting") and 1 or 0)
            end
        end
        windup.step(100)
        for _, inst in ipairs(pair) do
            equal(inst.dealt > 20, true)
            equal(inst.foe.felt, inst.dealt)
            equal(live.path(inst), "idle")
            equal(inst.swing, nil)
            equal(inst.in_groups, 0)
        end
    end)
end
