windup_library(pose
    SOURCES blend.c check.c check_clips.c checker.c clips.c finish.c fit.c image.c keys.c pose.c
            rig.c sample.c
    USES windup_base)
