#include "arguments.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "gadgetry.h"

enum { MAX_OPTIONS = 256, OPERAND = 1 };

static void add_options(struct option *table, size_t *count, const char *command)
{
    const gadgetry_description *option;
    for (size_t i = 0;
         *count + 1 < MAX_OPTIONS && (option = gadgetry_describe_option(command, i)) != NULL; i++)
        table[(*count)++] =
            (struct option){option->name, *option->arguments ? required_argument : no_argument};
}

/* Those of all commands, since the command's name may come after them. */
static void list_options(struct option *table)
{
    const gadgetry_description *command;
    size_t count = 0;
    add_options(table, &count, NULL);
    for (size_t i = 0; (command = gadgetry_describe_command(i)) != NULL; i++)
        add_options(table, &count, command->name);
}

/* The name is taken as it was typed, so the library refuses an abbreviation, which a later option
 * could make ambiguous. */
static struct argument long_option(const char *word, const char *value)
{
    const char *equals = strchr(word, '=');
    return (struct argument){strndup(word + 2, strcspn(word + 2, "=")),
                             equals ? equals + 1 : value};
}

static bool add_option(struct arguments *arguments, struct argument option)
{
    arguments->items[arguments->count++] = option;
    return option.name != NULL;
}

static void add_operand(struct arguments *arguments, const char *word)
{
    if (arguments->command)
        arguments->items[arguments->count++] = (struct argument){.value = word};
    else
        arguments->command = word;
}

bool arguments_parse(struct arguments *arguments, int count, char **words)
{
    struct option table[MAX_OPTIONS] = {{0}};
    list_options(table);
    *arguments = (struct arguments){.items = calloc((size_t)count + 1, sizeof *arguments->items)};
    bool has_memory = arguments->items != NULL;
    optind = 0;
    for (int at = 1, found;
         has_memory && (found = getopt_long(count, words, "-:ho:", table, NULL)) != -1;
         at = optind) {
        if (found == OPERAND)
            add_operand(arguments, optarg);
        else if (found == 'h' || strcmp(words[at], "--help") == 0)
            arguments->wants_help = true;
        else if (strcmp(words[at], "--version") == 0)
            arguments->wants_version = true;
        else if (words[at][1] == '-')
            has_memory = add_option(arguments, long_option(words[at], found ? NULL : optarg));
        else if (found == 'o' || found == ':')
            has_memory =
                add_option(arguments, long_option("--output", found == 'o' ? optarg : NULL));
        else if (!arguments->unknown_letter)
            arguments->unknown_letter = words[at];
    }
    while (has_memory && optind < count)
        add_operand(arguments, words[optind++]);
    return has_memory;
}

void arguments_free(struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->count; i++)
        free(arguments->items[i].name);
    free(arguments->items);
}

const char *arguments_value(const struct arguments *arguments, const char *name)
{
    for (size_t i = arguments->count; i-- > 0;)
        if (arguments->items[i].name && strcmp(arguments->items[i].name, name) == 0)
            return arguments->items[i].value;
    return NULL;
}

bool arguments_has(const struct arguments *arguments, const char *name)
{
    for (size_t i = 0; i < arguments->count; i++)
        if (arguments->items[i].name && strcmp(arguments->items[i].name, name) == 0)
            return true;
    return false;
}
