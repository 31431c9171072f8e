# The pkg-config modules, for the build and for the installed package. Each macro takes REQUIRED or
# QUIET, and makes targets such as PkgConfig::WINDUP_LUA.
macro(windup_find_lua mode)
    pkg_search_module(WINDUP_LUA ${mode} IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
endmacro()

macro(windup_find_readers mode)
    pkg_check_modules(WINDUP_EXPAT ${mode} IMPORTED_TARGET expat)
    pkg_check_modules(WINDUP_JANSSON ${mode} IMPORTED_TARGET jansson>=2.11)
    pkg_check_modules(WINDUP_LIBZIP ${mode} IMPORTED_TARGET libzip)
    pkg_check_modules(WINDUP_STB ${mode} IMPORTED_TARGET stb)
endmacro()

set(windup_readers
    PkgConfig::WINDUP_EXPAT PkgConfig::WINDUP_JANSSON PkgConfig::WINDUP_LIBZIP PkgConfig::WINDUP_STB)
