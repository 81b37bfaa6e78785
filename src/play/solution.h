/* Solving, reading, verifying and reporting a solution of any type, through the type's
 * `solution_methods`. A game's solution is a `struct game_solution`. */
#ifndef PLAY_SOLUTION_H
#define PLAY_SOLUTION_H

#include "framework/writing.h"
#include "play/adviser.h"

struct game_solution {
    int winner;
    struct adviser *adviser; /* wins for him */
    bool is_strategy;        /* it came as a whole strategy, and so should go on as one */
};

/* A verified solution, or null if there is none. Only the options `any` and `seed` count. */
const void *solution_find(const struct request *request, struct problem problem, bool any);

/* The same for any solution at all, with no time limit but the user's. */
const void *solution_decide(const struct request *request, struct problem problem);

/* Reads and verifies the attachment. Null, with the fault in words, if it is invalid. With a null
 * `fault` it is the position of a puzzle in play, and is not verified. */
const void *solution_read(const struct request *request, struct problem problem,
                          const struct attachment *attachment, const char **fault);

/* Verifies it, and reports it as `solve` would. */
void solution_report(const struct request *request, struct problem problem, const void *solution);

#endif
