/* Warning of the options that do nothing in a job. The warnings go out with its first result, so
 * that a program gets as many results as it would without them. */
#ifndef API_IDLE_OPTIONS_H
#define API_IDLE_OPTIONS_H

#include "api/input/input.h"
#include "api/result.h"

struct idle_warning {
    const char *messages; /* empty once they have gone out */
    struct outlet outlet;
};

/* What a job works on: its inputs, or the type that it makes. */
struct job_subject {
    enum command command;
    const struct options *options;
    const struct loaded_input *inputs;
    size_t input_count;
    const struct puzzle_type *made;
};

const char *idle_option_messages(struct scope *scope, struct job_subject subject);

/* Its `user` is a struct idle_warning. */
gadgetry_receiver idle_warning_receive;

#endif
