cmake_minimum_required(VERSION 3.21)
project(AnimatorExample LANGUAGES C)

if(NOT TARGET windup::animator)
    find_package(windup REQUIRED COMPONENTS animator)
endif()

add_executable(example_animator main.c)
target_link_libraries(example_animator PRIVATE windup::animator)
