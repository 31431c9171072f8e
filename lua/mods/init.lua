-- Loading mods and switching them on and off.
local roster = require("mods.roster")

local mods = { owner_of = roster.owner_of }

return mods
