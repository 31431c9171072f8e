# docs/hardening.md describes these, and their long forms.
add_library(hardening_yard STATIC yard.c)
target_link_libraries(hardening_yard PUBLIC windup_script)
windup_configure(hardening_yard)

function(windup_endurance_test name)
    add_executable(hardening_${name} ${name}.c)
    target_link_libraries(hardening_${name} PRIVATE hardening_yard)
    windup_configure(hardening_${name})
    add_test(NAME hardening/${name} COMMAND hardening_${name} ${ARGN}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

windup_endurance_test(allocations 199)
