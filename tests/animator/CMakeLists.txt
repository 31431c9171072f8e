find_package(Threads REQUIRED)
windup_c_tests(SOURCES fixtures.c puppet.c random.c USES windup_animator Threads::Threads)
