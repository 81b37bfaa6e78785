/* What is wrong with an answer. The codes are the same for every type, and their names in report.c
 * never change: docs/grading.md lists them. */
#ifndef FRAMEWORK_FAULT_H
#define FRAMEWORK_FAULT_H

#include <stddef.h>

enum fault_code {
    FAULT_UNREADABLE = 1,
    FAULT_WRONG_SHAPE,
    FAULT_UNKNOWN_SYMBOL,
    FAULT_CONFLICT,
    FAULT_INCOMPLETE,
    FAULT_UNSATISFIED,
    FAULT_ILLEGAL_MOVE,
    FAULT_TOO_MANY_MOVES,
    FAULT_NOT_A_WORD,
    FAULT_REPEATED_WORD,
    FAULT_DISCONNECTED,
    FAULT_BELOW_GOAL,
    FAULT_WRONG_WINNER,
    FAULT_LOSING_MOVE,
    FAULT_FALSE_CLAIM,
};

struct fault {
    enum fault_code code;
    const char *message; /* null if there is no fault, whatever the code */
};

#define NO_FAULT ((struct fault){0})

/* For measuring closeness. No part of nothing counts as 0. */
static inline double share_of(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

#endif
