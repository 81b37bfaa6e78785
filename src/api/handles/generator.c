/* A series of generated puzzles. Each call's host is the puzzle that it makes, which points into
 * nothing else. The series has its own copy of all that it needs. */
#include "api/commands/supply.h"
#include "api/handles/handle.h"
#include "api/option_table.h"

struct generator {
    gadgetry_series series;
    struct supply supply;
    uint64_t number; /* of candidates so far */
};

struct drawing {
    struct call call;
    struct generator *generator;
    struct puzzle_id id, kin;
    bool is_taken;
};

static void offer(struct scope *scope, void *argument)
{
    (void)scope;
    struct drawing *drawing = argument;
    drawing->is_taken = supply_offer(&drawing->generator->supply, drawing->id, drawing->kin);
}

static void draw_next(struct call *call)
{
    struct drawing *drawing = (struct drawing *)call;
    struct generator *generator = drawing->generator;
    struct supply *supply = &generator->supply;
    gadgetry_puzzle *puzzle = (gadgetry_puzzle *)call->host;
    struct scope *own = scope_open(&call->host->scope), *scratch = scope_open(call->scope);
    char standing[STANDING_SIZE] = "", message[FAILURE_MESSAGE_SIZE];
    call_limit(call, supply->pattern.options, SUPPLY_SECONDS);
    for (; !drawing->is_taken; generator->number++) {
        if (supply_patience(supply) == 0) {
            supply_describe_exhaustion(supply, message);
            call_refuse(call, GADGETRY_EXHAUSTED, message);
            return;
        }
        scope_clear(own);
        scope_clear(scratch);
        json_t *made =
            supply_candidate(supply, scratch, supply_number(supply, generator->number, 0), standing)
                .puzzle;
        puzzle->problem = problem_from_json(own, supply->pattern.type, "generate", made);
        struct text name = puzzle->problem.reading->labels.name;
        puzzle->name = text_is_empty(name) ? "" : text_copy(own, name).start;
        if (!supply->is_distinct) {
            drawing->is_taken = true;
            supply->taken++;
            continue;
        }
        drawing->id = problem_id(scratch, puzzle->problem);
        drawing->kin = supply_kin(supply, scratch, puzzle->problem, drawing->id);
        /* The ids grow in the series' scope, which fails through a task of its own. */
        if (!scope_try(supply->ids.scope, offer, drawing))
            scope_stop(scratch, FAILURE_MEMORY);
    }
}

static gadgetry_status next_generated(gadgetry_context *context, gadgetry_series *series,
                                      gadgetry_puzzle **puzzle)
{
    struct drawing drawing = {{context}, (struct generator *)series};
    if (drawing.generator->supply.taken == drawing.generator->supply.wanted)
        return call_run(&drawing.call, NULL);
    call_make(&drawing.call, sizeof **puzzle, NULL, draw_next);
    *puzzle = (gadgetry_puzzle *)drawing.call.host;
    return drawing.call.status;
}

struct opening {
    struct call call;
    const char *type;
    const gadgetry_puzzle *dictionary;
    const char *const *excluded;
};

/* As for the command, options such as --size and --goal count while the dictionary is read. */
static const struct problem *copy_dictionary(struct call *call, const struct puzzle_type *type,
                                             const gadgetry_puzzle *dictionary)
{
    struct scope *scope = &call->host->scope;
    if (dictionary->problem.type != type)
        scope_fail(scope, NOWHERE, "a puzzle of type %s is not a %s",
                   gadgetry_puzzle_type(dictionary),
                   type->needs_dictionary ? "dictionary" : type->description.name);
    struct options *quiet = scope_copy(scope, call->options, 1, sizeof *quiet);
    quiet->quiet = true;
    struct problem copy = problem_read_again(scope, problem_for_call(call, dictionary), quiet);
    return scope_copy(scope, &copy, 1, sizeof copy);
}

static bool is_used(const char *name, const void *type)
{
    return type_uses_option(type, COMMAND_GENERATE, name);
}

static void open_generator(struct call *call)
{
    const struct opening *opening = (struct opening *)call;
    struct generator *generator = (struct generator *)call->host;
    struct scope *scope = &call->host->scope;
    const struct options *options = call->options;
    if (!opening->type)
        scope_fail(scope, NOWHERE, "generate needs a type");
    options_check(call->scope, options, COMMAND_GENERATE);
    const struct puzzle_type *type =
        generated_type(call->scope, options, source_decode_argument(scope, text_of(opening->type)),
                       opening->dictionary != NULL);
    if (!options->quiet)
        options_warn_of_idle(&call->messages, options, COMMAND_GENERATE, is_used, type);
    generator->series.next = next_generated;
    generator->supply = supply_make(scope, options, type, &NO_UNPACKER);
    if (opening->dictionary)
        generator->supply.pattern.dictionary = copy_dictionary(call, type, opening->dictionary);
    for (const char *const *digits = opening->excluded; digits && *digits; digits++) {
        struct puzzle_id id;
        if (!puzzle_id_read(text_of(*digits), &id))
            scope_fail(scope, NOWHERE, "an id is 32 hexadecimal digits, not \"%.*s\"",
                       TEXT_ARGUMENTS(text_of(source_decode_argument(scope, text_of(*digits)))));
        supply_exclude(&generator->supply, id);
    }
}

gadgetry_status gadgetry_generate(gadgetry_context *context, const char *type,
                                  const gadgetry_puzzle *dictionary, const char *const *excluded,
                                  gadgetry_options options, gadgetry_series **series)
{
    struct opening opening = {
        {context, COMMAND_GENERATE, options, .keeps_options = true}, type, dictionary, excluded};
    call_make(&opening.call, sizeof(struct generator), NULL, open_generator);
    *series = (gadgetry_series *)opening.call.host;
    return opening.call.status;
}
