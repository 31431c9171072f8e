cmake_minimum_required(VERSION 3.21)
project(Windup VERSION 0.1.0 LANGUAGES C
    DESCRIPTION "Lua stategraphs and an animator for game characters")

include(CMakeDependentOption)
option(WINDUP_ANIMATOR_ONLY "Build only windup::animator, which needs nothing but cglm" OFF)
cmake_dependent_option(WINDUP_TOOLS "Build the command and the benchmarks (needs SDL2)"
    ${PROJECT_IS_TOP_LEVEL} "NOT WINDUP_ANIMATOR_ONLY" OFF)
cmake_dependent_option(WINDUP_TESTS "Build the tests (needs cmocka)"
    ${PROJECT_IS_TOP_LEVEL} "WINDUP_TOOLS" OFF)
option(WINDUP_INSTALL "Take part in cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(WINDUP_WERROR "Treat compiler warnings as errors" OFF)
option(WINDUP_FUZZ "Link the fuzzers with libFuzzer (needs Clang)" OFF)
set(WINDUP_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)

if(WINDUP_INSTALL OR WINDUP_TOOLS)
    include(GNUInstallDirs)
endif()
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/targets.cmake)

# In dependency order: each folder may use only those before it.
foreach(folder src/base src/pose src/graph src/animator)
    add_subdirectory(${folder})
endforeach()
if(NOT WINDUP_ANIMATOR_ONLY)
    add_subdirectory(src/assets)
    add_subdirectory(src/script)
endif()
include(cmake/libraries.cmake)

if(WINDUP_TOOLS)
    add_subdirectory(tools)
endif()
if(WINDUP_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
