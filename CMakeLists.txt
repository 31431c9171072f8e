cmake_minimum_required(VERSION 3.21)
project(Windup VERSION 0.1.0 LANGUAGES C)

option(WINDUP_TESTS "Build the tests (needs cmocka)" ${PROJECT_IS_TOP_LEVEL})
option(WINDUP_WERROR "Treat compiler warnings as errors" OFF)
option(WINDUP_FUZZ "Link the fuzzers with libFuzzer (needs Clang)" OFF)
set(WINDUP_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
include(cmake/embed.cmake)
include(cmake/targets.cmake)

# In dependency order: each folder may use only those before it.
foreach(folder src/base src/pose src/graph src/animator src/assets src/script tools)
    add_subdirectory(${folder})
endforeach()

if(WINDUP_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
