windup_c_tests(USES windup_script)

set(mod "${CMAKE_CURRENT_BINARY_DIR}/my möd")
file(MAKE_DIRECTORY "${mod}/scripts")
target_compile_definitions(mods_test_saving PRIVATE MOD_FOLDER="${mod}")
