// Turning a public handle into what it stands for. A failure sets wu_error().
#ifndef WU_ANIMATOR_API_H
#define WU_ANIMATOR_API_H

#include "animator/instance.h"

wu_context *wu_context_of(wu_animator animator); // NULL for a zeroed one
wu_status wu_open_instance(wu_animator animator, wu_instance **instance);

#endif
