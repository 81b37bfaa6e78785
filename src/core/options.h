/* What a job was asked to do. The names, ranges and help texts are in api/option_table.c. */
#ifndef CORE_OPTIONS_H
#define CORE_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum command {
    COMMAND_SOLVE,
    COMMAND_VERIFY,
    COMMAND_COUNT,
    COMMAND_HINT,
    COMMAND_ANALYZE,
    COMMAND_PLAY,
    COMMAND_REDUCE,
    COMMAND_EMBED,
    COMMAND_LIFT,
    COMMAND_CONVERT,
    COMMAND_TOTAL,
};

struct number_option {
    bool given;
    uint64_t value; /* 0 unless given */
};

/* Both are 0 unless given. */
struct size_option {
    uint64_t height, width;
};

struct options {
    bool json, quiet, unique, all, steps, any, strategy, uniform, circuit, explain, no_origin, list;
    double time;
    struct number_option memory, threads, seed, index, limit, points, groups, goal, max_moves;
    struct size_option size, max_size;
    const char *type, *format, *alphabet, *output, *values, *from, *as, *to, *via;
};

#endif
