add_subdirectory(studio)
add_subdirectory(cli)
