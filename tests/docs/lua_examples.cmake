# Runs each ```lua block of a page as a script of its own:
#   cmake -DWINDUP=EXECUTABLE -DPAGE=FILE.md -DSCRATCH=FOLDER -P lua_examples.cmake
# A block that cannot run alone opens with "```lua fragment", which renders the same. Here it is only
# checked for syntax; test_fragments.lua runs those that it can give a project to.
cmake_minimum_required(VERSION 3.21)

function(run_example code line is_fragment)
    # Blank lines first, so that an error names the page's own line.
    string(REPEAT "\n" ${line} padding)
    if(is_fragment)
        set(script "local function _(...)${padding}${code}\nend\n")
    else()
        set(script "${padding}${code}\n")
    endif()
    get_filename_component(name "${PAGE}" NAME)
    file(WRITE "${SCRATCH}/${name}.lua" "${script}")
    execute_process(COMMAND "${WINDUP}" run "${SCRATCH}/${name}.lua"
        RESULT_VARIABLE status ERROR_VARIABLE diagnostics)
    # The examples name art that they do not come with.
    string(REGEX REPLACE "[^\n]*\\[(unknown-clip|bad-image)\\][^\n]*\n" "" diagnostics "${diagnostics}")
    if(NOT status EQUAL 0 OR NOT diagnostics STREQUAL "")
        message(SEND_ERROR "${PAGE}:${line}: the example fails or warns:\n${diagnostics}")
    endif()
endfunction()

# The page is never treated as a list, since Lua's semicolons and brackets would split it.
file(READ "${PAGE}" page)
set(rest "${page}")
while(rest MATCHES "\n```lua([^\n]*)\n(.*)")
    string(COMPARE EQUAL "${CMAKE_MATCH_1}" " fragment" is_fragment)
    set(rest "${CMAKE_MATCH_2}")

    string(FIND "${page}" "${rest}" start REVERSE)
    string(SUBSTRING "${page}" 0 ${start} before)
    string(REGEX REPLACE "[^\n]" "" newlines "${before}")
    string(LENGTH "${newlines}" line)

    string(FIND "${rest}" "\n```" length)
    string(SUBSTRING "${rest}" 0 ${length} code)
    run_example("${code}" ${line} ${is_fragment})
endwhile()
