-- Has one entity run the text that it is given on every tick, while another makes garbage.
local greed = assert(load(arg[1], "@greed.lua"))

local function spawn(onupdate)
    local inst = CreateEntity()
    local clips = { Clip { name = "wave", length = 1 } }
    inst.AnimState:SetRig(Rig { joints = { { name = "root" } }, clips = clips })
    inst:SetStateGraph(
        StateGraph("greedy", { State { name = "idle", onupdate = onupdate } }, {}, "idle")
    )
end

local counts = { updates = 0 }
rawset(_G, "counts", counts)

spawn(greed)
spawn(function(inst)
    inst.scratch = {}
    for index = 1, 100 do
        inst.scratch[index] = { ("litter"):rep(100) }
    end
    counts.updates = counts.updates + 1
end)
