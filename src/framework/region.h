/* A labelled part of a puzzle: what a reduction says its rows, cards, words or tiles stand for. */
#ifndef FRAMEWORK_REGION_H
#define FRAMEWORK_REGION_H

#include "base/runtime/scope.h"

/* Cells count from 0. For cards, a column is a card and a row is a position. */
struct area {
    int64_t top, left, height, width;
};

struct region {
    const char *kind; /* spine, calibration, variable, clause, tile, ... */
    struct area area;
    int variable;  /* that it stands for, or 0 */
    size_t clause; /* from 1, or 0 */
    const char *label;
};

typedef ARRAY(struct region) region_array;

#endif
