#include "api/option_table.h"

#include <inttypes.h>
#include <string.h>

#include "api/registry.h"
#include "base/runtime/threads.h"

/* clang-format off */
const struct command_entry COMMANDS[COMMAND_TOTAL] = {
    [COMMAND_SOLVE] = {{"solve", "FILE...",
        "Answer every puzzle in the files",
        .example = "--unique hexagon.txt"}, 1, SIZE_MAX},
    [COMMAND_VERIFY] = {{"verify", "PUZZLE SOLUTION",
        "Check a solution, and name the first rule it breaks",
        .example = "words.txt words-grid.txt"}, 2, 2},
    [COMMAND_COUNT] = {{"count", "FILE...",
        "Count solutions exactly",
        .example = "square.txt"}, 1, SIZE_MAX},
    [COMMAND_HINT] = {{"hint", "PUZZLE [PARTIAL]",
        "Give the next step, with the reason",
        .example = "traffic.txt"}, 1, 2},
    [COMMAND_ANALYZE] = {{"analyze", "FILE...",
        "Report what a setter wants to know",
        .example = "square.txt traffic.txt"}, 1, SIZE_MAX},
    [COMMAND_GENERATE] = {{"generate", "TYPE [DICTIONARY]",
        "Make new puzzles, games or formulas",
        .example = "rush-hour --moves 15 --seed 7"}, 1, 2},
    [COMMAND_PLAY] = {{"play", "FILE",
        "Play a puzzle or a game in the terminal",
        .example = "card-game.txt"}, 1, 1},
    [COMMAND_REDUCE] = {{"reduce", "FILE...",
        "Translate problems into the type named by --to",
        .example = "quantified.txt --to rush-hour -o board.txt"}, 1, SIZE_MAX},
    [COMMAND_EMBED] = {{"embed", "REDUCED [SOLUTION]",
        "Turn a solution of the source into one of the reduced problem",
        .example = "board.txt -o moves.txt"}, 1, 2},
    [COMMAND_LIFT] = {{"lift", "REDUCED SOLUTION",
        "Turn a solution of the reduced problem into one of the source",
        .example = "board.txt moves.txt"}, 2, 2},
    [COMMAND_RENDER] = {{"render", "PUZZLE [SOLUTION]",
        "Draw SVG: one puzzle, or a worksheet of many",
        .example = "--solved hexagon.txt -o hexagon.svg"}, 1, 2},
    [COMMAND_CONVERT] = {{"convert", "FILE...",
        "Rewrite puzzles in another file format",
        .example = "traffic.txt --format fogleman"}, 1, SIZE_MAX},
    [COMMAND_CENSUS] = {{"census", "",
        "List every interesting Rush Hour puzzle of the --size",
        .example = "--size 4 --shard 0/1 -o part-0"}, 0, 0},
    [COMMAND_MERGE] = {{"merge", "FILE...",
        "Check and join the outputs of a job's shards",
        .example = "part-* -o four.txt"}, 1, SIZE_MAX},
};
/* clang-format on */

enum {
    SOLVE = 1 << COMMAND_SOLVE,
    COUNT = 1 << COMMAND_COUNT,
    HINT = 1 << COMMAND_HINT,
    ANALYZE = 1 << COMMAND_ANALYZE,
    PLAY = 1 << COMMAND_PLAY,
    REDUCE = 1 << COMMAND_REDUCE,
    TRANSLATE = 1 << COMMAND_EMBED | 1 << COMMAND_LIFT,
    RENDER = 1 << COMMAND_RENDER,
    CONVERT = 1 << COMMAND_CONVERT,
    GENERATE = 1 << COMMAND_GENERATE,
    CENSUS = 1 << COMMAND_CENSUS,
    SHARDED = EVERY_COMMAND & ~PLAY & ~RENDER & ~(1 << COMMAND_MERGE),
};

#define AT(member) .offset = offsetof(struct options, member)

