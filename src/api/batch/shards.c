#include "api/batch/shards.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "api/commands/census.h"
#include "io/digest.h"

/* It must rise whenever a shard's number comes to mean other results. */
enum { RECEIPT_VERSION = 1 };

static const char RECEIPT_SUFFIX[] = GADGETRY_RECEIPT_SUFFIX;

struct ledger {
    uint64_t digest;
    ARRAY(uint64_t) sizes; /* in bytes, by item */
};

struct receipt_writer {
    struct scope *scope;
    const struct options *options;
    uint64_t job;
    bool is_sorted, has_failed;
    struct outlet outlet;
    struct ledger ledgers[2]; /* of the output, and of the solutions */
    const gadgetry_result *result;
};

struct receipt_writer *receipt_writer_new(struct scope *scope, const struct options *options,
                                          uint64_t job, bool is_sorted, struct outlet outlet)
{
    struct receipt_writer writer = {
        scope, options, job, is_sorted, false, outlet, {{EMPTY_DIGEST}, {EMPTY_DIGEST}}};
    return scope_copy(scope, &writer, 1, sizeof writer);
}

static void record(struct scope *scope, void *argument)
{
    struct receipt_writer *writer = argument;
    const gadgetry_result *result = writer->result;
    struct ledger *ledger = &writer->ledgers[result->channel == GADGETRY_SOLUTIONS];
    struct text output = text_of(result->output);
    while (ledger->sizes.count <= result->item)
        ARRAY_PUSH(scope, ledger->sizes, 0);
    ledger->sizes.items[result->item] += text_size(output);
    ledger->digest = digest_with(ledger->digest, output);
}

int receipt_writer_receive(const gadgetry_result *result, void *user)
{
    struct receipt_writer *writer = user;
    writer->result = result;
    if (result->channel <= GADGETRY_SOLUTIONS)
        writer->has_failed |= !scope_try(writer->scope, record, writer);
    return !deliver(writer->outlet, *result);
}

void receipt_writer_deliver_receipts(struct receipt_writer *writer)
{
    struct scope *scope = writer->scope;
    const struct options *options = writer->options;
    if (writer->has_failed)
        scope_stop(scope, FAILURE_MEMORY);
    for (int solutions = 0; solutions < 2; solutions++) {
        const struct ledger *ledger = &writer->ledgers[solutions];
        if (!(solutions ? options->solutions : options->output))
            continue;
        json_t *receipt = json_owned(
            scope,
            json_pack("{s:i,s:s,s:I,s:I,s:b,s:s}", "version", RECEIPT_VERSION, "job",
                      digest_string(scope, writer->job + (uint64_t)solutions), "shard",
                      (json_int_t)options->shard.index, "shards", (json_int_t)options->shard.count,
                      "sorted", writer->is_sorted, "digest", digest_string(scope, ledger->digest)));
        json_t *sizes = json_put(scope, receipt, "sizes", json_array());
        for (size_t i = 0; i < ledger->sizes.count; i++)
            json_push(scope, sizes, json_integer((json_int_t)ledger->sizes.items[i]));
        struct buffer text = {.scope = scope};
        json_write(&text, receipt);
        buffer_add_string(&text, "\n");
        deliver(writer->outlet,
                (gadgetry_result){GADGETRY_OK, buffer_string(&text), "",
                                  solutions ? GADGETRY_SOLUTIONS_RECEIPT : GADGETRY_RECEIPT});
    }
}

/* ---- Merging ---- */

struct shard {
    const char *name, *job;
    int64_t index, count;
    bool is_sorted;
    const json_t *sizes;
    struct text rest;
};

static bool has_digest(struct scope *scope, struct text text, struct text digest)
{
    return text_is_name(digest, digest_string(scope, digest_with(EMPTY_DIGEST, text)));
}

/* For a shard in memory, that is the next input if it has the receipt's name. */
static struct input receipt_of(struct scope *scope, const struct input *file, bool is_last)
{
    const char *path =
        scope_print(scope, "%s%s", file->path ? file->path : file->name, RECEIPT_SUFFIX);
    if (!file->path && !is_last && strcmp(file[1].name, path) == 0)
        return file[1];
    if (access(path, F_OK) != 0)
        scope_fail(
            scope, (struct location){file->name, 1, 1},
            "there is no %s, so this shard did not finish, or was not written with --shard and -o",
            path);
    return (struct input){path, path};
}

