-- The arena's clockwork chest. No script switches it: the fight sets two parameters, and links do
-- the rest. Once the brute is down, it winds itself open for as long as the hero stands by it.
local parameters = {
    Bool("guarded", true),
    Float("distance", 10), -- to the hero
}

-- The gap between these keeps it from dithering while she stands at the edge.
local NEAR, FAR = "distance < 1.8", "distance > 2.4"
local BLEND = 4 * FRAMES

local clockwork = Group {
    name = "clockwork",
    transitions = { Transition { to = EXIT } },
    states = {
        State {
            name = "winding",
            motion = "winding",
            timeline = { SoundFrameEvent(0, "click"), SoundFrameEvent(20, "click") },
            transitions = {
                Transition { to = "unwinding", when = FAR, duration = BLEND },
                Transition { to = EXIT, exit_time = 2, duration = BLEND },
            },
        },
        State {
            name = "unwinding",
            motion = "winding",
            speed = -2,
            transitions = { Transition { to = "waiting", exit_time = 1, duration = BLEND } },
        },
    },
}

local unlocked = Group {
    name = "unlocked",
    transitions = { Transition { to = EXIT } },
    states = {
        State {
            name = "waiting",
            motion = "locked",
            timeline = { SoundFrameEvent(0, "click") },
            transitions = { Transition { to = "clockwork", when = NEAR, duration = BLEND } },
        },
        clockwork,
    },
}

-- Fully wound, it leaves by three exits in one tick, and this group's link takes it to `open`.
local shut = Group {
    name = "shut",
    entry = { Transition { to = "unlocked", when = "not guarded" } },
    transitions = { Transition { to = "open" } },
    states = {
        State {
            name = "locked",
            motion = "locked",
            transitions = {
                Transition { to = "unlocked", when = "not guarded" },
                Transition { to = "rattle", when = NEAR, exit_time = 0.5 },
            },
        },
        State {
            name = "rattle",
            motion = "rattle",
            timeline = { SoundFrameEvent(2, "click"), SoundFrameEvent(6, "click", 0.6) },
            transitions = { Transition { to = "locked", exit_time = 1 } },
        },
        unlocked,
    },
}

local open = Group {
    name = "open",
    transitions = { Transition { to = "shut" } },
    states = {
        State {
            name = "opening",
            motion = "opening",
            timeline = { SoundFrameEvent(3, "creak") },
            transitions = { Transition { to = "gleaming", exit_time = 1 } },
        },
        State {
            name = "gleaming",
            motion = "open",
            transitions = { Transition { to = "closing", when = FAR, duration = 2 * FRAMES } },
        },
        State {
            name = "closing",
            motion = "closing",
            timeline = { SoundFrameEvent(6, "chop", 0.6) },
            transitions = { Transition { to = EXIT, exit_time = 1 } },
        },
    },
}

return StateGraph("chest", { shut, open }, {}, "shut", {}, { parameters = parameters })
