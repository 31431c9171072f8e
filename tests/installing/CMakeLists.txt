# .ci/installed has the rest, which takes too long for every run of the tests. Only GCC lists what a
# header declares, and sanitizers add symbols of their own.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND NOT WINDUP_SANITIZE)
    add_test(NAME installing/symbols
        COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/symbols.sh ${CMAKE_C_COMPILER}
            ${PROJECT_SOURCE_DIR}/src/include $<TARGET_FILE:windup::shared>
            $<TARGET_FILE:windup::static> $<TARGET_FILE:windup::animator>)
endif()
