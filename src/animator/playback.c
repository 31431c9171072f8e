#include "animator/playback.h"

#include "animator/stage.h"
#include "animator/switch.h"

#include <math.h>
#include <string.h>

// A loop that would pass more often than this in one tick skips the rest, events and all.
#define MOST_PASSES 4096

const wu_playback wu_silence = {
    .frames = WU_TICKS_PER_SECOND,
    .pass_ended = WU_NEVER,
    .name = WU_NONE,
    .clip = WU_NONE,
    .state = WU_NONE,
    .done = true,
};

static double tolerance_of(const wu_playback *playback) {
    return WU_FRAME_TOLERANCE / playback->frames;
}

static double clamp_to_pass(double position) {
    return fmin(fmax(position, 0), 1);
}

double wu_position_at(const wu_playback *playback, double time, bool last_pass) {
    double position = wu_ramp_at(&playback->position, time);
    bool wraps = playback->loop && !last_pass && (position < 0 || position > 1);
    return wraps ? position - floor(position) : clamp_to_pass(position);
}

static double rate_of(const wu_machine *machine, const wu_playback *playback) {
    if (playback->paused || playback->name == WU_NONE) {
        return 0;
    }
    double speed = playback->state == WU_NONE
                       ? 1
                       : wu_node_at(machine->instance->controller, playback->state)->state.speed;
    return speed * machine->clip_speed / playback->frames;
}

// The clip's events as positions, numbered in the order that playback meets them.
typedef struct event_order {
    const wu_clip_info *clip;
    uint32_t count;
    double direction; // 1 or -1
} event_order;

static event_order order_events(const wu_machine *machine, double direction) {
    uint32_t index = machine->playback.clip;
    const wu_clip_info *clip =
        index == WU_NONE ? NULL : wu_rig_clip(machine->instance->binding->rig, index);
    return (event_order){clip, clip ? clip->event_count : 0, direction};
}

static const wu_clip_event *event_at(const event_order *order, uint32_t nth) {
    return &order->clip->events[order->direction > 0 ? nth : order->count - 1 - nth];
}

static double event_position(const event_order *order, uint32_t nth) {
    return order->clip->length > 0 ? (double)event_at(order, nth)->time / order->clip->length : 0;
}

static uint32_t first_unheard(const wu_playback *playback, const event_order *order) {
    double margin = playback->fresh ? -tolerance_of(playback) : tolerance_of(playback);
    uint32_t nth = 0;
    while (nth < order->count &&
           (event_position(order, nth) - playback->heard) * order->direction <= margin) {
        nth++;
    }
    return nth;
}

// When the next event or the end of the pass is reached.
static double next_deadline(const wu_machine *machine) {
    const wu_playback *playback = &machine->playback;
    if (playback->done || playback->position.rate == 0) {
        return INFINITY;
    }
    event_order order = order_events(machine, copysign(1, playback->position.rate));
    uint32_t nth = first_unheard(playback, &order);
    double position = nth < order.count ? event_position(&order, nth) : order.direction > 0;
    return wu_ramp_reaches(&playback->position,
                           position - order.direction * tolerance_of(playback));
}

static void start(wu_machine *machine, wu_playback started, double offset) {
    const wu_instance *instance = machine->instance;
    const char *name = wu_atom_name(instance->binding->stage->context, started.name);
    started.clip = wu_find_clip(instance->binding, name);
    started.frames = wu_clip_frames(instance->binding, started.clip);
    started.pass_ended = WU_NEVER;
    started.fresh = true;
    double rate = rate_of(machine, &started);
    started.heard = rate < 0 ? 1 - offset : offset;
    started.position = (wu_ramp){started.heard, wu_now(instance), rate};
    machine->playback = started;
}

static void start_named(wu_machine *machine, wu_queued_clip clip) {
    start(machine, (wu_playback){.name = clip.name, .state = WU_NONE, .loop = clip.loop}, 0);
}

