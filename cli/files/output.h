/* Where results go: standard output, or a file that is replaced only once they are whole. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

#define PARTIAL_SUFFIX ".partial"

struct output {
    FILE *stream;
    const char *name;
    char *destination, *temporary; /* both null unless a regular file is being replaced */
    char *partial;                 /* where the results go instead, or null */
    unsigned mode;
    bool exists, is_finished;
    int error; /* the first errno, if a write failed */
};

/* `path` is null or "-" for standard output. Each says on standard error why it failed. */
bool output_open(struct output *output, const char *path);
bool output_write(struct output *output, const char *text);
void output_flush(struct output *output);

/* Spares the file: the results go to its name with PARTIAL_SUFFIX, once for each call. */
bool output_divert(struct output *output);

/* Whether all that was written has reached the disk, so that the file may be replaced. */
bool output_finish(struct output *output);

/* Unless `keep` is set, a file that was to be replaced stays as it was. */
bool output_close(struct output *output, bool keep);

#endif
