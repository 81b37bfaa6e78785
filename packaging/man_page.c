#include <string.h>

#include "describe.h"

/* A plain hyphen or apostrophe may be set as a character that cannot be pasted into a shell. */
static void write_roff(FILE *out, const char *before, const char *text, const char *after)
{
    fputs(before, out);
    for (; *text; text++)
        if (*text == '\'')
            fputs("\\(aq", out);
        else
            fprintf(out, "%s%c", *text == '-' ? "\\" : "", *text);
    fputs(after, out);
}

static void write_options(FILE *out, const char *command)
{
    const gadgetry_description *option;
    for (size_t i = 0; (option = gadgetry_describe_option(command, i)) != NULL; i++) {
        fprintf(out, ".TP\n\\fB%s", strcmp(option->name, "output") == 0 ? "\\-o, " : "");
        write_roff(out, "\\-\\-", option->name, "\\fR");
        write_roff(out, " \\fI", option->arguments, "\\fR\n");
        write_roff(out, "", option->summary, ".\n");
    }
}

void write_man_title(FILE *out)
{
    fprintf(out, ".TH GADGETRY 1 \"\" \"Gadgetry %s\" \"User Commands\"\n", gadgetry_version());
}

void write_man_commands(FILE *out)
{
    const gadgetry_description *command;
    for (size_t i = 0; (command = gadgetry_describe_command(i)) != NULL; i++) {
        write_roff(out, ".SS \"", command->name, " ");
        write_roff(out, "", command->arguments, "\"\n");
        write_roff(out, "", command->summary, ".\n");
        write_options(out, command->name);
    }
}

void write_man_options(FILE *out)
{
    write_options(out, NULL);
}

void write_man_types(FILE *out)
{
    const gadgetry_description *type;
    for (size_t i = 0; (type = gadgetry_describe_type(i)) != NULL; i++) {
        write_roff(out, ".TP\n.B ", type->name, "\n");
        write_roff(out, "", type->summary, ".\n");
        write_roff(out, "Formats: ", type->arguments, ".\n");
    }
}

void write_man_examples(FILE *out)
{
    const gadgetry_description *command;
    for (size_t i = 0; (command = gadgetry_describe_command(i)) != NULL; i++) {
        write_roff(out, "gadgetry ", command->name, " ");
        write_roff(out, "", command->example, "\n");
    }
}
