#include "play/puzzle_id.h"

#include "play/match.h"

/* Playing the moves gives each the one spelling that we would save. */
static void add_history(struct identity *identity, struct problem problem)
{
    text_array moves = {0};
    if (problem.reading->labels.moves.count)
        moves = match_resume(identity->scope,
                             &(struct request){identity->scope, problem.reading->options,
                                               problem.type, problem.puzzle, problem.reading})
                    .moves;
    identity_number(identity, (int64_t)moves.count);
    for (size_t i = 0; i < moves.count; i++)
        identity_text(identity, moves.items[i]);
}

struct puzzle_id problem_id(struct scope *scope, struct problem problem)
{
    struct identity identity = {scope_open(scope), sha256_begin()};
    identity_text(&identity, text_of(problem.type->description.name));
    problem.type->identify(&identity, problem.puzzle);
    if (is_game(problem.type))
        add_history(&identity, problem);
    scope_close(identity.scope);
    return identity_finish(&identity);
}
