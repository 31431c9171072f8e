windup_library(animator
    SOURCES agenda.c api.c binding.c compose.c facts.c instance.c links.c playback.c pool.c
        save.c stage.c step.c stream.c swap.c switch.c timeline.c
    USES windup_graph windup_pose)
