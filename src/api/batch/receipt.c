#include "api/batch/receipt.h"

#include <stdlib.h>

#include "io/digest.h"
#include "io/json.h"

/* It must rise whenever a shard's number comes to mean other results. */
enum { RECEIPT_VERSION = 1 };

enum { ID_DIGITS = GADGETRY_ID_SIZE - 1 };

struct receipt_writer {
    struct scope *scope;
    const struct options *options;
    struct outlet outlet;
    struct receipt receipts[2]; /* of the output, and of the solutions */
    bool has_failed;
    const gadgetry_result *result;
};

struct receipt_writer *receipt_writer_new(struct scope *scope, const struct options *options,
                                          struct receipt heading, struct outlet outlet)
{
    heading.index = options->shard.index;
    heading.count = options->shard.count;
    heading.digest = EMPTY_DIGEST;
    struct receipt_writer writer = {scope, options, outlet, {heading, heading}};
    writer.receipts[1].job++;
    return scope_copy(scope, &writer, 1, sizeof writer);
}

static void record(struct scope *scope, void *argument)
{
    struct receipt_writer *writer = argument;
    const gadgetry_result *result = writer->result;
    struct receipt *receipt = &writer->receipts[result->channel == GADGETRY_SOLUTIONS];
    struct text output = text_of(result->output);
    while (receipt->sizes.count <= result->item)
        ARRAY_PUSH(scope, receipt->sizes, 0);
    receipt->sizes.items[result->item] += text_size(output);
    receipt->digest = digest_with(receipt->digest, output);
    if (result->has_id)
        ARRAY_PUSH(scope, receipt->ids, result->id);
}

int receipt_writer_receive(const gadgetry_result *result, void *user)
{
    struct receipt_writer *writer = user;
    writer->result = result;
    if (result->channel <= GADGETRY_SOLUTIONS)
        writer->has_failed |= !scope_try(writer->scope, record, writer);
    return !deliver(writer->outlet, *result);
}

static const char *receipt_text(struct scope *scope, const struct receipt *receipt)
{
    json_t *object = json_owned(
        scope, json_pack("{s:i,s:s,s:I,s:I,s:b,s:s}", "version", RECEIPT_VERSION, "job",
                         digest_string(scope, receipt->job), "shard", (json_int_t)receipt->index,
                         "shards", (json_int_t)receipt->count, "sorted", receipt->is_sorted,
                         "digest", digest_string(scope, receipt->digest)));
    if (receipt->distinct)
        json_put(scope, object, "distinct", json_integer((json_int_t)receipt->distinct));
    json_t *sizes = json_put(scope, object, "sizes", json_array());
    for (size_t i = 0; i < receipt->sizes.count; i++)
        json_push(scope, sizes, json_integer((json_int_t)receipt->sizes.items[i]));
    struct buffer ids = {.scope = scope}, text = {.scope = scope};
    for (size_t i = 0; i < receipt->ids.count; i++)
        buffer_add(&ids, puzzle_id_write(receipt->ids.items[i], (char[GADGETRY_ID_SIZE]){0}));
    if (receipt->ids.count)
        json_put(scope, object, "ids", json_of_text(buffer_text(&ids)));
    json_write(&text, object);
    buffer_add_string(&text, "\n");
    return buffer_string(&text);
}

void receipt_writer_deliver_receipts(struct receipt_writer *writer)
{
    if (writer->has_failed)
        scope_stop(writer->scope, FAILURE_MEMORY);
    for (int solutions = 0; solutions < 2; solutions++)
        if (solutions ? writer->options->solutions : writer->options->output)
            deliver(writer->outlet,
                    (gadgetry_result){GADGETRY_OK,
                                      receipt_text(writer->scope, &writer->receipts[solutions]), "",
                                      solutions ? GADGETRY_SOLUTIONS_RECEIPT : GADGETRY_RECEIPT});
}

static uint64_t read_number(struct scope *scope, const struct document *document, const char *name,
                            int64_t least, int64_t most)
{
    return (uint64_t)document_integer(scope, document, document_require(scope, document, name),
                                      scope_print(scope, "\"%s\"", name), least, most);
}

static struct text read_string(struct scope *scope, const struct document *document,
                               const char *name)
{
    return document_string(scope, document, document_require(scope, document, name),
                           scope_print(scope, "\"%s\"", name));
}

static uint64_t read_digest(struct scope *scope, const struct document *document, const char *name)
{
    return strtoull(read_string(scope, document, name).start, NULL, 16);
}

/* They are one string, since a JSON value for each would take several times the memory. */
static void read_ids(struct scope *scope, struct scope *scratch, const struct document *document,
                     struct receipt *receipt)
{
    struct text rest = read_string(scratch, document, "ids");
    for (struct puzzle_id id; !text_is_empty(rest); rest.start += ID_DIGITS) {
        if (text_size(rest) < ID_DIGITS ||
            !puzzle_id_read((struct text){rest.start, rest.start + ID_DIGITS}, &id))
            DOCUMENT_FAIL(scratch, document, document_member(document, "ids"),
                          "\"ids\" must have %d hexadecimal digits for each puzzle", ID_DIGITS);
        ARRAY_PUSH(scope, receipt->ids, id);
    }
}

struct receipt receipt_read(struct scope *scope, const struct input *file)
{
    struct scope *scratch = scope_open(scope);
    struct source source = input_read(scratch, file);
    struct document document = document_parse(scratch, &source, source.text);
    uint64_t version = read_number(scratch, &document, "version", 1, INT64_MAX);
    source_check_version(
        scratch,
        source_locate(&source, document_find(&document, document_member(&document, "version"))),
        "receipt", version, RECEIPT_VERSION);
    struct receipt receipt = {.job = read_digest(scratch, &document, "job")};
    receipt.count = read_number(scratch, &document, "shards", 1, INT64_MAX);
    receipt.index = read_number(scratch, &document, "shard", 0, (int64_t)receipt.count - 1);
    receipt.is_sorted = json_is_true(document_member(&document, "sorted"));
    receipt.digest = read_digest(scratch, &document, "digest");
    if (document_member(&document, "distinct"))
        receipt.distinct = read_number(scratch, &document, "distinct", 1, INT64_MAX);
    if (document_member(&document, "ids"))
        read_ids(scope, scratch, &document, &receipt);
    const json_t *sizes = document_require(scratch, &document, "sizes");
    for (size_t i = 0; i < json_array_size(sizes); i++) {
        const json_t *size = json_array_get(sizes, i);
        ARRAY_PUSH(scope, receipt.sizes,
                   (uint64_t)document_integer(scratch, &document, size, "a size", 0, INT64_MAX));
        if (receipt.distinct && ARRAY_LAST(receipt.sizes) && i >= receipt.ids.count)
            DOCUMENT_FAIL(scratch, &document, size, "the receipt has no id for this puzzle");
    }
    scope_close(scratch);
    return receipt;
}
