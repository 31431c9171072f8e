#include "studio/rehearsal.h"

#include "animator/stage.h"

#include <windup/controller_file.h>
#include <windup/look.h>

#include <math.h>

static bool set_up(studio_rehearsal *rehearsal, const studio_script *script, wu_animator *actor) {
    wu_context *context = rehearsal->context;
    rehearsal->controller = wu_read_controller(context, "preview", script->text, script->size);
    rehearsal->stage = rehearsal->controller ? wu_stage_create(context) : NULL;
    rehearsal->drawer = rehearsal->stage ? wu_drawer_create(context) : NULL;
    return rehearsal->drawer &&
           wu_animator_create(rehearsal->stage, rehearsal->controller, script->rig, actor) == WU_OK;
}

static bool play(wu_animator actor, const studio_script *script) {
    for (uint32_t tick = 1; tick <= script->frames; tick++) {
        size_t count = 0;
        wu_take_notices(actor.stage, &count);
        if ((tick == script->cue && wu_set_trigger(actor, 0, true) != WU_OK) ||
            wu_stage_step(actor.stage) != WU_OK) {
            return false;
        }
    }
    return true;
}

static bool report(studio_rehearsal *rehearsal, wu_animator actor, uint32_t layer) {
    wu_state_info info;
    if (wu_get_state(actor, layer, &info) != WU_OK) {
        return false;
    }
    const wu_machine *machine = &wu_instance_of(actor)->machines[layer];
    const wu_exit_clock *clock = &machine->clock;
    rehearsal->state = wu_node_id(rehearsal->controller, machine->current);
    rehearsal->weight = info.next_state == WU_NONE ? 1 : info.progress;
    rehearsal->is_still = clock->laps.rate == 0;
    rehearsal->lap =
        (rehearsal->is_still ? clock->frames : 1 / clock->laps.rate) / WU_TICKS_PER_SECOND;
    return true;
}

static bool pose(studio_rehearsal *rehearsal, wu_animator actor, double fraction) {
    wu_posed posed;
    if (wu_get_pose(actor, (float)fraction, &posed) == WU_OK) {
        rehearsal->list = wu_draw_dressed(rehearsal->drawer, actor, &posed, NULL);
    }
    return rehearsal->list != NULL;
}

bool studio_rehearse(studio_rehearsal *rehearsal, const studio_script *script) {
    wu_animator actor;
    return set_up(rehearsal, script, &actor) && play(actor, script) &&
           report(rehearsal, actor, script->layer) &&
           (!script->rig || pose(rehearsal, actor, script->frames - floor(script->frames)));
}

void studio_end_rehearsal(studio_rehearsal *rehearsal) {
    wu_drawer_destroy(rehearsal->drawer);
    wu_stage_destroy(rehearsal->stage);
    wu_controller_release(rehearsal->controller);
    wu_context_destroy(rehearsal->context);
}
