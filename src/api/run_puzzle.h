/* One puzzle of a job, from its entry in a file to its results. */
#ifndef API_RUN_PUZZLE_H
#define API_RUN_PUZZLE_H

#include "api/batch/batch.h"
#include "api/input/solution_file.h"

struct work_item {
    enum command command;
    const struct options *options;
    struct budget *budget;
    const struct loaded_input *input;
    size_t index; /* in that input */
    const struct loaded_attachment *attachments;
    size_t attachment_count; /* only `verify` takes more than one */
    size_t threads;
    struct batch *batch;
    size_t item;       /* in that batch */
    size_t item_count; /* of the whole job, in all its shards */
    bool is_first;
};

struct status_entry {
    const char *name;
    gadgetry_status code;
    enum colour colour;
};

extern const struct status_entry STATUSES[];

/* Runs one command on one puzzle, of any type. */
void answer_request(const struct request *request, enum command command);

/* Delivers at least one result, whatever goes wrong. */
void answer_puzzle(const struct work_item *work_item);

#endif
