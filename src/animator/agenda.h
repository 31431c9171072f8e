// Which slots are due on which tick: a timing wheel, so that a slot costs nothing until then.
#ifndef WU_ANIMATOR_AGENDA_H
#define WU_ANIMATOR_AGENDA_H

#include "base/context.h"

#define WU_NEVER UINT64_MAX
#define WU_WHEEL_TICKS 512

typedef struct wu_appointment {
    uint64_t tick;
    uint64_t rank;           // those of one tick are met by rising rank
    uint32_t previous, next; // on its spoke, as a slot plus one; 0 is the end
} wu_appointment;

// Zeroed, it is empty.
typedef struct wu_agenda {
    WU_ARRAY(wu_appointment) slots;
    WU_ARRAY(uint32_t) batch; // the slots due now, and as much room again to sort them in
    uint32_t batch_read;
    uint64_t batch_tick;
    uint32_t spokes[WU_WHEEL_TICKS];
} wu_agenda;

// Readies a slot, which is a vacant one or the next new one. Nothing else here allocates.
bool wu_agenda_admit(wu_context *context, wu_agenda *agenda, uint32_t slot, uint64_t rank);
void wu_agenda_free(wu_context *context, wu_agenda *agenda);

// Replaces the slot's appointment. `tick` is later than the last one opened, or WU_NEVER.
void wu_agenda_set(wu_agenda *agenda, uint32_t slot, uint64_t tick);

// Open every tick in turn; wu_agenda_next then gives its slots, and at last WU_NONE.
void wu_agenda_open(wu_agenda *agenda, uint64_t tick);
uint32_t wu_agenda_next(wu_agenda *agenda);

// A slot that wu_agenda_next will probably give, that many calls from now; or WU_NONE.
static inline uint32_t wu_agenda_peek(const wu_agenda *agenda, uint32_t ahead) {
    uint32_t at = agenda->batch_read + ahead;
    return at < agenda->batch.count ? agenda->batch.items[at] : WU_NONE;
}

#endif
