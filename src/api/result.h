/* What the receiver of a job is handed. */
#ifndef API_RESULT_H
#define API_RESULT_H

#include "core/text.h"
#include "gadgetry.h"

struct gadgetry_result {
    gadgetry_status status;
    const char *output, *messages;
    gadgetry_channel channel;
    size_t item; /* of its batch */
};

/* A line of `messages`. */
static inline void write_failure(struct buffer *messages, const struct failure *failure,
                                 const char *file)
{
    struct location where = failure_place(failure, file);
    buffer_print(messages, "%s:%zu:%zu: %s\n", where.file, where.line, where.column,
                 failure->message);
}

#endif
