/* Reading puzzles and solutions into handles. */
#include <string.h>

#include "api/handles/handle.h"
#include "api/option_table.h"
#include "play/puzzle_id.h"

const struct unpacker NO_UNPACKER = {0};

/* A file of puzzles. Those that were read from it point into its text, and so keep it alive. */
struct file_series {
    gadgetry_series series;
    const struct options *options;
    struct loaded_input loaded;
    size_t index; /* of the next */
};

struct reader {
    struct call call;
    struct input input;
    struct file_series *file;
};

static struct input input_in_memory(const char *name, const void *bytes, size_t size)
{
    const char *start = size ? bytes : "";
    return (struct input){name, .bytes = {start, start + size}, &NO_UNPACKER};
}

static void load_file(struct reader *reader, struct loaded_input *loaded)
{
    struct scope *scope = &reader->call.host->scope;
    const char *name = reader->input.name;
    if (reader->call.words)
        options_check(scope, reader->call.options, COMMAND_CONVERT);
    reader->input.name = source_decode_argument(scope, text_of(name && *name ? name : "puzzle"));
    input_load(scope, reader->call.options, &reader->input, loaded);
    if (loaded->failure.kind != FAILURE_NONE) {
        scope->task->failure = loaded->failure;
        scope_rethrow(scope);
    }
}

static void parse_entry(struct call *call, const struct options *options,
                        const struct loaded_input *loaded, size_t index)
{
    gadgetry_puzzle *puzzle = (gadgetry_puzzle *)call->host;
    struct scope *scope = &call->host->scope;
    struct reading *reading = puzzle->problem.reading = NEW(scope, struct reading, 1);
    *reading = (struct reading){scope, options, .messages = &call->messages};
    puzzle->problem.puzzle = input_parse(loaded, index, reading, &puzzle->problem.type);
    puzzle->name =
        text_is_empty(reading->labels.name) ? "" : text_copy(scope, reading->labels.name).start;
    reading->messages = NULL;
}

static void read_one(struct call *call)
{
    struct loaded_input *loaded = NEW(&call->host->scope, struct loaded_input, 1);
    load_file((struct reader *)call, loaded);
    if (loaded->entries.count > 1 && !call->options->index.given)
        SOURCE_FAIL(call->scope, &loaded->source, text_trim(loaded->entries.items[1]).start,
                    "there are %zu puzzles here; read them all, or choose one by its index",
                    loaded->entries.count);
    parse_entry(call, call->options, loaded, (size_t)call->options->index.value);
}

static gadgetry_status open_puzzle(gadgetry_context *context, struct input input,
                                   gadgetry_options options, gadgetry_puzzle **puzzle)
{
    struct reader reader = {{context, COMMAND_CONVERT, options, .keeps_options = true}, input};
    call_make(&reader.call, sizeof **puzzle, NULL, read_one);
    *puzzle = (gadgetry_puzzle *)reader.call.host;
    return reader.call.status;
}

gadgetry_status gadgetry_parse(gadgetry_context *context, const char *name, const void *bytes,
                               size_t size, gadgetry_options options, gadgetry_puzzle **puzzle)
{
    return open_puzzle(context, input_in_memory(name, bytes, size), options, puzzle);
}

gadgetry_status gadgetry_load(gadgetry_context *context, const char *path, gadgetry_options options,
                              gadgetry_puzzle **puzzle)
{
    return open_puzzle(context, (struct input){path, path, .unpacker = &NO_UNPACKER}, options,
                       puzzle);
}

gadgetry_status puzzle_of_answer(gadgetry_context *context, const char *name,
                                 gadgetry_status status, gadgetry_answer *written,
                                 gadgetry_puzzle **puzzle)
{
    static const char *const quiet[] = {"quiet", NULL};
    *puzzle = NULL;
    if (status == GADGETRY_OK) {
        const char *text = gadgetry_answer_text(written);
        status = gadgetry_parse(context, name, text, strlen(text), quiet, puzzle);
    }
    gadgetry_answer_free(written);
    return status;
}

void gadgetry_puzzle_free(gadgetry_puzzle *puzzle)
{
    handle_release((struct handle *)puzzle);
}

const char *gadgetry_puzzle_type(const gadgetry_puzzle *puzzle)
{
    return puzzle->problem.type->description.name;
}

