#include "play/match.h"

#include <assert.h>
#include <string.h>

#include "play/adviser.h"

/* A referee remembers all that it has seen, so it is replaced after this many moves that are no
 * longer part of the match. */
enum { REFEREE_PATIENCE = 1 << 14 };

/* ---- The state ---- */

static void replay(struct match *match, void *state, struct text move)
{
    scope_clear(match->scratch);
    scope_tick(match->scratch, 100);
    if (match->rules->move(state, move, false, &(struct buffer){.scope = match->scratch}))
        scope_fault(match->scratch, "a move that was legal is no longer");
}

void match_refresh(struct match *match)
{
    if (!match->state) {
        scope_clear(match->state_scope);
        /* It needs no reading to complain to, since it has begun once already. */
        void *state = match->rules->begin(
            match->state_scope, &(struct request){.type = match->type, .puzzle = match->puzzle});
        for (size_t i = 0; i < match->moves.count; i++)
            replay(match, state, match->moves.items[i]);
        match->state = state;
    }
    scope_clear(match->scratch);
}

/* The match is stale until the caller puts the state back. */
static void *take_state(struct match *match)
{
    match_refresh(match);
    void *state = match->state;
    match->state = NULL;
    return state;
}

/* ---- The moves ---- */

/* Its typed form, where that may differ, follows the null at its end. */
static struct text lasting_move(struct match *match, struct text saved)
{
    if (!match->rules->write_typed)
        return text_copy(match->scope, saved);
    struct buffer both = {.scope = match->scratch};
    buffer_add(&both, saved);
    buffer_repeat(&both, '\0', 1);
    match->rules->write_typed(&both, saved);
    const char *start = text_copy(match->scope, buffer_text(&both)).start;
    return (struct text){start, start + text_size(saved)};
}

const char *match_typed_move(const struct match *match, size_t index)
{
    assert(index < match->moves.count);
    struct text move = match->moves.items[index];
    return match->rules->write_typed ? move.end + 1 : move.start;
}

static void swap_undone(struct match *match)
{
    text_array undone = match->undone;
    match->undone = match->discarded;
    match->discarded = undone;
}

const char *match_move(struct match *match, struct text move, bool typed)
{
    struct buffer saved = {.scope = match->scratch};
    scope_tick(match->scope, 100);
    ARRAY_RESERVE(match->scope, match->moves, match->moves.count + 1);
    void *state = take_state(match);
    const char *fault = match->rules->move(state, move, typed, &saved);
    if (!fault) {
        ARRAY_PUSH(match->scope, match->moves, lasting_move(match, buffer_text(&saved)));
        if (match->new_count++ == 0)
            swap_undone(match);
    }
    match->state = state;
    return fault;
}

/* Both lists must have the room. */
static void shift_moves(struct match *match, size_t count)
{
    text_array *moves = &match->moves, *undone = &match->undone;
    match->positions.count = MIN(match->positions.count, MIN(count, moves->count) + 1);
    while (moves->count > count)
        undone->items[undone->count++] = moves->items[--moves->count];
    while (moves->count < count)
        moves->items[moves->count++] = undone->items[--undone->count];
    assert(moves->count <= moves->capacity && undone->count <= undone->capacity);
}

void match_go_to(struct match *match, size_t count)
{
    size_t made = match->moves.count, known = made + match->undone.count;
    assert(match->new_count == 0 && count <= known);
    ARRAY_RESERVE(match->scope, match->undone, known - count);
    void *state = take_state(match);
    for (; made > count; made--) {
        scope_clear(match->scratch);
        scope_tick(match->scratch, 100);
        match->rules->undo(match->scratch, state);
    }
    for (; made < count; made++)
        replay(match, state, match->undone.items[known - made - 1]);
    shift_moves(match, count);
    match->state = state;
}

static void free_last(struct match *match, text_array *moves)
{
    scope_free(match->scope, (void *)moves->items[--moves->count].start);
}

void match_keep(struct match *match)
{
    while (match->discarded.count)
        free_last(match, &match->discarded);
    match->kept_count = match->moves.count;
    match->new_count = 0;
}

void match_revert(struct match *match)
{
    if (match->new_count == 0 && match->moves.count == match->kept_count)
        return;
    if (match->new_count)
        swap_undone(match);
    for (; match->new_count; match->new_count--)
        free_last(match, &match->moves);
    shift_moves(match, match->kept_count);
    match->state = NULL;
}

