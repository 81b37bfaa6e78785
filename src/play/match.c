#include "play/match.h"

#include "play/adviser.h"

const char *match_move(struct match *match, struct text move, bool typed)
{
    struct buffer saved = {.scope = match->scope};
    scope_tick(match->scope, 100);
    const char *fault = match->rules->move(match->state, move, typed, &saved);
    if (!fault)
        ARRAY_PUSH(match->scope, match->moves, buffer_text(&saved));
    return fault;
}

struct match match_replay(struct scope *scope, const struct request *request,
                          const struct text *moves, size_t count)
{
    const struct rules *rules = request->type->rules;
    struct match match = {scope, rules, rules->begin(scope, request)};
    for (size_t i = 0; i < count; i++)
        if (match_move(&match, moves[i], false))
            scope_fault(scope, "a move that was legal is no longer");
    return match;
}

struct match match_resume(struct scope *scope, const struct request *request)
{
    struct reading *reading = request->reading;
    struct match match = match_replay(scope, request, NULL, 0);
    for (size_t i = 0; i < reading->labels.moves.count; i++) {
        struct recorded_move *move = &reading->labels.moves.items[i];
        const char *fault = match_move(&match, move->text, false);
        if (fault)
            READING_FAIL(reading,
                         move->value ? document_find(&reading->document, move->value) : move->at,
                         "move %zu of the %s, \"%.*s\", is illegal: %s", i + 1,
                         moves_key(reading->is_game), TEXT_ARGUMENTS(move->text), fault);
        move->text = text_copy(reading->scope, ARRAY_LAST(match.moves));
    }
    return match;
}

struct game *match_game(struct scope *scope, const struct request *request,
                        const struct match *match, uint32_t *position)
{
    struct game *game = match->rules->open_game(scope, request->puzzle);
    *position = position_after(game, match->moves);
    if (*position == NO_ID)
        scope_fault(scope, "the solver's rules refuse a legal move");
    return game;
}

const char *player_name(struct scope *scope, const struct rules *rules, int player)
{
    return scope_print(scope, "player %d (%s)", player, rules->players[player - 1]);
}
