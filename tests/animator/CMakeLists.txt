windup_c_tests(SOURCES fixtures.c random.c USES windup_animator)
