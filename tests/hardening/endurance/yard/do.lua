-- Runs one of yard.lua's functions as the host's own script, which may step the world.
_G.Yard[arg[1]]()