/* clang-format off */
static const struct option_entry OPTIONS[] = {
    {{"unique", "", "Also decide whether the solution is the only one"}, SOLVE, OPTION_FLAG, AT(unique)},
    {{"all", "", "Print every solution"}, SOLVE, OPTION_FLAG, AT(all)},
    {{"strategy", "", "A game: print all of the winner's play"},
     SOLVE | TRANSLATE, OPTION_FLAG, AT(strategy)},
    {.commands = SOLVE, .kind = OPTIONS_OF_TYPES},
    {{"any", "", "Rush Hour: any solution, not the shortest"},
     SOLVE | HINT | RENDER | PLAY, OPTION_FLAG, AT(any)},
    {{"from", "FILE", "Crozzle: keep the words of this partial grid"}, SOLVE, OPTION_STRING, AT(from)},
    {{"limit", "N", "Stop counting at N"}, COUNT, OPTION_NUMBER, AT(limit), 1, INT64_MAX},
    {{"count", "N", "How many to make (default: 1)"}, GENERATE, OPTION_NUMBER, AT(count), 1, INT32_MAX},
    {{"answer", "WHICH", "yes (default), no (unsolvable, or won by player 2), or any", "yes no any"},
     GENERATE, OPTION_STRING, AT(answer)},
    {{"solutions", "FILE", "Write the answers there, as JSON"},
     GENERATE, OPTION_STRING, AT(solutions), .is_neutral = true},
    {{"difficulty", "LEVEL", "easy, medium (default) or hard", "easy medium hard"},
     GENERATE, OPTION_STRING, AT(difficulty)},
    {.commands = GENERATE, .kind = OPTIONS_OF_TYPES},
    {{"checkpoint", "FILE", "Keep the work so far there (default: the output's name.checkpoint)"},
     CENSUS, OPTION_STRING, AT(checkpoint), .is_neutral = true},
    {{"shard", "I/N", "Do only part I of N, counting from 0; merge joins the parts"},
     SHARDED, OPTION_SHARD, AT(shard), .is_neutral = true},
    {{"as", "SIDE", "Your side: 1, 2, its name, both or neither (default: who is to move)",
      "1 2 both neither"},
     PLAY, OPTION_STRING, AT(as)},
    {{"picture", "", "With --json: add each position as SVG"}, PLAY, OPTION_FLAG, AT(picture),
     .needs = "json"},
    {{"solved", "", "Find the solutions, and draw them too"}, RENDER, OPTION_FLAG, AT(solved)},
    {.commands = RENDER, .kind = OPTIONS_OF_TYPES},
    {{"to", "TYPE", "The type to reduce to, by the shortest chain"}, REDUCE, OPTION_STRING, AT(to)},
    {{"via", "TYPE", "Reduce to this type first, and read the answer back"},
     SOLVE | PLAY, OPTION_STRING, AT(via)},
    {{"uniform", "", "To regex-game: one clue for each player"},
     REDUCE | SOLVE | PLAY, OPTION_FLAG, AT(uniform)},
    {{"circuit", "", "To rush-hour: build the formula gate by gate"},
     REDUCE | SOLVE | PLAY, OPTION_FLAG, AT(circuit)},
    {{"explain", "", "Say what each part stands for, and why it works"}, REDUCE, OPTION_FLAG, AT(explain)},
    {{"no-origin", "", "Leave out what embed and lift need"}, REDUCE, OPTION_FLAG, AT(no_origin)},
    {{"list", "", "Show the table of reductions"}, REDUCE, OPTION_FLAG, AT(list)},
    {{"format", "FORMAT", "The format to write, of those that the type has"},
     CONVERT | REDUCE | GENERATE, OPTION_STRING, AT(format)},

    {{"json", "", "Print one JSON object a line"}, EVERY_COMMAND, OPTION_FLAG, AT(json)},
    {{"output", "FILE", "Write the results there, replacing the file once they are whole"},
     EVERY_COMMAND, OPTION_STRING, AT(output), .is_neutral = true},
    {{"time", "SECONDS", "Stop work on a puzzle, or a census, after this long"},
     EVERY_COMMAND, OPTION_SECONDS, AT(time), .is_neutral = true},
    {{"memory", "MB", "Stop at this much memory (default: 3/4 of the machine's)"},
     EVERY_COMMAND, OPTION_NUMBER, AT(memory), 1, (uint64_t)1 << 40, .is_neutral = true},
    {{"threads", "N", "Use this many threads (default: all cores)"},
     EVERY_COMMAND, OPTION_NUMBER, AT(threads), 1, MAX_THREADS, .is_neutral = true},
    {{"seed", "N", "Seed for random choices (default: 0)"},
     EVERY_COMMAND, OPTION_NUMBER, AT(seed), 0, UINT64_MAX - 1,
     .idle_in = ~(SOLVE | HINT | PLAY | RENDER | GENERATE | 0U)},
    {{"size", "HxW", "Height and width, for a new puzzle or one that leaves them open"},
     EVERY_COMMAND, OPTION_SIZE, AT(size)},
    {{"type", "TYPE", "Read the files as this type of puzzle"}, 
     EVERY_COMMAND, OPTION_STRING, AT(type), .idle_in = ~(unsigned)READING_COMMANDS},
    {{"index", "N", "Take only puzzle N of each file, counting from 0"},
     EVERY_COMMAND, OPTION_NUMBER, AT(index), 0, INT32_MAX, .idle_in = ~(unsigned)READING_COMMANDS},
    {.commands = EVERY_COMMAND, .kind = OPTIONS_OF_TYPES},
    {{"color", "WHEN", "always, never or auto (default: on a terminal, unless NO_COLOR is set)",
      "always never auto"},
     EVERY_COMMAND, OPTION_STRING, AT(color)},
    {{"quiet", "", "No progress and no warnings"},
     EVERY_COMMAND, OPTION_FLAG, AT(quiet), .is_neutral = true},
};
/* clang-format on */

