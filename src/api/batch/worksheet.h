/* Gathers the pictures of a job's puzzles, and has pages.c lay them out. */
#ifndef API_BATCH_WORKSHEET_H
#define API_BATCH_WORKSHEET_H

#include "api/result.h"
#include "base/runtime/scope.h"
#include "framework/options.h"

struct worksheet;

struct worksheet *worksheet_new(struct scope *scope, size_t count, struct outlet outlet);

/* Takes the JSON results of `render`, and passes on only their messages. */
gadgetry_receiver worksheet_receive;

/* Gives the receiver the pages, unless no puzzle could be drawn: as one SVG, or for PDF one each.
 */
void worksheet_deliver(struct worksheet *worksheet, struct scope *scope,
                       const struct options *options);

static inline bool wants_pdf(const struct options *options)
{
    return options->format && strcasecmp(options->format, "pdf") == 0;
}

#endif
