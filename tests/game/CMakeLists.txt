add_test(NAME game/command
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/command.sh $<TARGET_FILE:windup> ${CMAKE_COMMAND})

add_test(NAME game/real COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/real.sh $<TARGET_FILE:windup>)
set_tests_properties(game/real PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
