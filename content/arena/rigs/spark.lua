-- The burst where a blow lands, centred on its origin. See rigs/puppet for the notation.

local Puppet = require("rigs/puppet")

local spark = Puppet.new("spark", {
    { name = "root" },
    { name = "flecks", on = "root", order = 1, opacity = 0 },
    { name = "flash", on = "root", order = 2, opacity = 0 },
})

spark:hold("burst", 10, {
    flash = { [7] = -18 },
    flash_size = { [0] = 0.6, [1] = 1.15, [3] = 1, [7] = 0.15 },
    flash_opacity = { [0] = 1, [5] = 1, [7] = 0 },
    flecks = { [10] = 10 },
    flecks_size = { [0] = 0.4, [3] = 1.05, [10] = 1.4 },
    flecks_opacity = { [0] = 1, [6] = 1, [10] = 0 },
})

return spark:rig()
