/* The lines of standard input, each as soon as it is whole. They may have any line ends, and be in
 * UTF-16 if they start with its mark, as PowerShell saves them. */
#ifndef CLI_LINES_H
#define CLI_LINES_H

#include <iconv.h>
#include <stdbool.h>
#include <stddef.h>

/* Starts zeroed. */
struct lines {
    size_t count;
    bool after_return, has_failed;
    iconv_t utf16;                  /* null unless the input is that */
    char character[4], *next, *end; /* what is left of the last one that was converted */
};

/* The next line, which lasts until the next call; or null at the end. If the input is not text,
 * it also says so on standard error, and sets `has_failed`. */
char *lines_next(struct lines *lines);
void lines_close(struct lines *lines);

#endif
