#include "api/commands/merge.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "api/batch/shard_reader.h"
#include "api/commands/census.h"
#include "api/commands/supply.h"
#include "base/containers/sorted_set.h"

/* What is read ahead in all the shards together, and at least in each. */
enum { READ_AHEAD_BYTES = 2 << 20, LEAST_PIECE_BYTES = 1 << 12 };

struct merging {
    struct scope *scope;
    const struct options *options;
    struct shard_reader *shards; /* by index */
    size_t count;
    struct outlet outlet;
    struct buffer output;
    bool is_declined;
};

static bool ends_with(const char *name, const char *suffix)
{
    size_t size = strlen(name);
    return size >= strlen(suffix) && strcmp(name + size - strlen(suffix), suffix) == 0;
}

/* For a shard in memory, that is the next input if it has the receipt's name. */
static struct input receipt_of(struct scope *scope, const struct input *file, bool is_last)
{
    const char *path =
        scope_print(scope, "%s" GADGETRY_RECEIPT_SUFFIX, file->path ? file->path : file->name);
    if (!file->path && !is_last && strcmp(file[1].name, path) == 0)
        return file[1];
    /* A shard that is not there at all says so when it is read. */
    if (file->path && access(file->path, F_OK) != 0)
        input_bytes(scope, file);
    if (access(path, F_OK) != 0)
        scope_fail(
            scope, (struct location){file->name, 1, 1},
            "there is no %s, so this shard did not finish, or was not written with --shard and -o",
            path);
    return (struct input){path, path, .unpacker = file->unpacker};
}

/* A pattern such as part-* also names receipts, checkpoints and what interrupted runs left, which
 * are passed over. */
static void gather(struct merging *merging, const struct input *files, size_t count)
{
    struct scope *scope = merging->scope;
    struct shard_reader *shards = NEW(scope, struct shard_reader, count + 1), first = {0};
    for (const struct input *file = files; file < files + count; file++) {
        if (ends_with(file->name, GADGETRY_RECEIPT_SUFFIX) ||
            ends_with(file->name, ".checkpoint") || ends_with(file->name, ".partial"))
            continue;
        struct input receipt = receipt_of(scope, file, file + 1 == files + count);
        struct shard_reader shard =
            shard_open(scope, file, &receipt, MAX(READ_AHEAD_BYTES / count, LEAST_PIECE_BYTES));
        struct location top = {file->name, 1, 1};
        uint64_t index = shard.receipt.index;
        first = first.file ? first : shard;
        if (shard.receipt.job != first.receipt.job || shard.receipt.count != first.receipt.count)
            scope_fail(
                scope, top,
                "this is a shard of another job than %s: their commands, options or inputs differ",
                first.file->name);
        if (index <= count && shards[index].file)
            scope_fail(scope, top, "shard %" PRIu64 " is repeated: %s is the same one", index,
                       shards[index].file->name);
        if (index <= count)
            shards[index] = shard;
    }
    if (!first.file)
        scope_fail(scope, NOWHERE,
                   "merge takes the shards' files, not only receipts or checkpoints");
    for (uint64_t index = 0; index < first.receipt.count; index++)
        if (!shards[index].file)
            scope_fail(scope, (struct location){first.file->name, 1, 1},
                       "shard %" PRIu64 " of %" PRIu64 " is missing", index, first.receipt.count);
    merging->shards = shards;
    merging->count = (size_t)first.receipt.count;
}

/* Delivers the whole lines of the output, once there are so many bytes. */
static void flush(struct merging *merging, size_t least)
{
    struct text all = buffer_text(&merging->output);
    if (text_size(all) < MAX(least, 1) || (least && all.end[-1] != '\n'))
        return;
    merging->is_declined |= !deliver(
        merging->outlet, (gadgetry_result){GADGETRY_OK, buffer_string(&merging->output), ""});
    buffer_truncate(&merging->output, 0);
}

static void add_lines(struct merging *merging, struct text text)
{
    const char *last = memrchr(text.start, '\n', text_size(text)),
               *cut = last ? last + 1 : text.start;
    buffer_add(&merging->output, (struct text){text.start, cut});
    flush(merging, DELIVERY_BYTES);
    buffer_add(&merging->output, (struct text){cut, text.end});
}

/* Each shard is sorted, so the next line is always the least of their first ones. */
static void merge_sorted(struct merging *merging)
{
    struct buffer *lines = NEW(merging->scope, struct buffer, merging->count);
    size_t *queue = NEW(merging->scope, size_t, merging->count); /* the least line is last */
    for (size_t waiting = 0, begun = 0;
         (begun < merging->count || waiting) && !merging->is_declined;) {
        size_t shard = begun < merging->count ? begun++ : queue[--waiting], at;
        struct buffer *line = &lines[shard];
        line->scope = merging->scope;
        add_lines(merging, buffer_text(line));
        if (!shard_take_line(&merging->shards[shard], line))
            continue;
        BINARY_SEARCH(at, 0, waiting,
                      compare_rows(buffer_string(&lines[queue[at]]), buffer_string(line)) < 0);
        memmove(queue + at + 1, queue + at, (waiting++ - at) * sizeof *queue);
        queue[at] = shard;
    }
}

/* The shards take turns, as their items were dealt. Those of `generate` have ids. */
static gadgetry_status merge_in_turn(struct merging *merging)
{
    struct shard_reader *shards = merging->shards, *end = shards + merging->count;
    uint64_t distinct = shards->receipt.distinct;
    struct supply supply = {.pattern.options = merging->options,
                            .is_distinct = distinct > 0,
                            .ids.scope = merging->scope};
    size_t rounds = 0;
    for (const struct shard_reader *shard = shards; shard < end; shard++)
        rounds = MAX(rounds, shard->receipt.sizes.count);
    for (size_t round = 0; round < rounds && !merging->is_declined; round++) {
        for (struct shard_reader *shard = shards; shard < end; shard++) {
            const struct receipt *receipt = &shard->receipt;
            bool is_kept =
                round >= receipt->ids.count ||
                supply_offer(&supply, receipt->ids.items[round], receipt->ids.items[round]);
            uint64_t left = round < receipt->sizes.count ? receipt->sizes.items[round] : 0;
            for (struct text part; left && !merging->is_declined; left -= text_size(part)) {
                part = shard_take(shard, left);
                if (is_kept)
                    add_lines(merging, part);
            }
        }
    }
    flush(merging, 0);
    if (merging->is_declined)
        return GADGETRY_OK;
    supply_warn_of_repeats(&supply, merging->outlet);
    if (supply.taken >= distinct)
        return GADGETRY_OK;
    const char *message =
        scope_print(merging->scope,
                    "gadgetry: %" PRIu64 " of %" PRIu64 " distinct puzzles remain: %" PRIu64
                    " were repeats from other shards. To make up the rest, generate again and "
                    "--exclude these\n",
                    supply.taken, distinct, supply.repeats);
    deliver(merging->outlet, (gadgetry_result){GADGETRY_UNKNOWN, "", message});
    return GADGETRY_UNKNOWN;
}

gadgetry_status merge_run(struct scope *scope, const struct options *options,
                          const struct input *files, size_t count, struct outlet outlet)
{
    struct merging merging = {scope, options, .outlet = outlet, .output.scope = scope};
    gather(&merging, files, count);
    if (!merging.shards->receipt.is_sorted)
        return merge_in_turn(&merging);
    merge_sorted(&merging);
    flush(&merging, 0);
    return GADGETRY_OK;
}
