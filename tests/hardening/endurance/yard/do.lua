-- Runs one of yard.lua's functions as the host's own script, which may step the world.
Yard[arg[1]]()
