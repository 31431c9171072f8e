# Each test_*.lua under this folder is a test, run by the windup command.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.lua)
foreach(script ${scripts})
    string(REGEX REPLACE "\\.lua$" "" name ${script})
    add_test(NAME lua/${name}
        COMMAND windup run --root tests/support --root content/arena --root . tests/lua/${script}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
