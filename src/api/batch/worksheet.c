#include "api/batch/worksheet.h"

#include <stdlib.h>
#include <string.h>

#include "api/batch/pages.h"

/* Results come on any thread, so they are kept in memory that belongs to no scope. */
struct worksheet {
    struct outlet outlet;
    char **results; /* as JSON */
    size_t count, capacity;
    bool is_out_of_memory;
};

static void release(void *argument)
{
    struct worksheet *worksheet = argument;
    for (size_t i = 0; i < worksheet->count; i++)
        free(worksheet->results[i]);
}

struct worksheet *worksheet_new(struct scope *scope, size_t count, struct outlet outlet)
{
    struct worksheet *worksheet = NEW(scope, struct worksheet, 1);
    *worksheet = (struct worksheet){outlet, NEW(scope, char *, count), .capacity = count};
    scope_defer(scope, release, worksheet);
    return worksheet;
}

int worksheet_receive(const gadgetry_result *result, void *user)
{
    struct worksheet *worksheet = user;
    if (*result->output && worksheet->count < worksheet->capacity) {
        size_t size = strlen(result->output) + 1;
        char *copy = worksheet->results[worksheet->count++] = malloc(size);
        if (copy)
            memcpy(copy, result->output, size);
        worksheet->is_out_of_memory |= !copy;
    }
    return worksheet->is_out_of_memory ||
           (*result->messages &&
            !deliver(worksheet->outlet, (gadgetry_result){result->status, "", result->messages}));
}

void worksheet_deliver(struct worksheet *worksheet, struct scope *scope,
                       const struct options *options)
{
    if (worksheet->is_out_of_memory)
        scope_stop(scope, FAILURE_MEMORY);
    const json_t **results = NEW(scope, const json_t *, worksheet->count);
    for (size_t i = 0; i < worksheet->count; i++) {
        struct source source = {"render", text_of(worksheet->results[i])};
        results[i] = document_parse(scope, &source, source.text).root;
        free(worksheet->results[i]);
        worksheet->results[i] = NULL;
    }
    struct print_run run = {results, worksheet->count, options->title,
                            .is_letter =
                                options->paper && strcasecmp(options->paper, "letter") == 0,
                            .is_paged = wants_pdf(options)};
    text_array documents = print_pages(scope, run);
    for (size_t i = 0; i < documents.count; i++)
        if (!deliver(worksheet->outlet,
                     (gadgetry_result){GADGETRY_OK, documents.items[i].start, ""}))
            return;
}
