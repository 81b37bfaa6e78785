/* A file's contents as clean text, and places in it. Every reader starts from a source, so none
 * has to know about encodings or line ends. */
#ifndef IO_SOURCE_H
#define IO_SOURCE_H

#include "io/text.h"

/* A pipe does not say how long it is, so one that has no end is read as far as its limit. */
enum { MAX_FILE_BYTES = 1 << 30, MAX_PIPE_BYTES = 1 << 28 };

struct source {
    const char *name;
    struct text text; /* valid UTF-8 with \n line ends and no null, followed by a null */
    /* If not null: the place of every so many bytes, so that a file with a fault in each of many
     * puzzles is not counted through from its start for each. */
    const struct location *milestones;
};

void source_check_size(struct scope *scope, const char *name, uint64_t size);

/* Whether a file that starts so cannot be text, which source_decode would then say of that much. */
bool source_is_binary(struct text start);

/* Reads UTF-8, UTF-16, UTF-32 or, failing those, Latin-1 as Windows writes it. */
struct source source_decode(struct scope *scope, const char *name, const void *bytes, size_t size);

/* A copy of a file name or an option's value that is valid UTF-8: stray bytes read as Latin-1. */
const char *source_decode_argument(struct scope *scope, struct text bytes);

struct location source_locate(const struct source *source, const char *at);

#define SOURCE_FAIL(scope, source, at, ...)                                                        \
    scope_fail(scope, source_locate(source, at), __VA_ARGS__)

/* Refuses a file, such as a "puzzle", whose version of its format is newer than the `known` one. */
void source_check_version(struct scope *scope, struct location where, const char *what,
                          uint64_t version, unsigned known);

#endif
