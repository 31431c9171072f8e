windup_c_tests(USES windup_script)
target_compile_definitions(retime_test_retime PRIVATE SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}")