struct match match_resume(struct scope *scope, const struct request *request)
{
    struct reading *reading = request->reading;
    struct match match = {scope, .type = request->type, request->puzzle, request->type->rules};
    match.scratch = scope_open(scope);
    match.referee_scope = scope_open(scope);
    match.state_scope = scope_open(scope);
    match.state = match.rules->begin(match.state_scope, request);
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
    match_keep(&match);
    return match;
}

void match_label(const struct match *match, struct scope *scope, struct reading *reading)
{
    memset(&reading->labels.moves, 0, sizeof reading->labels.moves);
    for (size_t i = 0; i < match->moves.count; i++)
        ARRAY_PUSH(scope, reading->labels.moves,
                   (struct recorded_move){match->moves.items[i], reading->start});
}

const struct attachment *match_position(struct scope *scope, const struct match *match)
{
    assert(match->state);
    return attachment_of(scope, json_owned(scope, match->rules->partial(scope, match->state)));
}

/* ---- The referee ---- */

/* It has followed all the moves, and is stale until the caller puts it back. */
static struct game *take_referee(struct match *match)
{
    struct game *game = match->referee;
    match->referee = NULL;
    if (!game || match->referee_work > REFEREE_PATIENCE + 2 * match->moves.count) {
        scope_clear(match->referee_scope);
        game = match->rules->open_game(match->referee_scope, match->puzzle);
        match->referee_work = match->positions.count = 0;
        ARRAY_PUSH(match->scope, match->positions, 0);
    }
    for (; match->positions.count <= match->moves.count; match->referee_work++) {
        uint32_t next = game->methods->play(game, ARRAY_LAST(match->positions),
                                            match->moves.items[match->positions.count - 1]);
        if (next == NO_ID)
            scope_fault(match->scope, "the solver's rules refuse a legal move");
        ARRAY_PUSH(match->scope, match->positions, next);
    }
    return game;
}

int match_player_at(struct match *match, size_t count)
{
    assert(count <= match->moves.count);
    struct game *game = take_referee(match);
    match->referee = game;
    return game->methods->player(game, match->positions.items[count]);
}

struct match_standing match_standing(struct match *match)
{
    match_refresh(match);
    if (!is_game(match->type)) {
        bool is_solved = match->rules->is_solved(match->scratch, match->state);
        return (struct match_standing){!is_solved, is_solved};
    }
    struct game *game = take_referee(match);
    uint32_t position = ARRAY_LAST(match->positions);
    struct match_standing standing = {0};
    if (game->methods->any_move(game, position, &(struct buffer){.scope = match->scratch}))
        standing.player = game->methods->player(game, position);
    else
        standing.winner = game->methods->settled(game, position);
    assert(standing.player || standing.winner);
    match->referee = game;
    return standing;
}

void match_report_standing(struct match *match, struct report *report)
{
    struct match_standing standing = match_standing(match);
    report_flag(report, "over", standing.winner);
    report_number(report, "move_count", (int64_t)match->moves.count);
    if (!is_game(match->type)) {
        if (standing.winner && !report_is_json(report)) {
            report_paint(report, &report->body, COLOUR_GOOD, text_of("Solved!"));
            report_print(report, "\n");
        }
    } else if (standing.winner) {
        report_number(report, "winner", standing.winner);
        report_print(report, "No move is left, and %s wins.\n",
                     player_name(report->scope, match->rules, standing.winner));
    } else {
        struct buffer place = {.scope = report->scope};
        match->referee->methods->write_turn(match->referee, ARRAY_LAST(match->positions), &place);
        report_number(report, "player", standing.player);
        report_string(report, "turn", buffer_text(&place));
        report_print(report, "Your move as %s, at %s.\n",
                     player_name(report->scope, match->rules, standing.player),
                     buffer_string(&place));
    }
}

const char *const *match_legal_moves(struct match *match, struct scope *scope,
                                     struct reading *reading)
{
    struct move_list list = {match->scratch, reading, {scope}};
    match_refresh(match);
    if (is_game(match->type)) {
        list.referee = take_referee(match);
        list.position = ARRAY_LAST(match->positions);
    }
    match->rules->list(&list, match->state);
    match->referee = list.referee;
    match->referee_work += list.count;
    scope_clear(match->scratch);
    return move_list_finish(&list);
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
