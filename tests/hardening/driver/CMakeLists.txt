add_executable(hardening_driver driver.c files.c)
target_link_libraries(hardening_driver PRIVATE windup_script PkgConfig::WINDUP_LIBZIP)
target_compile_definitions(hardening_driver PRIVATE PROJECT="${PROJECT_SOURCE_DIR}")
windup_configure(hardening_driver)

foreach(script bindings/calls bindings/descriptions limits/graphs limits/rigs limits/scripts
        limits/files)
    add_test(NAME hardening/${script}
        COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:hardening_driver>
            ${PROJECT_SOURCE_DIR}/tests/hardening/${script}.lua)
endforeach()
