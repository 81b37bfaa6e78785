/* Copies a template, with each line that has a marker replaced by what the marker names. */
#include "describe.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *marker;
    void (*write)(FILE *out);
} PARTS[] = {
    {"@title@", write_man_title},       {"@commands@", write_man_commands},
    {"@options@", write_man_options},   {"@types@", write_man_types},
    {"@examples@", write_man_examples}, {"@bash-tables@", write_bash_tables},
    {"@zsh-tables@", write_zsh_tables},
};

static void copy_line(FILE *out, const char *line)
{
    for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++)
        if (strstr(line, PARTS[i].marker)) {
            PARTS[i].write(out);
            return;
        }
    fputs(line, out);
}

static FILE *open_or_exit(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(2);
    }
    return file;
}

int main(int count, char **arguments)
{
    if (count != 3) {
        fputs("Usage: describe TEMPLATE OUTPUT\n", stderr);
        return 2;
    }
    FILE *in = open_or_exit(arguments[1], "r"), *out = open_or_exit(arguments[2], "w");
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, in) >= 0;)
        copy_line(out, line);
    free(line);
    bool failed = ferror(in) || ferror(out);
    fclose(in);
    if (fclose(out) == 0 && !failed)
        return 0;
    perror(arguments[2]);
    return 2;
}
