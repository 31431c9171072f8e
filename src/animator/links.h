// The link phase. A search only runs on a tick when its outcome could differ from the last one's.
#ifndef WU_ANIMATOR_LINKS_H
#define WU_ANIMATOR_LINKS_H

#include "animator/switch.h"

wu_situation wu_situation_of(const wu_machine *machine);

void wu_start_exit_clock(wu_machine *machine, double offset);

// Makes the clock follow the current state's motion or, if it has none, the clip that is playing.
void wu_latch_exit_clock(wu_machine *machine);

// After a change to the speed or length of a motion.
void wu_retime_exit_clocks(wu_machine *machine);

// Something that a search reads has changed.
void wu_schedule_search(wu_instance *instance);

// Between these two, wu_choose_link is called once for each layer.
void wu_begin_search(wu_instance *instance);
void wu_end_search(wu_instance *instance);

// Whether a link is to be taken. If so, its triggers are consumed and its switch is planned.
bool wu_choose_link(wu_machine *machine, wu_switch *planned);

#endif
