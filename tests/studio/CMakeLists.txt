add_executable(studio_driver driver.c hands.c questions.c)
target_link_libraries(studio_driver PRIVATE windup_cli)
add_dependencies(studio_driver windup)
windup_configure(studio_driver)
# Beside the command, so that it finds the arena in the same way.
set_target_properties(studio_driver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}$<0:>)

file(GLOB files CONFIGURE_DEPENDS test_*.lua)
foreach(file ${files})
    get_filename_component(stem ${file} NAME_WE)
    add_test(NAME studio/${stem} COMMAND studio_driver ${file} ${PROJECT_SOURCE_DIR}
        ${CMAKE_CURRENT_BINARY_DIR}/${stem} $<TARGET_FILE:windup>)
    string(REGEX MATCH "editor" label ${stem})
    set_tests_properties(studio/${stem} PROPERTIES
        LABELS "studio;${label}"
        ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_AUDIODRIVER=dummy")
endforeach()