static bool is_for_all(const struct option_entry *option)
{
    return option->commands == EVERY_COMMAND;
}

/* The common options and the types' own, in the order of the help; null after the last. A shard's
 * digest depends on this order too. */
static const struct option_entry *option_at(size_t index)
{
    for (const struct option_entry *row = OPTIONS; row < OPTIONS + COUNT_OF(OPTIONS); row++) {
        if (row->kind != OPTIONS_OF_TYPES && index-- == 0)
            return row;
        for (size_t i = 0; row->kind == OPTIONS_OF_TYPES && PUZZLE_TYPES[i]; i++)
            for (const struct option_entry *own = PUZZLE_TYPES[i]->own_options;
                 own && own->commands; own++)
                if ((own->commands & row->commands) && is_for_all(own) == is_for_all(row) &&
                    index-- == 0)
                    return own;
    }
    return NULL;
}

/* The type's table that it is a row of, or null if it is common. */
static const struct option_entry *table_of(const struct option_entry *option)
{
    for (size_t i = 0; PUZZLE_TYPES[i]; i++)
        for (const struct option_entry *own = PUZZLE_TYPES[i]->own_options; own && own->commands;
             own++)
            if (own == option)
                return PUZZLE_TYPES[i]->own_options;
    return NULL;
}

enum command command_named(const char *name)
{
    enum command command = 0;
    while (command < COMMAND_TOTAL && strcmp(COMMANDS[command].description.name, name) != 0)
        command++;
    return command;
}

const gadgetry_description *gadgetry_describe_command(size_t index)
{
    return index < COMMAND_TOTAL ? &COMMANDS[index].description : NULL;
}

const gadgetry_description *gadgetry_describe_option(const char *command, size_t index)
{
    unsigned wanted = command ? 1U << command_named(command) : EVERY_COMMAND;
    const struct option_entry *option;
    for (size_t i = 0; (option = option_at(i)) != NULL; i++)
        if ((option->commands & wanted) && is_for_all(option) == !command && index-- == 0)
            return &option->description;
    return NULL;
}

static const void *field_of(const struct options *options, const struct option_entry *option)
{
    const struct option_entry *table = table_of(option);
    return (const char *)(table ? own_values(options, table) : options) + option->offset;
}

/* Null if it was not given. */
static const char *value_of(struct scope *scope, const struct options *options,
                            const struct option_entry *option)
{
    const void *field = field_of(options, option);
    const struct number_option *number = field;
    const struct size_option *size = field;

    switch (option->kind) {
    case OPTION_FLAG: return *(const bool *)field ? "" : NULL;
    case OPTION_NUMBER: return number->given ? scope_print(scope, "%" PRIu64, number->value) : NULL;
    case OPTION_SIZE:
        return size->height ? scope_print(scope, "%" PRIu64 "x%" PRIu64, size->height, size->width)
                            : NULL;
    case OPTION_STRING: return *(const char *const *)field;
    default: return NULL;
    }
}

