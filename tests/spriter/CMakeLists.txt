windup_c_tests(SOURCES scene.c USES windup_script)
windup_fuzzer(spriter CORPUS ${CMAKE_CURRENT_SOURCE_DIR}/fixtures)
