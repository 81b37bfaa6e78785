/* A census's work so far, and the file that keeps it if the options name one. */
#ifndef API_COMMANDS_CENSUS_CHECKPOINT_H
#define API_COMMANDS_CENSUS_CHECKPOINT_H

#include "api/result.h"
#include "framework/options.h"

struct checkpoint {
    struct scope *scope;
    const struct options *options;
    gadgetry_receiver *receiver;
    void *user;
    uint64_t total, done; /* units of this shard */
    struct buffer rows;   /* of those that are done */

    size_t saved; /* bytes of the rows */
    uint64_t digest;
};

/* Call it first. It takes `done` and `rows` from the file, if there is one yet. */
void checkpoint_resume(struct checkpoint *checkpoint);

/* Delivers what is new. The first mark holds all that there is, and replaces the file. */
void checkpoint_mark(struct checkpoint *checkpoint, bool is_first);

#endif
