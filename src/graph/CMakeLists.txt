windup_library(graph
    SOURCES build_links.c build_nodes.c builder.c condition.c controller.c cycles.c fingerprint.c
        route.c search.c
    USES windup_base)