const char *gadgetry_puzzle_name(const gadgetry_puzzle *puzzle)
{
    return puzzle->name;
}

struct identifying {
    struct call call;
    const gadgetry_puzzle *puzzle;
    char *digits;
};

static void identify(struct call *call)
{
    const struct identifying *identifying = (struct identifying *)call;
    if (!identifying->puzzle)
        scope_fail(call->scope, NOWHERE, "an id needs a puzzle");
    puzzle_id_write(problem_id(call->scope, problem_for_call(call, identifying->puzzle)),
                    identifying->digits);
}

gadgetry_status gadgetry_puzzle_id(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                   char id[GADGETRY_ID_SIZE])
{
    struct identifying identifying = {{context}, puzzle, id};
    id[0] = '\0';
    return call_run(&identifying.call, identify);
}

/* ---- Series ---- */

static void read_next(struct call *call)
{
    const struct file_series *file = ((struct reader *)call)->file;
    parse_entry(call, file->options, &file->loaded, file->index);
}

static gadgetry_status next_in_file(gadgetry_context *context, gadgetry_series *series,
                                    gadgetry_puzzle **puzzle)
{
    struct file_series *file = (struct file_series *)series;
    struct reader reader = {{context}, .file = file};
    struct number_option chosen = file->options->index;
    if (file->index == (chosen.given ? chosen.value + 1 : file->loaded.entries.count))
        return call_run(&reader.call, NULL);
    file->index +=
        call_make(&reader.call, sizeof **puzzle, &series->handle, read_next) != GADGETRY_UNKNOWN;
    *puzzle = (gadgetry_puzzle *)reader.call.host;
    return reader.call.status;
}

static void read_all(struct call *call)
{
    struct file_series *file = (struct file_series *)call->host;
    file->series.next = next_in_file;
    file->options = call->options;
    file->index = (size_t)call->options->index.value;
    load_file((struct reader *)call, &file->loaded);
}

static gadgetry_status open_series(gadgetry_context *context, struct input input,
                                   gadgetry_options options, gadgetry_series **series)
{
    struct reader reader = {{context, COMMAND_CONVERT, options, .keeps_options = true}, input};
    call_make(&reader.call, sizeof(struct file_series), NULL, read_all);
    *series = (gadgetry_series *)reader.call.host;
    return reader.call.status;
}

gadgetry_status gadgetry_parse_all(gadgetry_context *context, const char *name, const void *bytes,
                                   size_t size, gadgetry_options options, gadgetry_series **series)
{
    return open_series(context, input_in_memory(name, bytes, size), options, series);
}

gadgetry_status gadgetry_load_all(gadgetry_context *context, const char *path,
                                  gadgetry_options options, gadgetry_series **series)
{
    return open_series(context, (struct input){path, path, .unpacker = &NO_UNPACKER}, options,
                       series);
}

gadgetry_status gadgetry_series_next(gadgetry_context *context, gadgetry_series *series,
                                     gadgetry_puzzle **puzzle)
{
    *puzzle = NULL;
    return series->next(context, series, puzzle);
}

void gadgetry_series_free(gadgetry_series *series)
{
    handle_release((struct handle *)series);
}

/* ---- Solutions ---- */

static void read_solution(struct call *call)
{
    struct loaded_attachment *loaded = &((gadgetry_solution *)call->host)->loaded;
    attachment_load(&call->host->scope, &((struct reader *)call)->input, loaded);
    if (failure_is_limit(&loaded->failure))
        scope_rethrow(call->scope);
}

gadgetry_status gadgetry_solution_parse(gadgetry_context *context, const void *bytes, size_t size,
                                        gadgetry_solution **solution)
{
    struct reader reader = {{context}, input_in_memory(SOLUTION_NAME, bytes, size)};
    call_make(&reader.call, sizeof **solution, NULL, read_solution);
    *solution = (gadgetry_solution *)reader.call.host;
    return reader.call.status;
}

gadgetry_status gadgetry_solution_of(gadgetry_context *context, const gadgetry_answer *answer,
                                     gadgetry_solution **solution)
{
    const char *text = gadgetry_answer_text(answer);
    return gadgetry_solution_parse(context, text, strlen(text), solution);
}

void gadgetry_solution_free(gadgetry_solution *solution)
{
    handle_release((struct handle *)solution);
}
