windup_c_tests(SOURCES fixtures.c reference.c USES windup_pose PkgConfig::CGLM)
