pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

windup_library(assets
    SOURCES beside.c load.c draw.c image_file.c
    USES windup_pose PkgConfig::STB)

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.11)
target_sources(windup_assets PRIVATE
    gltf/accessors.c gltf/buffers.c gltf/clips.c gltf/container.c gltf/file.c gltf/gltf.c
    gltf/materials.c gltf/model.c gltf/names.c gltf/nodes.c gltf/primitives.c gltf/scene.c)
target_include_directories(windup_assets SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
target_link_libraries(windup_assets PRIVATE PkgConfig::JANSSON)
