-- Any bytes are either refused, with nothing changed, or give an entity that can run and be saved.
local duelist = require("duelist")

local graphs = { duelist.graph(), duelist.graph(true) }

local function with_checksum(bytes)
    local body, hash = bytes:sub(1, -5), 2166136261
    for index = 1, #body do
        hash = bit.bxor(hash, body:byte(index)) * 16777619 % 0x100000000
    end
    return body .. string.pack("<I4", hash)
end

local function try(graph, bytes)
    local inst = duelist.spawn(graph)
    local before = duelist.save(inst)
    local is_loaded, problem = pcall(duelist.load, inst, bytes)
    if is_loaded then
        for _ = 1, 3 do
            inst.AnimState:GetJointPosition("arm")
            inst.sg:Explain()
            windup.step(5)
        end
        inst:SaveMachine(tostring)
    else
        assert(problem:find("cannot load"), problem)
        assert(duelist.save(inst) == before, "a refusal changed the entity")
    end
    inst.rival:Remove()
    inst:Remove()
    windup.diagnostics()
end

function _G.try_save(bytes)
    bytes = with_checksum(bytes)
    for _, graph in ipairs(graphs) do
        try(graph, bytes)
    end
end
