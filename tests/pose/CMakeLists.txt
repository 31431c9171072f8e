pkg_check_modules(CGLM REQUIRED IMPORTED_TARGET cglm)

windup_c_tests(SOURCES fixtures.c reference.c USES windup_pose PkgConfig::CGLM)
