-- Lets the walk reach what only a mod is given.
GLOBAL.mod_environment = env
