-- For test_world.c, which expects this line number.
error("the roof fell in")
