-- For test_world.c: an entity whose Animator has been overwritten with another kind of object.
local inst = CreateEntity()
inst.Animator = Rig({ joints = { { name = "hip" } } })
_G.impostor = inst.GUID
