if(TARGET windup_script)
    add_subdirectory(cli)
endif()
