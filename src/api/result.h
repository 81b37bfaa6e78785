/* What the receiver of a job is handed. */
#ifndef API_RESULT_H
#define API_RESULT_H

#include "framework/identity.h"

struct gadgetry_result {
    gadgetry_status status;
    const char *output, *messages;
    gadgetry_channel channel;
    size_t item;       /* of its batch */
    bool is_cancelled; /* it says that the job was */
    bool has_id;       /* it is a generated puzzle, or the answer to one */
    struct puzzle_id id, kin;
};

/* Output that is not cut into results by itself is delivered in parts of about this size. */
enum { DELIVERY_BYTES = 1 << 16 };

/* Where results go: the caller's receiver, or something that stands before it. */
struct outlet {
    gadgetry_receiver *receiver; /* may be null */
    void *user;
};

/* False if the receiver wants no more. */
static inline bool deliver(struct outlet outlet, gadgetry_result result)
{
    return !outlet.receiver || outlet.receiver(&result, outlet.user) == 0;
}

/* A line of `messages`. */
static inline void write_located(struct buffer *messages, struct location where,
                                 const char *message)
{
    size_t start = messages->bytes.count;
    buffer_print(messages, "%s:%zu:%zu: %s", where.file, where.line, where.column, message);
    mask_controls(messages->bytes.items + start);
    buffer_add_string(messages, "\n");
}

static inline void write_failure(struct buffer *messages, const struct failure *failure,
                                 const char *file)
{
    write_located(messages, failure_place(failure, file), failure->message);
}

#endif
