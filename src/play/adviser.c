#include "play/adviser.h"

#include "play/strategy.h"

uint32_t position_after(struct game *game, text_array moves)
{
    uint32_t position = 0;
    for (size_t i = 0; i < moves.count && position != NO_ID; i++)
        position = game->methods->play(game, position, moves.items[i]);
    return position;
}

text_array moves_with(struct scope *scope, text_array moves, struct text move)
{
    ARRAY_DETACH(scope, moves);
    ARRAY_PUSH(scope, moves, move);
    return moves;
}

struct game_adviser {
    struct adviser adviser;
    struct game *game;
    const struct strategy *strategy;
    size_t skipped;
    text_array moves;
};

static struct adviser *keep(struct scope *scope, struct game_adviser adviser)
{
    return scope_copy(scope, &adviser, 1, sizeof adviser);
}

static bool ask_solver(struct adviser *adviser, struct scope *scope, text_array moves,
                       struct buffer *move)
{
    struct game *game = ((struct game_adviser *)adviser)->game;
    uint32_t position = position_after(game, moves);
    if (position == NO_ID)
        return false;
    bool wins =
        game->methods->solve(game, position, true, move) == game->methods->player(game, position);
    return game->methods->any_move(game, position, wins ? &(struct buffer){.scope = scope} : move);
}

struct adviser *solver_adviser(struct scope *scope, struct game *game)
{
    return keep(scope, (struct game_adviser){{ask_solver}, game});
}

static bool open_with(struct adviser *common, struct scope *scope, text_array moves,
                      struct buffer *move)
{
    const struct game_adviser *adviser = (struct game_adviser *)common;
    struct game *game = adviser->game;
    if (moves.count + 1 != adviser->moves.count)
        return ask_solver(common, scope, moves, move);
    game->methods->write_saved(game, position_after(game, moves), ARRAY_LAST(adviser->moves), move);
    return true;
}

struct adviser *opening_adviser(struct scope *scope, struct game *game, text_array moves,
                                struct text move)
{
    return keep(scope,
                (struct game_adviser){{open_with}, game, .moves = moves_with(scope, moves, move)});
}

static bool follow(struct adviser *common, struct scope *scope, text_array moves,
                   struct buffer *move)
{
    (void)scope;
    const struct game_adviser *adviser = (struct game_adviser *)common;
    const struct strategy *strategy = adviser->strategy;
    struct game *game = adviser->game;
    uint32_t position = 0, at = strategy->steps.count ? 0 : WON;
    for (size_t i = 0; i < moves.count; i++) {
        if (i >= adviser->skipped && at != WON) {
            struct step step = strategy->steps.items[at];
            uint32_t branch = step.first, end = step.first + step.count;
            while (branch < end &&
                   !game->methods->fits(game, position, strategy->labels.items[branch],
                                        moves.items[i]))
                branch++;
            at = branch < end ? strategy->targets.items[branch] : WON;
        }
        if ((position = game->methods->play(game, position, moves.items[i])) == NO_ID)
            return false;
    }
    if (at == WON || game->methods->settled(game, position) || !strategy->steps.items[at].is_own)
        return game->methods->any_move(game, position, move);
    game->methods->write_saved(game, position,
                               strategy->labels.items[strategy->steps.items[at].first].move, move);
    return true;
}

struct adviser *strategy_adviser(struct scope *scope, struct game *game,
                                 const struct strategy *strategy, size_t skipped)
{
    return keep(scope, (struct game_adviser){{follow}, game, strategy, skipped});
}

static bool recite(struct adviser *adviser, struct scope *scope, text_array moves,
                   struct buffer *move)
{
    (void)scope;
    text_array list = ((struct game_adviser *)adviser)->moves;
    if (moves.count < list.count)
        buffer_add(move, list.items[moves.count]);
    return moves.count < list.count;
}

struct adviser *list_adviser(struct scope *scope, text_array moves)
{
    return keep(scope, (struct game_adviser){{recite}, .moves = moves});
}
