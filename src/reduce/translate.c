/* Taking a solution along a chain of reductions, forth (embedding) or back (lifting). A puzzle's
 * solution is translated by each link in turn. A game's is an adviser, which speaks through the
 * adviser on the other side of the link, one move at a time. */
#include "play/solution.h"
#include "reduce/chain.h"

struct interpreter {
    struct adviser adviser;
    const struct link *link;
    struct game_solution inner;
    struct game *target;
    struct adviser *solver; /* of the target */
};

/* A player who leaves the construction's path has lost, and the solver shows how. */
static bool advise_forth(struct adviser *adviser, struct scope *scope, text_array moves,
                         struct buffer *move)
{
    const struct interpreter *interpreter = (struct interpreter *)adviser;
    const struct link *link = interpreter->link;
    return link->reduction->move_forth(link, scope, moves, interpreter->inner.adviser, move) ||
           interpreter->solver->advise(interpreter->solver, scope, moves, move);
}

/* Plays the target, with the opponent's moves translated, until the winner's say one move more. */
static bool advise_back(struct adviser *adviser, struct scope *scope, text_array moves,
                        struct buffer *move)
{
    const struct interpreter *interpreter = (struct interpreter *)adviser;
    const struct link *link = interpreter->link;
    struct game *game = interpreter->target;
    struct adviser *winner = interpreter->inner.adviser, *opponent = list_adviser(scope, moves);
    text_array played = problem_moves(scope, link->target);
    for (uint32_t position = position_after(game, played); position != NO_ID;) {
        text_array meant = link->reduction->moves_back(link, scope, played);
        if (meant.count > moves.count) {
            buffer_add(move, meant.items[moves.count]);
            return true;
        }
        struct buffer next = {.scope = scope};
        if (game->methods->player(game, position) == interpreter->inner.winner
                ? !winner->advise(winner, scope, played, &next)
                : !link->reduction->move_forth(link, scope, played, opponent, &next))
            break;
        ARRAY_PUSH(scope, played, buffer_text(&next));
        position = game->methods->play(game, position, ARRAY_LAST(played));
    }
    return false;
}

static const void *interpret(const struct link *link, const struct game_solution *inner, bool forth)
{
    struct scope *scope = link->scope;
    struct game *target = link->target.type->rules->open_game(scope, link->target.puzzle);
    struct interpreter *interpreter = NEW(scope, struct interpreter, 1);
    *interpreter = (struct interpreter){
        {forth ? advise_forth : advise_back}, link, *inner, target, solver_adviser(scope, target)};
    struct game_solution outer = {inner->winner, &interpreter->adviser, inner->is_strategy};
    return scope_copy(scope, &outer, 1, sizeof outer);
}

const void *chain_embed(chain links, const void *solution)
{
    for (size_t i = 0; i < links.count && solution; i++) {
        const struct link *link = links.items[i];
        solution = link->reduction->embed ? link->reduction->embed(link, solution)
                                          : interpret(link, solution, true);
    }
    return solution;
}

const void *chain_lift(chain links, const void *solution)
{
    for (size_t i = links.count; i-- > 0;) {
        const struct link *link = links.items[i];
        solution = link->reduction->lift ? link->reduction->lift(link, solution)
                                         : interpret(link, solution, false);
    }
    return solution;
}
