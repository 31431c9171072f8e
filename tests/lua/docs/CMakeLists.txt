# The Lua examples of each page of the manual must run.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${PROJECT_SOURCE_DIR}/README.md ${pages})
    file(STRINGS ${page} has_examples REGEX "^```lua")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
    if(has_examples)
        get_filename_component(name ${page} NAME_WE)
        add_test(NAME docs/${name}
            COMMAND ${CMAKE_COMMAND} -DWINDUP=$<TARGET_FILE:windup> -DPAGE=${page}
                -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/examples.cmake)
    endif()
endforeach()
