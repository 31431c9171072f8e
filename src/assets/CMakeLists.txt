pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

windup_library(assets
    SOURCES beside.c load.c draw.c image_file.c
    USES windup_pose PkgConfig::STB)
