#include "help.h"

#include <string.h>

enum { SUMMARY_COLUMN = 28 };

const gadgetry_description *find_command(const char *name)
{
    const gadgetry_description *command;
    for (size_t i = 0; (command = gadgetry_describe_command(i)) != NULL; i++)
        if (strcmp(command->name, name) == 0)
            break;
    return command;
}

static void print_entry(FILE *stream, const char *prefix, const gadgetry_description *entry)
{
    int width = fprintf(stream, "  %s%s %s", prefix, entry->name, entry->arguments);
    fprintf(stream, "%*s%s\n", width < SUMMARY_COLUMN ? SUMMARY_COLUMN - width : 1, "",
            entry->summary);
}

static void print_options(FILE *stream, const char *command)
{
    const gadgetry_description *option;
    for (size_t i = 0; (option = gadgetry_describe_option(command, i)) != NULL; i++) {
        if (i == 0)
            fprintf(stream, "\nOptions of %s:\n", command ? command : "every command");
        print_entry(stream, "--", option);
    }
}

static void print_types(FILE *stream)
{
    const gadgetry_description *type;
    fputs("\nPuzzle types:\n", stream);
    for (size_t i = 0; (type = gadgetry_describe_type(i)) != NULL; i++) {
        print_entry(stream, "", &(gadgetry_description){type->name, "", type->summary});
        fprintf(stream, "%*sFormats: %s\n", SUMMARY_COLUMN, "", type->arguments);
    }
}

void print_help(FILE *stream, const gadgetry_description *command)
{
    if (command) {
        fprintf(stream, "Usage: gadgetry %s [OPTIONS] %s\n\n%s.\n", command->name,
                command->arguments, command->summary);
        print_options(stream, command->name);
    } else {
        fputs("Usage: gadgetry COMMAND [OPTIONS] FILE...\n\n"
              "Solves, checks and counts hard puzzles. The file - is standard input.\n\n"
              "Commands:\n",
              stream);
        for (size_t i = 0; (command = gadgetry_describe_command(i)) != NULL; i++)
            print_entry(stream, "", command);
        for (size_t i = 0; (command = gadgetry_describe_command(i)) != NULL; i++)
            print_options(stream, command->name);
    }
    print_options(stream, NULL);
    static const gadgetry_description own[] = {
        {"-h, --help", "", "Show this help"},
        {"--version", "", "Show the version"},
    };
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        print_entry(stream, "", &own[i]);
    print_types(stream);
    fputs("\nExit status: 0 answered, 1 unsolvable or invalid, 2 bad input or usage,\n"
          "3 stopped by --time, --memory or Ctrl-C before an answer.\n",
          stream);
}
