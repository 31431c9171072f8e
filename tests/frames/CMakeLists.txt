foreach(command frames graph)
    add_test(NAME frames/${command}
        COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${command}.sh $<TARGET_FILE:windup> ${PROJECT_SOURCE_DIR})
endforeach()
