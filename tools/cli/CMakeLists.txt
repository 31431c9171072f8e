add_executable(windup command.c main.c play.c run.c world.c)
target_include_directories(windup PRIVATE ..)
target_link_libraries(windup PRIVATE windup_script windup_studio)
windup_configure(windup)

# The empty expression keeps multi-configuration generators from adding a folder of their own.
set_target_properties(windup PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}$<0:>)
