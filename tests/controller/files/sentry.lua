-- The rig of version1.controller.json.
local clips = {}
for index, name in ipairs { "stand", "left", "right", "fire" } do
    local keys = { { 0, { 0, 0, 0 } }, { 1, { index, 0, 0 } } }
    clips[index] = Clip { name = name, length = 1, tracks = { { joint = "arm", position = keys } } }
end
return Rig { joints = { { name = "root" }, { name = "arm", parent = "root" } }, clips = clips }