static void start_state_clip(wu_machine *machine, const wu_node_def *node, double offset) {
    wu_binding *binding = machine->instance->binding;
    wu_playback *playback = &machine->playback;
    start(machine, (wu_playback){.name = node->state.clip, .state = machine->current}, offset);
    bool clip_loops = playback->clip != WU_NONE && wu_rig_clip(binding->rig, playback->clip)->loop;
    playback->loop =
        node->state.loop == WU_LOOP_AS_CLIP ? clip_loops : node->state.loop == WU_LOOP_ON;
    if (playback->clip == WU_NONE) {
        wu_warn_missing_clip(binding, wu_atom_name(binding->stage->context, playback->name),
                             node->origin);
    }
}

void wu_start_motion(wu_machine *machine, double offset) {
    const wu_node_def *node = wu_node_at(machine->instance->controller, machine->current);
    if (node->state.empty) {
        machine->playback = wu_silence;
    } else if (node->state.clip != WU_NONE) {
        start_state_clip(machine, node, offset);
    } else {
        return;
    }
    machine->queue.count = 0;
    wu_schedule_playback(machine->instance);
}

wu_status wu_start_clip(wu_machine *machine, const char *name, bool loop) {
    wu_atom atom = wu_intern(wu_stage_of(machine)->context, name);
    if (atom == WU_NONE) {
        return WU_OUT_OF_MEMORY;
    }
    machine->queue.count = 0;
    start_named(machine, (wu_queued_clip){atom, loop});
    wu_schedule_playback(machine->instance);
    return WU_OK;
}

wu_status wu_queue_clip(wu_machine *machine, const char *name, bool loop) {
    if (machine->playback.done) {
        return wu_start_clip(machine, name, loop);
    }
    wu_context *context = wu_stage_of(machine)->context;
    wu_queued_clip clip = {wu_intern(context, name), loop};
    bool queued = clip.name != WU_NONE && WU_PUSH(context, machine->queue, clip);
    return queued ? WU_OK : WU_OUT_OF_MEMORY;
}

static void change_rate(const wu_machine *machine, wu_playback *playback) {
    double now = wu_now(machine->instance);
    double rate = rate_of(machine, playback);
    if (rate == playback->position.rate) {
        return;
    }
    double position = wu_ramp_at(&playback->position, now);
    if (!playback->loop) {
        position = clamp_to_pass(position);
    }
    // With nothing left to raise, what was passed in silence counts as heard: it may be passed
    // again, backward.
    bool moved = position != playback->heard;
    if (playback == &machine->playback && moved && next_deadline(machine) > now) {
        playback->heard = position;
        playback->fresh = false;
    }
    bool leaves_its_end = position > 0.5 ? rate < 0 : rate > 0;
    playback->done &= !leaves_its_end;
    playback->position = (wu_ramp){position, now, rate};
}

void wu_seek(wu_machine *machine, double position) {
    wu_playback *playback = &machine->playback;
    bool wraps = playback->loop && (position < 0 || position > 1);
    playback->heard = wraps ? position - floor(position) : clamp_to_pass(position);
    playback->position.start = playback->heard;
    playback->position.since = wu_now(machine->instance);
    playback->fresh = true;
    playback->done = playback->name == WU_NONE;
    playback->pass_ended = WU_NEVER;
    wu_schedule_playback(machine->instance);
}

void wu_set_paused(wu_machine *machine, bool paused) {
    machine->playback.paused = paused;
    change_rate(machine, &machine->playback);
    wu_schedule_playback(machine->instance);
}

void wu_set_clip_speed(wu_machine *machine, double speed) {
    machine->clip_speed = speed;
    change_rate(machine, &machine->playback);
    wu_schedule_playback(machine->instance);
}

void wu_refit_playback(const wu_machine *machine, wu_playback *playback) {
    const wu_binding *binding = machine->instance->binding;
    playback->clip = wu_find_clip(binding, wu_atom_name(binding->stage->context, playback->name));
    playback->frames = wu_clip_frames(binding, playback->clip);
    change_rate(machine, playback);
}

