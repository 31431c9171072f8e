windup_c_tests(USES windup_script)

add_test(NAME saving/processes COMMAND sh processes.sh $<TARGET_FILE:windup>
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

windup_fuzzer(save CORPUS saves SOURCES fuzz_save.c USES windup_script)
target_compile_definitions(fuzz_save PRIVATE TESTS="${PROJECT_SOURCE_DIR}/tests")
