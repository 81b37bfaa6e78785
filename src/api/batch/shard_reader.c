#include "api/batch/shard_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/digest.h"

#define SHARD_FAIL(shard, format, ...)                                                             \
    scope_fail((shard)->scope, (struct location){(shard)->file->name, 1, 1},                       \
               "shard %" PRIu64 " " format, (shard)->receipt.index, __VA_ARGS__)

/* Reads on if all that was read has been taken. False at the end. */
static bool has_more(struct shard_reader *shard)
{
    if (!text_is_empty(shard->rest) || shard->offset == shard->size)
        return !text_is_empty(shard->rest);
    scope_poll(shard->scope);
    size_t wanted = (size_t)MIN(shard->piece_size, shard->size - shard->offset);
    int descriptor = open(shard->file->path, O_RDONLY);
    ssize_t size =
        descriptor < 0 ? -1 : pread(descriptor, shard->piece, wanted, (off_t)shard->offset);
    int error = errno;
    if (descriptor >= 0)
        close(descriptor);
    if (size <= 0)
        SHARD_FAIL(shard, "cannot be read: %s",
                   size ? strerror(error) : "it was cut short during the merge");
    shard->offset += (uint64_t)size;
    shard->rest = (struct text){shard->piece, shard->piece + size};
    return true;
}

struct text shard_take(struct shard_reader *shard, uint64_t most)
{
    has_more(shard);
    const char *start = shard->rest.start;
    shard->rest.start += MIN(most, text_size(shard->rest));
    return (struct text){start, shard->rest.start};
}

bool shard_take_line(struct shard_reader *shard, struct buffer *line)
{
    buffer_truncate(line, 0);
    for (const char *end = NULL; !end && has_more(shard);) {
        end = memchr(shard->rest.start, '\n', text_size(shard->rest));
        buffer_add(line,
                   shard_take(shard, end ? (uint64_t)(end + 1 - shard->rest.start) : UINT64_MAX));
    }
    return line->bytes.count > 0;
}

/* It reads a copy, so the shard itself stays at its start. */
static bool has_its_digest(struct shard_reader shard)
{
    uint64_t digest = EMPTY_DIGEST;
    while (has_more(&shard))
        digest = digest_with(digest, shard_take(&shard, UINT64_MAX));
    return digest == shard.receipt.digest;
}

/* A copy may have gained other line ends or another encoding on its way here. Returns whether that
 * is all that has changed. */
static bool decode_whole(struct shard_reader *shard)
{
    struct scope *scratch = scope_open(shard->scope);
    struct text bytes = shard->size ? input_bytes(scratch, shard->file) : shard->rest;
    shard->size = 0;
    if (!text_is_empty(bytes))
        shard->rest =
            source_decode(shard->scope, shard->file->name, bytes.start, text_size(bytes)).text;
    scope_close(scratch);
    return has_its_digest(*shard);
}

struct shard_reader shard_open(struct scope *scope, const struct input *file,
                               const struct input *receipt, size_t piece_size)
{
    struct shard_reader shard = {scope, file, receipt_read(scope, receipt)};
    struct stat status;
    if (file->path && stat(file->path, &status) == 0 && S_ISREG(status.st_mode)) {
        shard.size = (uint64_t)status.st_size;
        shard.piece_size = (size_t)MIN(piece_size, shard.size);
        shard.piece = NEW(scope, char, shard.piece_size);
    } else {
        shard.rest = input_bytes(scope, file);
    }
    bool is_intact = has_its_digest(shard) || decode_whole(&shard);
    uint64_t size = shard.size + text_size(shard.rest), stated = 0;
    for (size_t i = 0; i < shard.receipt.sizes.count; i++)
        stated = MIN(stated + shard.receipt.sizes.items[i], INT64_MAX);
    if (size < stated)
        SHARD_FAIL(&shard, "is cut short: it has %" PRIu64 " of its %" PRIu64 " bytes", size,
                   stated);
    if (size > stated)
        SHARD_FAIL(&shard,
                   "has been added to: it has %" PRIu64 " bytes, and its receipt says %" PRIu64,
                   size, stated);
    if (!is_intact)
        SHARD_FAIL(&shard, "has been changed since %s", "its receipt was written");
    return shard;
}
