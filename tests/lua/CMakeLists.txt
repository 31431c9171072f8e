# Each test_*.lua under this folder is a test, run by `windup test`.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.lua)
foreach(script ${scripts})
    string(REGEX REPLACE "\\.lua$" "" name ${script})
    # The project's root holds the arena's graphs, but would also hide the embedded common states.
    set(folders --project tests/lua)
    if(script MATCHES "^arena/")
        set(folders --root content/arena)
    endif()
    # The timeout leaves room for sanitizers.
    add_test(NAME lua/${name}
        COMMAND windup test --strict --timeout 600 ${folders} tests/lua/${script}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

add_test(NAME lua/traces/unobserved
    COMMAND windup run ${CMAKE_CURRENT_SOURCE_DIR}/traces/unobserved.lua)
