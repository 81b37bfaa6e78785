/* Shards. A shard's output is just its results; a *receipt* beside it says which shard of which job
 * that is, and how it is cut into results, so that merging can check it and put them in order. */
#ifndef API_BATCH_SHARDS_H
#define API_BATCH_SHARDS_H

#include "api/input/input.h"
#include "api/result.h"

/* Stands between a job and its receiver. */
struct receipt_writer;

/* `job` is a digest of all that the results depend on. With `is_sorted`, their lines are in the
 * order of deliver_sorted; otherwise they are the batch's items. */
struct receipt_writer *receipt_writer_new(struct scope *scope, const struct options *options,
                                          uint64_t job, bool is_sorted, struct outlet outlet);
gadgetry_receiver receipt_writer_receive;

/* Only for a shard that ran to its end. */
void receipt_writer_deliver_receipts(struct receipt_writer *receipt_writer);

/* Fails unless the files are all the shards of one job, each once and whole. */
void merge_shards(struct scope *scope, const struct input *files, size_t count,
                  struct outlet outlet);

#endif
