-- What the drawer calls each setting, what its tip says, and what it shows while it is not set.
---@type table<string, table<string, { [1]: string, [2]: string, unset: string? }>>
local wording = {}

local TAGS = { "Tags", 'Held while it is active. "busy" closes the gate to requests and links' }
local DEFAULT = { "Default", "Where it starts when no Entry link holds" }

wording.controller = {
    name = { "Name", "What messages call the controller" },
    rig = { "Rig", "The art to preview with, from this file's folder", unset = "none" },
    blend = { "Script blend", "Seconds that a script's switch blends, unless its state says" },
}

wording.parameter = {
    name = { "Name", "Conditions and trees follow a new name; scripts do not" },
    type = { "Type", "A trigger is a bool that the link which uses it clears" },
    initial = { "Initial", "The value that each entity starts with" },
    lifetime = {
        "Lifetime",
        "Seconds that it stays set if unused; 4f is four frames",
        unset = "kept",
    },
}

wording.layer = {
    name = { "Name", "What scripts call the layer" },
    default = DEFAULT,
    weight = { "Weight", "How much of it shows at first, from 0 to 1" },
    mask = { "Mask", "The joints, with all below them, morphs and parts that it moves" },
    blending = { "Blending", "Whether it replaces the layers beneath, or is added to them" },
    reference = { "Reference", "The pose from which its difference is taken" },
    sync = { "Follows", "A layer whose states it plays its own motions in", unset = "(nothing)" },
    timing = { "Shares timing", "Its motions' lengths count toward those of the layer it follows" },
    ik_pass = { "IK pass", "Asks for IK goals on each tick, and solves them after this layer" },
}

wording.group = {
    name = { "Name", "Links follow a new name; scripts do not" },
    default = DEFAULT,
    tags = TAGS,
}

wording.state = {
    name = wording.group.name,
    motion = { "Motion", "The clip or blend tree that starts on entry" },
    loop = { "Loop", "Whether the motion repeats", unset = "(as the clip does)" },
    speed = { "Speed", "How fast the motion plays; below 0 it plays backward" },
    speed_param = { "Speed times", "A float that multiplies the speed", unset = "(nothing)" },
    motion_time = { "Driven by", "A float that sets the position, from 0 to 1", unset = "(time)" },
    cycle_offset = { "Cycle offset", "A number or a float that is added to the position" },
    mirror = { "Mirror", "Swaps the rig's left and right" },
    root_motion = { "Root motion", "A joint whose travel moves the entity", unset = "none" },
    write_defaults = { "Write defaults", "If off, what it does not animate keeps its last value" },
    foot_ik = { "Foot IK", "Plants the rig's feet on the ground" },
    blend = { "Blend", "Seconds that a script's switch into it blends", unset = "the controller's" },
    interrupt = { "Interrupted by", "Whose links may interrupt a script's blend into it" },
    tags = TAGS,
}

wording.link = {
    name = { "Name", "What Explain calls the link", unset = "none" },
    exit_time = {
        "Exit time",
        "When it may be taken, in lengths of the source's motion. Empty for any time",
        unset = "any time",
    },
    duration = { "Duration", "How long the blend lasts; 0 cuts. In seconds, 4f is four frames" },
    unit = { "Unit", "Seconds, or lengths of the source's motion" },
    offset = { "Offset", "Where the destination's motion starts, from 0 to 1" },
    interrupt = { "Interrupted by", "Whose links may interrupt its blend, besides Any State" },
    ordered = { "Ordered", "The links after it in its own list cannot interrupt it" },
    reenter = { "May re-enter", "It may land on the state that is already current" },
    while_busy = { "While busy", "It may cancel a state that is busy" },
    solo = { "Solo", "Disables the links of its list that are not solo" },
    mute = { "Mute", "Disables it" },
}

wording.tree = {
    x = { "Blend by", "The float that weighs the children" },
    y = { "and by", "The float for the second axis" },
}

wording.child = {
    x = { "x", "The value of the tree's first float at which this child has all the weight" },
    y = { "y", "The value of the tree's second float at which this child has all the weight" },
    parameter = { "Weight", "The float that is this child's weight, from 0 to 1" },
}

return wording
