add_library(windup_cli STATIC
    command.c info.c play.c recording.c render.c replay.c run.c subject.c tool.c world.c)
target_link_libraries(windup_cli PUBLIC windup_studio)
windup_configure(windup_cli)

add_executable(windup main.c)
target_link_libraries(windup PRIVATE windup_cli)
windup_configure(windup)

# The empty expression keeps multi-configuration generators from adding a folder of their own.
set_target_properties(windup PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}$<0:>)
