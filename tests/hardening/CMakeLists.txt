add_subdirectory(endurance)
add_subdirectory(fuzzing)
add_subdirectory(driver)
add_subdirectory(limits)
