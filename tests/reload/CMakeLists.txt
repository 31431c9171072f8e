windup_c_tests(USES windup_script)
target_compile_definitions(reload_test_disk PRIVATE SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}")
