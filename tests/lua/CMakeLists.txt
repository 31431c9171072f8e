# Each test_*.lua under this folder is a test, run by the windup command.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.lua)
foreach(script ${scripts})
    string(REGEX REPLACE "\\.lua$" "" name ${script})
    # The project's root holds the arena's graphs, but would also hide the embedded common states.
    set(roots --root tests/support)
    if(script MATCHES "^arena/")
        list(APPEND roots --root content/arena --root .)
    endif()
    add_test(NAME lua/${name}
        COMMAND windup run ${roots} tests/lua/${script}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

add_subdirectory(docs)
