-- A rig file for test_rig.lua: one of its images is there, and one is not.
return Rig({
    joints = { { name = "arm" } },
    parts = { { name = "arm", image = "art/corners.png" } },
    clips = {
        Clip({
            name = "swap",
            tracks = {
                {
                    part = "arm",
                    image = { { 0, "art/absent.png" }, { 1, false }, { 2, "art/absent.png" } },
                },
            },
        }),
    },
})
