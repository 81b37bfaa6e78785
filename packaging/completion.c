#include <stdbool.h>
#include <string.h>

#include "describe.h"

static bool takes(const gadgetry_description *option, const char *value)
{
    return strcmp(option->arguments, value) == 0;
}

/* Each with a space before it. Formats that several types have come up once for each. */
static void write_choices(FILE *out, const gadgetry_description *option)
{
    const gadgetry_description *type;
    if (option->choices)
        fprintf(out, " %s", option->choices);
    for (size_t i = 0; (type = gadgetry_describe_type(i)) != NULL; i++) {
        if (takes(option, "TYPE"))
            fprintf(out, " %s", type->name);
        if (!takes(option, "FORMAT"))
            continue;
        fputc(' ', out);
        for (const char *letter = type->arguments; *letter; letter++)
            if (*letter != ',')
                fputc(*letter, out);
    }
}

static void write_bash_options(FILE *out, const char *command)
{
    const gadgetry_description *option;
    fprintf(out, "    options[%s]='", command ? command : "common");
    for (size_t i = 0; (option = gadgetry_describe_option(command, i)) != NULL; i++)
        fprintf(out, " --%s", option->name);
    fputs("'\n", out);
    for (size_t i = 0; (option = gadgetry_describe_option(command, i)) != NULL; i++) {
        if (takes(option, ""))
            continue;
        fprintf(out, "    values[--%s]='%s", option->name, takes(option, "FILE") ? "FILE" : "");
        write_choices(out, option);
        fputs("'\n", out);
    }
}

void write_bash_tables(FILE *out)
{
    const gadgetry_description *command;
    for (size_t i = 0; (command = gadgetry_describe_command(i)) != NULL; i++) {
        fprintf(out, "    commands+=' %s'\n", command->name);
        write_bash_options(out, command->name);
    }
    write_bash_options(out, NULL);
}

/* Inside single quotes, and inside a specification for _arguments. */
static void write_zsh_text(FILE *out, const char *text)
{
    for (; *text; text++)
        if (*text == '\'')
            fputs("'\\''", out);
        else
            fprintf(out, "%s%c", strchr("[]:", *text) ? "\\" : "", *text);
}

static void write_zsh_options(FILE *out, const char *command)
{
    const gadgetry_description *option;
    fprintf(out, "%s_options=(\n", command ? command : "common");
    for (size_t i = 0; (option = gadgetry_describe_option(command, i)) != NULL; i++) {
        fprintf(out, "    '--%s%s[", option->name, takes(option, "") ? "" : "=");
        write_zsh_text(out, option->summary);
        fputc(']', out);
        if (takes(option, "FILE")) {
            fputs(":FILE:_files", out);
        } else if (!takes(option, "")) {
            fprintf(out, ":%s:(", option->arguments);
            write_choices(out, option);
            fputc(')', out);
        }
        fputs("'\n", out);
    }
    fputs(")\n", out);
}

void write_zsh_tables(FILE *out)
{
    const gadgetry_description *command;
    for (size_t i = 0; (command = gadgetry_describe_command(i)) != NULL; i++) {
        fprintf(out, "subcommands+=('%s:", command->name);
        write_zsh_text(out, command->summary);
        fprintf(out, "')\nlocal -a %s_options\n", command->name);
        write_zsh_options(out, command->name);
    }
    write_zsh_options(out, NULL);
    fputs("types='", out);
    write_choices(out, &(gadgetry_description){.arguments = "TYPE"});
    fputs("'\n", out);
}
