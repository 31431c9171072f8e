pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)

add_library(windup_studio STATIC
    bind_art.c bind_canvas.c bind_system.c canvas.c font.c mixer.c paint.c raster.c studio.c textures.c
    figure.c layer.c meshes.c window.c)
target_include_directories(windup_studio PUBLIC ..)
target_link_libraries(windup_studio PUBLIC windup_script windup_assets PkgConfig::SDL2)
target_compile_definitions(windup_studio PRIVATE STUDIO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
windup_configure(windup_studio)

file(GLOB modules CONFIGURE_DEPENDS lua/studio/*.lua)
windup_embed(windup_studio studio_lua_files ${CMAKE_CURRENT_SOURCE_DIR}/lua ${modules})