bool wu_is_clip_done(const wu_machine *machine) {
    const wu_playback *playback = &machine->playback;
    return (playback->done && playback->name != WU_NONE) ||
           playback->pass_ended == wu_stage_of(machine)->tick;
}

static void skip_passes_beyond(wu_machine *machine, double kept) {
    wu_ramp *ramp = &machine->playback.position;
    double position = wu_ramp_at(ramp, wu_now(machine->instance));
    double ended = position < 0 ? ceil(-position) : floor(position);
    if (machine->playback.loop && ended > kept) {
        ramp->start -= copysign(ended - kept, position);
    }
}

void wu_skip_missed_passes(wu_machine *machine) {
    skip_passes_beyond(machine, 1);
}

static void notify_playback(const wu_machine *machine, wu_notice_kind kind, const char *name) {
    wu_notify(machine, (wu_notice){.kind = kind, .node = machine->current, .name = name});
}

static void raise_events(wu_machine *machine, double position, double direction) {
    wu_playback *playback = &machine->playback;
    event_order order = order_events(machine, direction);
    for (uint32_t nth = first_unheard(playback, &order); nth < order.count; nth++) {
        if ((event_position(&order, nth) - position) * direction > tolerance_of(playback)) {
            break;
        }
        notify_playback(machine, WU_CLIP_EVENT, event_at(&order, nth)->name);
    }
    playback->heard = clamp_to_pass(position);
    playback->fresh = false;
}

static void end_pass(wu_machine *machine, double direction) {
    wu_playback *playback = &machine->playback;
    notify_playback(machine, WU_CLIP_OVER, NULL);
    if (machine->queue.count > 0) {
        start_named(machine, machine->queue.items[0]);
        memmove(machine->queue.items, machine->queue.items + 1,
                --machine->queue.count * sizeof *machine->queue.items);
    } else if (playback->loop) {
        playback->position.start -= direction;
        playback->heard = direction < 0;
        playback->fresh = true;
        playback->pass_ended = wu_stage_of(machine)->tick;
    } else {
        playback->done = true;
        notify_playback(machine, WU_QUEUE_OVER, NULL);
    }
}

// Plays up to now, or to the end of the pass if that comes first. Returns whether it did.
static bool play_pass(wu_machine *machine) {
    wu_playback *playback = &machine->playback;
    double position = wu_ramp_at(&playback->position, wu_now(machine->instance));
    double travel = position - playback->heard;
    bool stands = fabs(travel) <= tolerance_of(playback);
    if (playback->done || (stands && playback->position.rate == 0)) {
        return false;
    }
    double direction = copysign(1, stands ? playback->position.rate : travel);
    raise_events(machine, position, direction);
    double left = direction > 0 ? 1 - position : position;
    if (left > tolerance_of(playback)) {
        return false;
    }
    end_pass(machine, direction);
    return true;
}

static double blend_deadline(const wu_machine *machine) {
    const wu_blend *blend = machine->blend;
    return blend ? blend->started + blend->frames - WU_FRAME_TOLERANCE : INFINITY;
}

void wu_advance_playback(wu_instance *instance) {
    for (uint32_t layer = 0; layer < instance->layer_count; layer++) {
        wu_machine *machine = &instance->machines[layer];
        if (blend_deadline(machine) <= wu_now(instance)) {
            wu_finish_blend(machine);
        }
        skip_passes_beyond(machine, MOST_PASSES);
        uint32_t passes = 0;
        while (passes <= MOST_PASSES && play_pass(machine)) {
            passes++;
        }
    }
    wu_schedule_playback(instance);
}

void wu_schedule_playback(wu_instance *instance) {
    double due = INFINITY;
    for (uint32_t layer = 0; layer < instance->layer_count; layer++) {
        const wu_machine *machine = &instance->machines[layer];
        due = wu_sooner(due, wu_sooner(next_deadline(machine), blend_deadline(machine)));
    }
    wu_book(instance, WU_PHASE_PLAYBACK, wu_tick_at(instance, due));
}