/* The name of the first of these options that was given, or null. */
static const char *given_among(struct scope *scope, const struct options *options,
                               const char *names)
{
    const struct option_entry *option;
    for (size_t i = 0; names && (option = option_at(i)) != NULL; i++)
        if (text_is_among(text_of(option->description.name), names) &&
            value_of(scope, options, option))
            return option->description.name;
    return NULL;
}

static void set_value(struct scope *scope, const struct option_entry *option, void *field,
                      struct text value)
{
    const char *name = option->description.name;
    if (option->kind == OPTION_NUMBER) {
        struct number_option number = {.given = true};
        if (!text_to_number(value, &number.value) || number.value < option->least ||
            number.value > option->most)
            scope_fail(scope, NOWHERE,
                       "--%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not \"%.*s\"",
                       name, option->least, option->most, TEXT_ARGUMENTS(value));
        *(struct number_option *)field = number;
    } else if (option->kind == OPTION_SECONDS) {
        double seconds = text_to_decimal(value);
        if (!(seconds > 0))
            scope_fail(scope, NOWHERE, "--%s needs a number of seconds above 0, not \"%.*s\"", name,
                       TEXT_ARGUMENTS(value));
        *(double *)field = seconds;
    } else if (option->kind == OPTION_SIZE) {
        struct size_option size;
        bool is_square = text_to_number(value, &size.height);
        size.width = size.height;
        if ((!is_square && !text_to_size(value, &size.height, &size.width)) ||
            MIN(size.height, size.width) == 0 || MAX(size.height, size.width) > INT64_MAX)
            scope_fail(scope, NOWHERE, "--%s needs a height and a width, such as 4x5, not \"%.*s\"",
                       name, TEXT_ARGUMENTS(value));
        *(struct size_option *)field = size;
    } else if (option->kind == OPTION_SHARD) {
        struct shard_option shard;
        struct text rest = value, index;
        if (!text_take_token(&rest, "/", &index) || !text_take_prefix(&rest, "/") ||
            !text_to_number(index, &shard.index) || !text_to_number(rest, &shard.count) ||
            shard.index >= shard.count || shard.count > INT32_MAX)
            scope_fail(scope, NOWHERE, "--shard needs I/N, with I from 0 to N - 1, not \"%.*s\"",
                       TEXT_ARGUMENTS(value));
        *(struct shard_option *)field = shard;
    } else {
        if (text_is_empty(value))
            scope_fail(scope, NOWHERE, "--%s cannot be empty", name);
        *(const char **)field = source_decode_argument(scope, value);
    }
}

void options_set(struct scope *scope, struct options *options, enum command command,
                 const char *name, const char *value)
{
    const struct option_entry *option = option_at(0);
    for (size_t i = 1; option && strcmp(option->description.name, name) != 0; i++)
        option = option_at(i);
    if (!option)
        scope_fail(scope, NOWHERE, "there is no option --%s", name);
    if (!(option->commands & 1U << command))
        scope_fail(scope, NOWHERE, "%s has no option --%s", COMMANDS[command].description.name,
                   name);
    if (option->kind == OPTION_FLAG && value)
        scope_fail(scope, NOWHERE, "--%s takes no value", name);
    if (option->kind != OPTION_FLAG && !value)
        scope_fail(scope, NOWHERE, "--%s needs a value: %s", name, option->description.arguments);

    const struct option_entry *table = table_of(option);
    if (table) {
        void *values = scope_copy(scope, own_values(options, table), 1, MAX_OWN_OPTION_BYTES);
        options->own = scope_copy(scope, &(struct own_options){table, values, options->own}, 1,
                                  sizeof *options->own);
    }
    void *field = (void *)field_of(options, option);
    if (value)
        set_value(scope, option, field, text_of(value));
    else
        *(bool *)field = true;
}

