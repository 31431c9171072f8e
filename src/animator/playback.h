// What a layer plays: a clip, the clips queued behind it, and their events.
#ifndef WU_ANIMATOR_PLAYBACK_H
#define WU_ANIMATOR_PLAYBACK_H

#include "animator/instance.h"

// A playback of nothing.
extern const wu_playback wu_silence;

// Starts the current state's motion, if it has one, `offset` of the way through.
void wu_start_motion(wu_machine *machine, double offset);

// Plays a clip in place of the queue, or after it. A clip that the rig lacks plays as nothing.
wu_status wu_start_clip(wu_machine *machine, const char *name, bool loop);
wu_status wu_queue_clip(wu_machine *machine, const char *name, bool loop);

// `position` is in passes of the clip. Events before it are skipped.
void wu_seek(wu_machine *machine, double position);
void wu_set_paused(wu_machine *machine, bool paused);
void wu_set_clip_speed(wu_machine *machine, double speed);

// Finds the clip again after a change of rig or controller, and keeps its position.
void wu_refit_playback(const wu_machine *machine, wu_playback *playback);

// From 0 to 1. A `last_pass` stops at its end even if it loops.
double wu_position_at(const wu_playback *playback, double time, bool last_pass);

bool wu_is_clip_done(const wu_machine *machine);

// Drops the whole passes of a loop that nobody was awake for.
void wu_skip_missed_passes(wu_machine *machine);

// The playback phase: raises clip events and ends, moves along queues and ends blends.
void wu_advance_playback(wu_instance *instance);
void wu_schedule_playback(wu_instance *instance);

#endif
