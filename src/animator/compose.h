// The compositor: from what the layers play to a pose. It reads an instance and never writes it.
#ifndef WU_ANIMATOR_COMPOSE_H
#define WU_ANIMATOR_COMPOSE_H

#include "animator/instance.h"

// Makes the stage's scratch large enough for the binding's poses. False when out of memory.
bool wu_stock_scratch(const wu_binding *binding);

// The layer's output as it is on display now. The scratch must have been stocked.
void wu_capture(const wu_machine *machine, float *capture);

wu_status wu_compose(const wu_instance *instance, double fraction, wu_posed *posed);

#endif
