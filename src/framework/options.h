/* What a job was asked to do. The common options are described in api/option_table.c, and a
 * type's own in its type.c. */
#ifndef FRAMEWORK_OPTIONS_H
#define FRAMEWORK_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <strings.h>

#include "gadgetry.h"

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
    COMMAND_COMPARE,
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

/* The values of an option that may be given again, from the last to the first. */
struct string_list {
    const char *value;
    const struct string_list *earlier;
};

enum option_kind {
    OPTION_FLAG,      /* its value is a bool */
    OPTION_NUMBER,    /* a struct number_option */
    OPTION_SECONDS,   /* a double */
    OPTION_SIZE,      /* a struct size_option */
    OPTION_SHARD,     /* a struct shard_option */
    OPTION_STRING,    /* a string, or null */
    OPTION_STRINGS,   /* a pointer to a struct string_list, or null */
    OPTIONS_OF_TYPES, /* no option: the place of the types' own, for these commands, in the help */
};

/* A row of a table of options. A type's table ends with an empty one. */
struct option_entry {
    gadgetry_description description;
    unsigned commands;
    enum option_kind kind;
    size_t offset; /* of its value, in `struct options` or in the type's own struct */
    uint64_t least, most;
    unsigned idle_in;      /* the commands that take it, but have no use for it */
    unsigned is_common_in; /* those in which it counts for every type, whatever the types list */
    bool is_neutral;       /* the results are the same whatever its value */
    /* Names of other options, with spaces between. Those that it overrides do nothing beside it. */
    const char *needs, *excludes, *overrides;
};

/* The values given for one type's table. */
struct own_options {
    const struct option_entry *table;
    const void *values;
    const struct own_options *next;
};

struct options {
    bool json, quiet, unique, all, any, strategy, uniform, circuit, explain, no_origin, list;
    bool solved, picture, brief, distinct, compact, schematic, two_symbols, one_regex;
    bool plain, stats, competition, walkthrough, deck;
    bool on_worksheet; /* no option: a job sets it for the puzzles that share pages */
    double time;
    struct number_option memory, threads, seed, index, limit, count;
    struct shard_option shard;
    struct size_option size;
    const char *type, *format, *output, *from, *as, *to, *via;
    const char *answer, *difficulty, *solutions, *checkpoint, *color, *proof;
    const char *theme, *theme_words, *paper, *title;
    const struct string_list *exclude;
    const struct own_options *own;
};

/* For a type's struct of options. */
enum { MAX_OWN_OPTION_BYTES = 256 };

/* The type's struct for that table, in which an option is zero unless it was given. */
static inline const void *own_values(const struct options *options,
                                     const struct option_entry *table)
{
    static _Alignas(max_align_t) const char none[MAX_OWN_OPTION_BYTES];
    for (const struct own_options *own = options->own; own; own = own->next)
        if (own->table == table)
            return own->values;
    return none;
}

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

/* The levels that generators are asked for, and that analyses report. */
enum difficulty { EASY, MEDIUM, HARD, DIFFICULTY_COUNT };

extern const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT];

#endif
