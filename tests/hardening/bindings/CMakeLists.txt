add_executable(hardening_bindings driver.c)
target_link_libraries(hardening_bindings PRIVATE windup_script)
target_compile_definitions(hardening_bindings PRIVATE PROJECT="${PROJECT_SOURCE_DIR}")
windup_configure(hardening_bindings)

foreach(script calls descriptions)
    add_test(NAME hardening/${script}
        COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:hardening_bindings>
            ${CMAKE_CURRENT_SOURCE_DIR}/${script}.lua)
endforeach()
