/* A shard's output is just its results. A *receipt* beside it says which shard of which job that
 * is, and how it is cut into results, so that merging can check it and put them in order. */
#ifndef API_BATCH_RECEIPT_H
#define API_BATCH_RECEIPT_H

#include "api/input/file.h"
#include "api/result.h"
#include "framework/options.h"

struct receipt {
    uint64_t job; /* a digest of all that the results depend on */
    uint64_t index, count;
    bool is_sorted;    /* its lines are in the census's order; otherwise they are a batch's items */
    uint64_t distinct; /* how many distinct puzzles all the shards were to make, or 0 */
    uint64_t digest;   /* of the output */
    ARRAY(uint64_t) sizes;       /* in bytes, by item */
    ARRAY(struct puzzle_id) ids; /* by item, if they are generated */
};

/* Stands between a job and its receiver. */
struct receipt_writer;

/* `heading` has `job`, `is_sorted` and `distinct`. */
struct receipt_writer *receipt_writer_new(struct scope *scope, const struct options *options,
                                          struct receipt heading, struct outlet outlet);
gadgetry_receiver receipt_writer_receive;

/* Only for a shard that ran to its end. */
void receipt_writer_deliver_receipts(struct receipt_writer *receipt_writer);

struct receipt receipt_read(struct scope *scope, const struct input *file);

#endif
