windup_c_tests(USES windup_base)
target_compile_definitions(base_test_replace PRIVATE SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}")
