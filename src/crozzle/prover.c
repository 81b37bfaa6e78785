#include "crozzle/prover.h"

#include "crozzle/encode.h"
#include "crozzle/judge.h"
#include "logic/sat.h"

/* Beyond this many places for the average word, the other searches do better. */
enum { MAX_PLACES_PER_SIDE = 4, MAX_LITERALS = 40000000 };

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
        crozzle_encoding_size(puzzle) > MAX_LITERALS)
        return NULL;
    return scope_copy(scope, &(struct prover){scope, puzzle}, 1, sizeof(struct prover));
}

void prover_run(struct prover *prover, struct record *record, int64_t work)
{
    const struct crozzle *puzzle = prover->puzzle;
    const struct crozzle_encoding *encoding = &prover->encoding;
    if (!prover->sat) {
        prover->sat = sat_new(prover->scope);
        prover->encoding = crozzle_encode(prover->scope, puzzle, sat_cnf(prover->sat));
    }
    enum answer answer = sat_solve(prover->sat, NULL, 0, work);
    if (answer == ANSWER_NO)
        record->ceiling = MIN(record->ceiling, puzzle->goal - 1);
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
    if (judgement.groups > puzzle->groups)
        crozzle_encode_groups(encoding);
    else
        record_offer(record, grid, judgement.score);
}
