/* Gives the formula of encode.c to CaDiCaL. Every grid that reaches the goal has a model, so
 * "unsatisfiable" proves that there is no such grid. A model is turned into a grid and checked by
 * the verifier.
 *
 * The limit on groups is left out at first, and added only if a model breaks it; this is known as
 * lazy constraint generation. Leaving it out only allows more models, so a refutation without it is
 * still a proof. Bounding the subtotals first is particular to this problem, and adds only clauses
 * that the solver has itself proved. */
#include "puzzles/crozzle/solver/exact/exact.h"

#include <assert.h>

#include "logic/sat/sat.h"
#include "puzzles/crozzle/solver/exact/encode.h"
#include "puzzles/crozzle/verify.h"

/* Where the average word has more places than this for each row and column, the other searches do
 * better. */
enum { MAX_PLACES_PER_SIDE = 4, MAX_LITERALS = 40000000 };

/* About a hundred conflicts. */
enum { BOUND_WORK_PER_VARIABLE = 300 };

struct prover {
    struct scope *scope;
    const struct crozzle *puzzle;
    struct sat *sat; /* null until it is first run */
    struct crozzle_encoding encoding;
};

struct prover *prover_new(struct scope *scope, const struct crozzle *puzzle)
{
    double height = (double)puzzle->height, width = (double)puzzle->width, places = 0;
    for (uint32_t word = 0; word < word_count(puzzle); word++) {
        int32_t last = word_at(puzzle, word).length - 1;
        places += height * MAX(width - last, 0) + width * MAX(height - last, 0);
    }
    if (puzzle->goal == NO_GOAL ||
        places > MAX_PLACES_PER_SIDE * (height + width) * word_count(puzzle) ||
        crozzle_encoding_size(puzzle, false) > MAX_LITERALS)
        return NULL;
    return scope_copy(scope, &(struct prover){scope, puzzle}, 1, sizeof(struct prover));
}

/* Finds what each line can score at most, then each pair of lines, and so on. Each bound is easy
 * once those of its parts are known, and a goal that leaves little slack then settles much of the
 * grid. */
static void bound_subtotals(struct prover *prover)
{
    const sum_array *subtotals = &prover->encoding.subtotals;
    int64_t work = BOUND_WORK_PER_VARIABLE * (int64_t)sat_cnf(prover->sat)->variable_count;
    for (const sum *part = subtotals->items; part < subtotals->items + subtotals->count; part++)
        for (size_t i = part->count; i-- > 0;) {
            int literal = part->items[i].literal;
            if (literal == LITERAL_TRUE || literal == LITERAL_FALSE ||
                sat_solve(prover->sat, &literal, 1, work) != ANSWER_NO)
                break;
            CNF_CLAUSE(sat_cnf(prover->sat), -literal);
        }
}

void prover_run(struct prover *prover, struct incumbent *incumbent, int64_t work)
{
    const struct crozzle *puzzle = prover->puzzle;
    const struct crozzle_encoding *encoding = &prover->encoding;
    if (!prover->sat) {
        prover->sat = sat_new(prover->scope);
        prover->encoding = crozzle_encode(prover->scope, puzzle, sat_cnf(prover->sat));
        bound_subtotals(prover);
        CNF_CLAUSE(sat_cnf(prover->sat), encoding->reaches_goal);
    }
    enum answer answer = sat_solve(prover->sat, NULL, 0, work);
    if (answer == ANSWER_NO)
        incumbent->ceiling = MIN(incumbent->ceiling, puzzle->goal - 1);
    if (answer != ANSWER_YES)
        return;
    placement_array grid = {0};
    for (size_t i = 0; i < encoding->placements.count; i++)
        if (sat_is_true(prover->sat, encoding->first_placement + (int)i))
            ARRAY_PUSH(prover->scope, grid, encoding->placements.items[i]);
    struct judgement judgement =
        judge_partial(prover->scope, puzzle, marks_of(prover->scope, puzzle, grid));
    if (judgement.fault)
        scope_fault(prover->scope, "the formula allows an illegal grid");
    assert(grid.count > 0 && judgement.runs.count == grid.count);
    assert(judgement.score >= puzzle->goal);
    if (judgement.groups > puzzle->groups)
        crozzle_encode_groups(encoding);
    else
        incumbent_offer(incumbent, grid, judgement.score);
}
