pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

windup_library(assets
    SOURCES draw.c image_file.c
    USES windup_pose PkgConfig::STB)
