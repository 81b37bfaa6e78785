/* Lays pictures out on pages of paper. Most flow in rows, under a title and their rules, with the
 * answers on pages of their own. A deck of cards has cut marks, and its answers on the backs. */
#ifndef API_BATCH_PAGES_H
#define API_BATCH_PAGES_H

#include "io/json.h"

struct print_run {
    const json_t *const *results; /* of `render`, on a worksheet */
    size_t count;
    const char *title; /* may be null */
    bool is_letter;    /* or else A4 */
    bool is_paged;     /* each page is an SVG; or else they lie one below another in one */
};

/* The SVG documents, each with a null after it. None if there is no picture. */
text_array print_pages(struct scope *scope, struct print_run run);

#endif