void options_check(struct scope *scope, const struct options *options, enum command command)
{
    const char *const types[] = {options->type, options->to, options->via};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i] && !type_named(text_of(types[i])))
            scope_fail(scope, NOWHERE, "there is no puzzle type \"%s\"; the types are %s", types[i],
                       type_names(scope));
    if (command == COMMAND_REDUCE && !options->to && !options->list)
        scope_fail(scope, NOWHERE, "reduce needs --to TYPE, or --list");
    if ((options->uniform || options->circuit) && !options->to && !options->via)
        scope_fail(scope, NOWHERE,
                   "--uniform and --circuit choose a reduction, so they need --via");
    if (options->via && given_among(scope, options, "all unique steps from"))
        scope_fail(scope, NOWHERE,
                   "--via finds one solution, so --all, --unique, --steps and --from do not apply");
    if (options->color && !text_is_among(text_of(options->color), "always never auto"))
        scope_fail(scope, NOWHERE, "--color takes always, never or auto, not \"%s\"",
                   options->color);
    const struct option_entry *option;
    for (size_t i = 0; (option = option_at(i)) != NULL; i++) {
        const char *name = option->description.name,
                   *other = given_among(scope, options, option->excludes);
        if (other && value_of(scope, options, option))
            scope_fail(scope, NOWHERE, "--%s and --%s cannot be used together", other, name);
        if (option->needs && !given_among(scope, options, option->needs) &&
            value_of(scope, options, option))
            scope_fail(scope, NOWHERE, "--%s needs --%s", name, option->needs);
    }
}

bool type_uses_option(const struct puzzle_type *type, enum command command, const char *name)
{
    for (const struct option_use *use = type->uses; use->names; use++)
        if ((use->commands & 1U << command) && text_is_among(text_of(name), use->names))
            return true;
    return false;
}

static bool is_for_some_types(const char *name)
{
    for (const struct puzzle_type *const *type = PUZZLE_TYPES; *type; type++)
        for (const struct option_use *use = (*type)->uses; use->names; use++)
            if (text_is_among(text_of(name), use->names))
                return true;
    return false;
}

void options_check_for_type(struct scope *scope, const struct options *options,
                            const struct puzzle_type *type)
{
    const struct option_entry *option;
    for (size_t i = 0; (option = option_at(i)) != NULL; i++) {
        const char *name = option->description.name;
        if (!is_for_all(option) && value_of(scope, options, option) && is_for_some_types(name) &&
            !type_uses_option(type, COMMAND_GENERATE, name))
            scope_fail(scope, NOWHERE, "generate %s has no option --%s", type->description.name,
                       name);
    }
}

/* The name of a given option that makes this one pointless, or null. */
static const char *overriding_option(struct scope *scope, const struct options *options,
                                     const char *name)
{
    const struct option_entry *other;
    for (size_t i = 0; (other = option_at(i)) != NULL; i++)
        if (other->overrides && text_is_among(text_of(name), other->overrides) &&
            value_of(scope, options, other))
            return other->description.name;
    return NULL;
}

void options_warn_of_idle(struct buffer *out, const struct options *options, enum command command,
                          option_test *is_used, const void *user)
{
    const struct option_entry *option;
    for (size_t i = 0; (option = option_at(i)) != NULL; i++) {
        const char *name = option->description.name, *place = NULL;
        if (option->is_neutral || !value_of(out->scope, options, option))
            continue;
        const char *overriding = overriding_option(out->scope, options, name);
        if (overriding)
            place = scope_print(out->scope, "with --%s", overriding);
        else if ((option->idle_in & 1U << command) ||
                 (command == COMMAND_MERGE && is_for_some_types(name)))
            place = scope_print(out->scope, "in %s", COMMANDS[command].description.name);
        else if (is_for_some_types(name) && !is_used(name, user))
            place = scope_print(out->scope, "in %s for this type of puzzle",
                                COMMANDS[command].description.name);
        if (place)
            buffer_print(out, "gadgetry: warning: --%s does nothing %s\n", name, place);
    }
}

const char *options_summary(struct scope *scope, const struct options *options)
{
    struct buffer summary = {.scope = scope};
    const struct option_entry *option;
    for (size_t i = 0; (option = option_at(i)) != NULL; i++)
        if (!option->is_neutral && value_of(scope, options, option))
            buffer_print(&summary, "--%s=%s\n", option->description.name,
                         value_of(scope, options, option));
    return buffer_string(&summary);
}
