/* What a job was asked to do. The names, ranges and help texts are in api/option_table.c. */
#ifndef FRAMEWORK_OPTIONS_H
#define FRAMEWORK_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>
#include <strings.h>

enum command {
    COMMAND_SOLVE,
    COMMAND_VERIFY,
    COMMAND_COUNT,
    COMMAND_HINT,
    COMMAND_ANALYZE,
    COMMAND_GENERATE,
    COMMAND_PLAY,
    COMMAND_REDUCE,
    COMMAND_EMBED,
    COMMAND_LIFT,
    COMMAND_RENDER,
    COMMAND_CONVERT,
    COMMAND_CENSUS,
    COMMAND_MERGE,
    COMMAND_TOTAL,
};

/* Sets of commands. */
#define IN(name) (1U << COMMAND_##name)
enum {
    EVERY_COMMAND = (1 << COMMAND_TOTAL) - 1,
    READING_COMMANDS = EVERY_COMMAND & ~(IN(GENERATE) | IN(CENSUS) | IN(MERGE)),
};

static inline bool writes_puzzles(enum command command)
{
    return command == COMMAND_CONVERT || command == COMMAND_REDUCE || command == COMMAND_RENDER;
}

struct number_option {
    bool given;
    uint64_t value; /* 0 unless given */
};

/* Both are 0 unless given. */
struct size_option {
    uint64_t height, width;
};

/* The count is 0 unless given. */
struct shard_option {
    uint64_t index, count;
};

struct options {
    bool json, quiet, unique, all, steps, any, strategy, uniform, circuit, explain, no_origin, list;
    bool hexagon, solved, sheet, scene, picture;
    bool on_worksheet; /* no option: a job sets it for the puzzles that share pages */
    double time;
    struct number_option memory, threads, seed, index, limit, points, groups, goal, max_moves;
    struct number_option count, walls, variables, clauses, moves, words;
    struct shard_option shard;
    struct size_option size, max_size;
    const char *type, *format, *alphabet, *output, *values, *from, *as, *to, *via;
    const char *answer, *difficulty, *solutions, *checkpoint, *message, *tile, *color, *target;
};

/* To the library "auto" is never: only its caller knows where the text goes. */
static inline bool wants_colour(const struct options *options)
{
    return options->color && strcasecmp(options->color, "always") == 0;
}

/* Shard I of N takes the items I, I + N, I + 2N, and so on. */
static inline uint64_t shard_count(const struct options *options)
{
    return options->shard.count ? options->shard.count : 1;
}

static inline uint64_t shard_size(const struct options *options, uint64_t total)
{
    return (total + shard_count(options) - 1 - options->shard.index) / shard_count(options);
}

#endif
