/* What the receiver of a job is handed. */
#ifndef API_RESULT_H
#define API_RESULT_H

#include "gadgetry.h"

struct gadgetry_result {
    gadgetry_status status;
    const char *output, *messages;
};

#endif
