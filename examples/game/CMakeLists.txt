cmake_minimum_required(VERSION 3.21)
project(GameExample LANGUAGES C)

if(NOT TARGET windup::windup)
    find_package(windup REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)

add_executable(example_game main.c)
target_compile_definitions(example_game PRIVATE SCRIPTS="${CMAKE_CURRENT_SOURCE_DIR}/scripts")
target_link_libraries(example_game PRIVATE windup::windup PkgConfig::SDL2)
