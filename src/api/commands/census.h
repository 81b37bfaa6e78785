/* The command `census`: its threads and progress, its checkpoint, and its finished list. */
#ifndef API_COMMANDS_CENSUS_H
#define API_COMMANDS_CENSUS_H

#include "api/result.h"
#include "framework/options.h"

gadgetry_status census_run(struct scope *scope, const struct options *options, size_t threads,
                           struct outlet outlet);

/* ---- In census_checkpoint.c ---- */

struct checkpoint {
    struct scope *scope;
    const struct options *options;
    struct outlet outlet;
    uint64_t total, done; /* units of this shard */
    struct buffer rows;   /* of those that are done */

    size_t saved; /* bytes of the rows */
    uint64_t digest;
};

/* Call it first. It takes `done` and `rows` from the file, if there is one yet. */
void checkpoint_resume(struct checkpoint *checkpoint);

/* Delivers what is new. The first mark holds all that there is, and replaces the file. */
void checkpoint_mark(struct checkpoint *checkpoint, bool is_first);

/* ---- In census_rows.c ---- */

/* The census's order of lines, in which runs of digits go by their value. */
int compare_rows(const char *a, const char *b);

void deliver_sorted(struct scope *scope, struct text lines, struct outlet outlet);

/* Each as a puzzle, with the row's numbers in its `meta`. */
struct text rows_as_json(struct scope *scope, struct text rows, size_t width);

#endif
