-- For test_world.c: the module that its argument names.
_G.found = require(arg[1])
