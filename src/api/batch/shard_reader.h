/* Reads a finished shard a piece at a time, after checking all of it against its receipt. */
#ifndef API_BATCH_SHARD_READER_H
#define API_BATCH_SHARD_READER_H

#include "api/batch/receipt.h"

struct shard_reader {
    struct scope *scope;
    const struct input *file;
    struct receipt receipt;
    struct text rest; /* read, and not yet taken */

    /* For a shard that is not in memory. Its file is open only while a piece is read, so that there
     * may be more shards than a process may have open files. */
    char *piece;
    size_t piece_size;
    uint64_t offset, size;
};

/* Fails unless the shard is as its receipt says. `piece_size` is how much it may read ahead. */
struct shard_reader shard_open(struct scope *scope, const struct input *file,
                               const struct input *receipt, size_t piece_size);

/* Takes `most` bytes, or fewer but at least one. There must be some left. They last until the next
 * call. */
struct text shard_take(struct shard_reader *shard, uint64_t most);

/* Makes `line` the next line, with its end. False if there is none. */
bool shard_take_line(struct shard_reader *shard, struct buffer *line);

#endif