static struct shard read_shard(struct scope *scope, const struct input *file, bool is_last)
{
    struct location top = {file->name, 1, 1};
    /* A shard that is not there at all says so when it is read. */
    if (file->path && access(file->path, F_OK) != 0)
        input_bytes(scope, file);
    struct input receipt_file = receipt_of(scope, file, is_last);
    struct shard shard = {file->name, .rest = input_bytes(scope, file)};
    struct source *source = NEW(scope, struct source, 1);
    *source = input_read(scope, &receipt_file);
    struct document receipt = document_parse(scope, source, source->text);
    const json_t *member = document_require(scope, &receipt, "version");
    uint64_t version =
        (uint64_t)document_integer(scope, &receipt, member, "\"version\"", 1, INT64_MAX);
    struct location where = source_locate(source, document_find(&receipt, member));
    source_check_version(scope, where, "receipt", version, RECEIPT_VERSION);
    shard.job =
        document_string(scope, &receipt, document_require(scope, &receipt, "job"), "\"job\"").start;
    shard.count = document_integer(scope, &receipt, document_require(scope, &receipt, "shards"),
                                   "\"shards\"", 1, INT64_MAX);
    shard.index = document_integer(scope, &receipt, document_require(scope, &receipt, "shard"),
                                   "\"shard\"", 0, shard.count - 1);
    shard.is_sorted = json_is_true(document_member(&receipt, "sorted"));
    shard.sizes = document_require(scope, &receipt, "sizes");
    uint64_t size = 0;
    for (size_t i = 0; i < json_array_size(shard.sizes); i++)
        size += (uint64_t)document_integer(scope, &receipt, json_array_get(shard.sizes, i),
                                           "a size", 0, MAX_FILE_BYTES);
    struct text digest =
        document_string(scope, &receipt, document_require(scope, &receipt, "digest"), "\"digest\"");
    bool is_intact = has_digest(scope, shard.rest, digest);
    /* A copy may have gained other line ends or another encoding on its way here. */
    if (!is_intact && !text_is_empty(shard.rest)) {
        shard.rest = source_decode(scope, file->name, shard.rest.start, text_size(shard.rest)).text;
        is_intact = has_digest(scope, shard.rest, digest);
    }
    if (text_size(shard.rest) < size)
        scope_fail(scope, top,
                   "shard %" PRId64 " is cut short: it has %zu of its %" PRIu64 " bytes",
                   shard.index, text_size(shard.rest), size);
    if (text_size(shard.rest) > size)
        scope_fail(scope, top,
                   "shard %" PRId64
                   " has been added to: it has %zu bytes, and its receipt says %" PRIu64,
                   shard.index, text_size(shard.rest), size);
    if (!is_intact)
        scope_fail(scope, top, "shard %" PRId64 " has been changed since its receipt was written",
                   shard.index);
    return shard;
}

static bool ends_with(const char *name, const char *suffix)
{
    size_t size = strlen(name);
    return size >= strlen(suffix) && strcmp(name + size - strlen(suffix), suffix) == 0;
}

/* By index. A pattern such as part-* also names receipts, checkpoints and what interrupted runs
 * left, which are passed over. */
static struct shard *gather(struct scope *scope, const struct input *files, size_t count)
{
    struct shard *shards = NEW(scope, struct shard, count + 1), first = {0};
    for (size_t i = 0; i < count; i++) {
        if (ends_with(files[i].name, RECEIPT_SUFFIX) || ends_with(files[i].name, ".checkpoint") ||
            ends_with(files[i].name, ".partial"))
            continue;
        struct shard shard = read_shard(scope, &files[i], i + 1 == count);
        struct location top = {shard.name, 1, 1};
        first = first.name ? first : shard;
        if (strcmp(shard.job, first.job) != 0 || shard.count != first.count)
            scope_fail(
                scope, top,
                "this is a shard of another job than %s: their commands, options or inputs differ",
                first.name);
        if ((uint64_t)shard.index <= count && shards[shard.index].name)
            scope_fail(scope, top, "shard %" PRId64 " is repeated: %s is the same one", shard.index,
                       shards[shard.index].name);
        if ((uint64_t)shard.index <= count)
            shards[shard.index] = shard;
    }
    if (!first.name)
        scope_fail(scope, NOWHERE,
                   "merge takes the shards' files, not only receipts or checkpoints");
    for (int64_t index = 0; index < first.count; index++)
        if (!shards[index].name)
            scope_fail(scope, (struct location){first.name, 1, 1},
                       "shard %" PRId64 " of %" PRId64 " is missing", index, first.count);
    return shards;
}

void merge_shards(struct scope *scope, const struct input *files, size_t count,
                  struct outlet outlet)
{
    struct shard *shards = gather(scope, files, count), *end = shards + shards->count;
    struct buffer text = {.scope = scope};
    size_t rounds = 0;
    for (struct shard *shard = shards; shard < end; shard++) {
        rounds = MAX(rounds, json_array_size(shard->sizes));
        if (shards->is_sorted)
            buffer_add(&text, shard->rest);
    }
    if (shards->is_sorted) {
        deliver_sorted(scope, buffer_text(&text), outlet);
        return;
    }
    for (size_t round = 0; round < rounds; round++) {
        text.bytes.count = 0;
        for (struct shard *shard = shards; shard < end; shard++) {
            const char *start = shard->rest.start;
            shard->rest.start += json_integer_value(json_array_get(shard->sizes, round));
            buffer_add(&text, (struct text){start, shard->rest.start});
        }
        if (!deliver(outlet, (gadgetry_result){GADGETRY_OK, buffer_string(&text), ""}))
            return;
    }
}
