windup_c_tests(USES windup_studio)
target_compile_definitions(tools_test_mixer PRIVATE SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}")

add_test(NAME tools/command
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/command.sh $<TARGET_FILE:windup> ${PROJECT_VERSION})

add_executable(window_driver window_driver.c)
target_link_libraries(window_driver PRIVATE windup_cli)
windup_configure(window_driver)

add_test(NAME tools/window
    COMMAND window_driver ${CMAKE_CURRENT_SOURCE_DIR}/window.lua ${PROJECT_SOURCE_DIR}
        ${CMAKE_CURRENT_BINARY_DIR})
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/stategraphs)
set_tests_properties(tools/window PROPERTIES
    LABELS studio
    TIMEOUT 300
    ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_AUDIODRIVER=dummy")

add_test(NAME tools/replay
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/replay.sh $<TARGET_FILE:windup>
        $<TARGET_FILE:window_driver> ${PROJECT_SOURCE_DIR}/tests/lua/replay)
set_tests_properties(tools/replay PROPERTIES LABELS studio TIMEOUT 300)

add_test(NAME tools/art
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/art.sh $<TARGET_FILE:windup> ${PROJECT_SOURCE_DIR}
        $<TARGET_FILE:count_pixels>)
add_executable(count_pixels count_pixels.c)
target_link_libraries(count_pixels PRIVATE windup_assets)
windup_configure(count_pixels)

add_test(NAME tools/viewer
    COMMAND window_driver --view ${CMAKE_CURRENT_SOURCE_DIR}/viewer.lua ${PROJECT_SOURCE_DIR}
        ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(tools/viewer PROPERTIES
    LABELS studio
    TIMEOUT 300
    ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_AUDIODRIVER=dummy")
