add_test(NAME check/command
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/command.sh $<TARGET_FILE:windup> ${CMAKE_CURRENT_SOURCE_DIR})

# Not even a warning.
add_test(NAME check/own_graphs
    COMMAND windup check --mod content/mods/heavy_swing --mod content/mods/aftershock stategraphs
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(check/own_graphs PROPERTIES FAIL_REGULAR_EXPRESSION ": warning: ")

add_test(NAME check/real COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/real.sh $<TARGET_FILE:windup>)
set_tests_properties(check/real PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
