/* The rules of Crozzle, applied to a list of letters and their cells. It shares no code with the
 * searches, so it can check their answers. */
#ifndef CROZZLE_VERIFY_H
#define CROZZLE_VERIFY_H

#include "puzzles/crozzle/model.h"

/* The same cell may be given more than once. */
struct mark {
    int64_t row, column;
    uint32_t character;
};

typedef ARRAY(struct mark) mark_array;

/* A maximal run of two letters or more. */
struct run {
    uint32_t word;
    int64_t row, column;
    bool down;
};

struct judgement {
    const char *fault; /* the first broken rule, or null */
    enum fault_code code;
    /* Of a grid with a fault, only the runs that are words count here, each word once. */
    ARRAY(struct run) runs;
    int64_t score, groups;
    int64_t crossings[MAX_LETTERS + 1]; /* for each letter, its cells that lie in two words */
    size_t flaws;                       /* other runs, letters in no run, and letters that clash */
    size_t letters, letters_outside;    /* of a board whose corner is the grid's */
};

/* judge_partial checks all the rules but the number of groups and the goal, which an unfinished
 * grid need not meet. judge checks those too. */
struct judgement judge_partial(struct scope *scope, const struct crozzle *puzzle, mark_array marks);
struct judgement judge(struct scope *scope, const struct crozzle *puzzle, mark_array marks);

/* From 0 to 1: how near a grid comes to being a solution. */
double judgement_closeness(const struct crozzle *puzzle, const struct judgement *judgement);

void marks_add(struct scope *scope, mark_array *marks, const struct crozzle *puzzle,
               struct run run);
mark_array marks_of(struct scope *scope, const struct crozzle *puzzle, placement_array placements);

#endif
