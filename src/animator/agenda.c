#include "animator/agenda.h"

#include <string.h>

bool wu_agenda_admit(wu_context *context, wu_agenda *agenda, uint32_t slot, uint64_t rank) {
    size_t count = (size_t)slot + 1;
    if (!WU_RESERVE(context, agenda->slots, count) ||
        !WU_RESERVE(context, agenda->batch, count * 2)) {
        return false;
    }
    agenda->slots.count += slot == agenda->slots.count;
    agenda->slots.items[slot] = (wu_appointment){.tick = WU_NEVER, .rank = rank};
    return true;
}

void wu_agenda_free(wu_context *context, wu_agenda *agenda) {
    wu_free(context, agenda->slots.items);
    wu_free(context, agenda->batch.items);
}

void wu_agenda_set(wu_agenda *agenda, uint32_t slot, uint64_t tick) {
    wu_appointment *slots = agenda->slots.items;
    wu_appointment *moved = &slots[slot];
    if (moved->tick == tick) {
        return;
    }
    if (moved->tick != WU_NEVER) {
        if (moved->previous) {
            slots[moved->previous - 1].next = moved->next;
        } else {
            agenda->spokes[moved->tick % WU_WHEEL_TICKS] = moved->next;
        }
        if (moved->next) {
            slots[moved->next - 1].previous = moved->previous;
        }
    }
    moved->tick = tick;
    if (tick != WU_NEVER) {
        uint32_t *spoke = &agenda->spokes[tick % WU_WHEEL_TICKS];
        moved->previous = 0;
        moved->next = *spoke;
        if (*spoke) {
            slots[*spoke - 1].previous = slot + 1;
        }
        *spoke = slot + 1;
    }
}

// One pass of a radix sort: a stable ordering by one byte of the rank.
static void sort_by_byte(wu_agenda *agenda, unsigned shift) {
    const wu_appointment *slots = agenda->slots.items;
    uint32_t count = agenda->batch.count;
    uint32_t *unsorted = agenda->batch.items + count;
    memcpy(unsorted, agenda->batch.items, count * sizeof *unsorted);

    uint32_t starts[UINT8_MAX + 2] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[(uint8_t)(slots[unsorted[i]].rank >> shift) + 1]++;
    }
    for (uint32_t byte = 0; byte < UINT8_MAX; byte++) {
        starts[byte + 1] += starts[byte];
    }
    for (uint32_t i = 0; i < count; i++) {
        agenda->batch.items[starts[(uint8_t)(slots[unsorted[i]].rank >> shift)]++] = unsorted[i];
    }
}

void wu_agenda_open(wu_agenda *agenda, uint64_t tick) {
    const wu_appointment *slots = agenda->slots.items;
    agenda->batch.count = agenda->batch_read = 0;
    agenda->batch_tick = tick;
    uint64_t differing_bits = 0;
    for (uint32_t at = agenda->spokes[tick % WU_WHEEL_TICKS]; at; at = slots[at - 1].next) {
        if (slots[at - 1].tick == tick) {
            agenda->batch.items[agenda->batch.count++] = at - 1;
            differing_bits |= slots[at - 1].rank ^ slots[agenda->batch.items[0]].rank;
        }
    }
    for (unsigned shift = 0; differing_bits; differing_bits >>= 8, shift += 8) {
        sort_by_byte(agenda, shift);
    }
}

uint32_t wu_agenda_next(wu_agenda *agenda) {
    while (agenda->batch_read < agenda->batch.count) {
        uint32_t slot = agenda->batch.items[agenda->batch_read++];
        if (agenda->slots.items[slot].tick == agenda->batch_tick) {
            wu_agenda_set(agenda, slot, WU_NEVER);
            return slot;
        }
    }
    return WU_NONE;
}
