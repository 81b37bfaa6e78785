/* PDF and PNG. The library draws SVG, a page at a time for PDF, and librsvg's rsvg-convert turns
 * that into the file. */
#ifndef CLI_PRINTING_H
#define CLI_PRINTING_H

#include "arguments.h"
#include "files/output.h"
#include "gadgetry.h"

/* Zeroed, it is a job that prints nothing. */
struct printing {
    const char *format; /* "pdf" or "png" */
    char *folder;       /* of the pages */
    char **words;       /* of the converter's command, which ends with the pages' files */
    size_t word_count;
};

/* Takes the format from the options or the output's name, and tells the job. Each of these says on
 * standard error why it failed. */
bool printing_open(struct printing *printing, const struct arguments *arguments, gadgetry_job *job);
bool printing_add_page(struct printing *printing, const char *svg);

/* Converts the pages, if there is an output to put them in, and removes them. */
bool printing_close(struct printing *printing, struct output *output);

#endif
