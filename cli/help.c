#include "help.h"

#include <stdbool.h>
#include <string.h>

enum { SUMMARY_COLUMN = 24, WIDTH = 80 };

const gadgetry_description *find_command(const char *name)
{
    const gadgetry_description *command;
    for (size_t i = 0; (command = gadgetry_describe_command(i)) != NULL; i++)
        if (strcmp(command->name, name) == 0)
            break;
    return command;
}

/* Adds words to the right-hand column, and returns the column after them. */
static int print_words(FILE *stream, int column, const char *prefix, const char *words)
{
    for (; *words; words += strspn(words, " ")) {
        int size = (int)strcspn(words, " ");
        if (column + 1 + (int)strlen(prefix) + size >= WIDTH) {
            fputc('\n', stream);
            column = 0;
        }
        int gap = column < SUMMARY_COLUMN ? SUMMARY_COLUMN - column : 1;
        column += fprintf(stream, "%*s%s%.*s", gap, "", prefix, size, words);
        words += size;
    }
    return column;
}

static void print_entry(FILE *stream, const char *prefix, const gadgetry_description *entry)
{
    int column = fprintf(stream, "  %s%s%s%s", prefix, entry->name, *entry->arguments ? " " : "",
                         entry->arguments);
    print_words(stream, column + 1 < SUMMARY_COLUMN ? column : WIDTH, "", entry->summary);
    fputc('\n', stream);
}

static void print_options(FILE *stream, const char *command)
{
    const gadgetry_description *option;
    fprintf(stream, "\nOptions of %s:\n", command ? command : "every command");
    for (size_t i = 0; (option = gadgetry_describe_option(command, i)) != NULL; i++)
        print_entry(stream, strcmp(option->name, "output") == 0 ? "-o, --" : "--", option);
}

/* Each with the names of its own options. */
static void print_commands(FILE *stream)
{
    const gadgetry_description *command, *option;
    fputs("\nCommands:\n", stream);
    for (size_t i = 0; (command = gadgetry_describe_command(i)) != NULL; i++) {
        print_entry(stream, "", command);
        int column = 0;
        for (size_t j = 0; (option = gadgetry_describe_option(command->name, j)) != NULL; j++)
            column = print_words(stream, column, "--", option->name);
        fputs(column ? "\n" : "", stream);
    }
}

static void print_types(FILE *stream)
{
    const gadgetry_description *type;
    fputs("\nPuzzle types:\n", stream);
    for (size_t i = 0; (type = gadgetry_describe_type(i)) != NULL; i++) {
        print_entry(stream, "", &(gadgetry_description){type->name, "", type->summary});
        print_words(stream, print_words(stream, 0, "", "Formats:"), "", type->arguments);
        fputc('\n', stream);
    }
}

static bool names_types(const gadgetry_description *command)
{
    const gadgetry_description *option;
    for (size_t i = 0; (option = gadgetry_describe_option(command->name, i)) != NULL; i++)
        if (strcmp(option->arguments, "TYPE") == 0 || strcmp(option->arguments, "FORMAT") == 0)
            return true;
    return false;
}

void print_help(FILE *stream, const gadgetry_description *command)
{
    if (command) {
        fprintf(stream, "Usage: gadgetry %s [OPTIONS]%s%s\n\n%s.\n\nExample: gadgetry %s %s\n",
                command->name, *command->arguments ? " " : "", command->arguments, command->summary,
                command->name, command->example);
        if (gadgetry_describe_option(command->name, 0))
            print_options(stream, command->name);
    } else {
        fputs("Usage: gadgetry COMMAND [OPTIONS] FILE...\n\n"
              "Solves, checks, generates and plays hard puzzles, and compiles formulas into\n"
              "them. The file - is standard input. For a command's own options and an example,\n"
              "try: gadgetry COMMAND --help\n",
              stream);
        print_commands(stream);
    }
    print_options(stream, NULL);
    print_entry(stream, "-h, --", &(gadgetry_description){"help", "", "Show this help"});
    print_entry(stream, "--", &(gadgetry_description){"version", "", "Show the version"});
    if (!command || names_types(command))
        print_types(stream);
    fputs("\nExit status: 0 answered, 1 unsolvable or invalid, 2 bad input or usage,\n"
          "3 stopped by --time, --memory or Ctrl-C before an answer.\n",
          stream);
}
