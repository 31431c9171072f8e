add_subdirectory(endurance)
