# The warnings and sanitizers that every target of the project is built with.
function(windup_configure target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
        $<$<BOOL:${WINDUP_WERROR}>:-Werror>)
    if(MINGW) # whose isnan and isfinite warn of every double
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
    if(WINDUP_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${WINDUP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        if(WINDUP_SANITIZE MATCHES undefined) # GCC leaves this one out
            target_compile_options(${target} PRIVATE -fsanitize=float-cast-overflow)
        endif()
        target_compile_definitions(${target} PRIVATE WU_SANITIZED)
        target_link_options(${target} PRIVATE -fsanitize=${WINDUP_SANITIZE})
    endif()
    if(WINDUP_FUZZ)
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
        target_link_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    endif()
endfunction()

# One set of objects serves every library and program. Nothing replaces a function of the library
# as it loads, so the compiler may inline them as it would in a program.
function(windup_configure_library target)
    windup_configure(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(UNIX AND NOT APPLE)
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()

# windup_library(name SOURCES ... USES ...): the library of one folder under src/.
function(windup_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_library(windup_${name} STATIC ${arg_SOURCES})
    target_include_directories(windup_${name} PUBLIC
        ${PROJECT_SOURCE_DIR}/src/include ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(windup_${name} PUBLIC ${arg_USES})
    windup_configure_library(windup_${name})
endfunction()
