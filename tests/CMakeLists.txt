pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(windup_test_support STATIC support/support.c)
target_include_directories(windup_test_support PUBLIC .)
target_link_libraries(windup_test_support PUBLIC windup_base PkgConfig::CMOCKA)
windup_configure(windup_test_support)

# windup_c_tests(USES ...): each test_*.c of the calling folder becomes a program and a test.
function(windup_c_tests)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;USES")
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB files CONFIGURE_DEPENDS test_*.c)
    foreach(file ${files})
        get_filename_component(stem ${file} NAME_WE)
        add_executable(${folder}_${stem} ${file} ${arg_SOURCES})
        target_link_libraries(${folder}_${stem} PRIVATE windup_test_support ${arg_USES})
        windup_configure(${folder}_${stem})
        add_test(NAME ${folder}/${stem} COMMAND ${folder}_${stem}
            WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    endforeach()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
