windup_c_tests(USES windup_script)

find_package(EXPAT REQUIRED)
add_executable(author_read_xml read_xml.c)
target_link_libraries(author_read_xml PRIVATE EXPAT::EXPAT)
windup_configure(author_read_xml)

foreach(name test new editor)
    add_test(NAME author/${name}
        COMMAND sh ${name}.sh $<TARGET_FILE:windup> $<TARGET_FILE:author_read_xml>
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
set_tests_properties(author/editor PROPERTIES SKIP_RETURN_CODE 77)
