/* Reading the options' values, and checking that they go together. */
#include <inttypes.h>
#include <string.h>

#include "api/option_table.h"
#include "api/registry.h"

static const void *field_of(const struct options *options, const struct option_entry *option)
{
    const struct option_entry *table = option_owner(option);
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
    /* Files count by what they hold, so their names are no part of a value. */
    case OPTION_STRINGS: return *(const struct string_list *const *)field ? "" : NULL;
    default: return NULL;
    }
}

/* The name of the first of these options that was given, or null. */
static const char *given_among(struct scope *scope, const struct options *options,
                               const char *names)
{
    FOR_EACH_OPTION (option)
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
        const char *string = source_decode_argument(scope, value);
        const struct string_list **list = field;
        if (option->kind == OPTION_STRINGS)
            *list = scope_copy(scope, &(struct string_list){string, *list}, 1, sizeof **list);
        else
            *(const char **)field = string;
    }
}

void options_set(struct scope *scope, struct options *options, enum command command,
                 const char *name, const char *value)
{
    const struct option_entry *option = NULL;
    FOR_EACH_OPTION (row)
        if (strcmp(row->description.name, name) == 0)
            option = row;
    if (!option)
        scope_fail(scope, NOWHERE, "there is no option --%s", name);
    if (!(option->commands & 1U << command))
        scope_fail(scope, NOWHERE, "%s has no option --%s", COMMANDS[command].description.name,
                   name);
    if (option->kind == OPTION_FLAG && value)
        scope_fail(scope, NOWHERE, "--%s takes no value", name);
    if (option->kind != OPTION_FLAG && !value)
        scope_fail(scope, NOWHERE, "--%s needs a value: %s", name, option->description.arguments);

    const struct option_entry *table = option_owner(option);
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
    const char *variant =
        given_among(scope, options, "uniform two-symbols one-regex circuit compact plain");
    if (variant && !options->to && !options->via && command != COMMAND_GENERATE)
        scope_fail(scope, NOWHERE, "--%s chooses a reduction, so you need --via", variant);
    if (options->via && given_among(scope, options, "all unique steps from"))
        scope_fail(scope, NOWHERE,
                   "--via finds one solution, so --all, --unique, --steps and --from do not apply");
    if (options->color && !text_is_among(text_of(options->color), "always never auto"))
        scope_fail(scope, NOWHERE, "--color takes always, never or auto, not \"%s\"",
                   options->color);
    if (options->paper && !text_is_among(text_of(options->paper), "a4 letter"))
        scope_fail(scope, NOWHERE, "--paper takes a4 or letter, not \"%s\"", options->paper);
    if (command == COMMAND_RENDER && options->format &&
        !text_is_among(text_of(options->format), options->json ? "svg" : "svg pdf png"))
        scope_fail(scope, NOWHERE, "render writes %s, not \"%s\"",
                   options->json ? "only svg with --json" : "svg, pdf or png", options->format);
    FOR_EACH_OPTION (option) {
        const char *name = option->description.name,
                   *other = option->excludes ? given_among(scope, options, option->excludes) : NULL;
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
    FOR_EACH_OPTION (option) {
        const char *name = option->description.name;
        if (option->commands != EVERY_COMMAND && value_of(scope, options, option) &&
            is_for_some_types(name) && !type_uses_option(type, COMMAND_GENERATE, name))
            scope_fail(scope, NOWHERE, "generate %s has no option --%s", type->description.name,
                       name);
    }
}

/* The name of a given option that makes this one pointless, or null. */
static const char *overriding_option(struct scope *scope, const struct options *options,
                                     const char *name)
{
    FOR_EACH_OPTION (other)
        if (other->overrides && text_is_among(text_of(name), other->overrides) &&
            value_of(scope, options, other))
            return other->description.name;
    return NULL;
}

void options_warn_of_idle(struct buffer *out, const struct options *options, enum command command,
                          option_test *is_used, const void *user)
{
    FOR_EACH_OPTION (option) {
        const char *name = option->description.name, *place = NULL;
        if (option->is_neutral || !value_of(out->scope, options, option))
            continue;
        const char *overriding = overriding_option(out->scope, options, name);
        if (overriding)
            place = scope_print(out->scope, "with --%s", overriding);
        else if ((option->idle_in & 1U << command) ||
                 (command == COMMAND_MERGE && is_for_some_types(name)))
            place = scope_print(out->scope, "in %s", COMMANDS[command].description.name);
        else if (!(option->is_common_in & 1U << command) && is_for_some_types(name) &&
                 !is_used(name, user))
            place = scope_print(out->scope, "in %s for this type of puzzle",
                                COMMANDS[command].description.name);
        if (place)
            buffer_print(out, "gadgetry: warning: --%s does nothing %s\n", name, place);
    }
}

const char *options_summary(struct scope *scope, const struct options *options)
{
    struct buffer summary = {.scope = scope};
    FOR_EACH_OPTION (option)
        if (!option->is_neutral && value_of(scope, options, option))
            buffer_print(&summary, "--%s=%s\n", option->description.name,
                         value_of(scope, options, option));
    return buffer_string(&summary);
}
