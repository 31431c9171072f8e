pkg_check_modules(WINDUP_SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(windup_studio STATIC ${sources})
target_include_directories(windup_studio PUBLIC ..)
target_link_libraries(windup_studio PUBLIC windup_script windup_assets PkgConfig::WINDUP_SDL2)
target_compile_definitions(windup_studio PRIVATE STUDIO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
windup_configure(windup_studio)

file(GLOB_RECURSE modules CONFIGURE_DEPENDS lua/studio/*.lua)
windup_embed(windup_studio studio_lua_files ${CMAKE_CURRENT_SOURCE_DIR}/lua ${modules})
