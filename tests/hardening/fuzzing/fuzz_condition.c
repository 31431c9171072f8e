// Each line of the input is a condition of one link. Either a diagnostic refuses one of them, or
// the link is taken just when wu_explain says that it is ready.
#include <windup/animator.h>

#include "graph/building.h"
#include "support/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *what) {
    if (!holds) {
        (void)fprintf(stderr, "%s\n", what);
        abort();
    }
}

static wu_controller *build(wu_context *context, wu_strings conditions) {
    wu_builder *builder = wu_builder_create(context, NULL);
    ADD_PARAMETER(builder, .name = "speed", .type = WU_FLOAT, .initial = 0.5);
    ADD_PARAMETER(builder, .name = "combo", .type = WU_INT, .initial = 2);
    ADD_PARAMETER(builder, .name = "armed", .type = WU_BOOL, .initial = 1);
    ADD_PARAMETER(builder, .name = "jump", .type = WU_TRIGGER);
    wu_node root = ADD_LAYER(builder, .name = "base");
    wu_node idle = ADD_STATE(builder, root, .name = "idle", .tags = WU_STRINGS("resting"));
    ADD_STATE(builder, root, .name = "run");
    ADD_LINK(builder, idle, .to = "run", .when = conditions);
    return wu_builder_finish(builder);
}

static void play(wu_context *context, wu_controller *controller) {
    wu_stage *stage = wu_stage_create(context);
    wu_animator animator;
    require(wu_animator_create(stage, controller, NULL, &animator) == WU_OK, "it has no animator");
    wu_candidate link;
    size_t count = 0;
    wu_explain(animator, 0, &link, 1, &count);
    require(count == 1, "the link is not explained");

    wu_stage_step(stage);
    wu_state_info info;
    wu_get_state(animator, 0, &info);
    bool was_taken = info.state == wu_find_node(controller, 0, "run");
    require(was_taken == (link.verdict == WU_VERDICT_READY), "the verdict was wrong");
    wu_stage_destroy(stage);
}

static void check_refusal(const wu_context *context) {
    size_t count = 0;
    const wu_diagnostic *list = wu_diagnostics(context, &count);
    require(count > 0, "it was refused in silence");
    for (size_t i = 0; i < count; i++) {
        const char *code = list[i].code;
        require(strcmp(code, "bad-condition") == 0 || strcmp(code, "limit") == 0, list[i].message);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) { // NOLINT: libFuzzer's name
    char *text = calloc(size + 1, 1);
    memcpy(text, bytes, size);
    const char *lines[WU_MAX_CONDITIONS + 1] = {text};
    uint32_t count = 1;
    for (char *end = text; count <= WU_MAX_CONDITIONS && (end = strchr(end, '\n'));) {
        *end++ = '\0';
        lines[count++] = end;
    }

    wu_context *context = wu_context_create(NULL);
    wu_controller *controller = build(context, (wu_strings){lines, count});
    free(text); // first, since a controller must not point into it
    if (controller) {
        play(context, controller);
    } else {
        check_refusal(context);
    }
    wu_controller_release(controller);
    wu_context_destroy(context);
    return 0;
}
