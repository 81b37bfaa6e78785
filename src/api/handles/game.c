/* A puzzle in play. The game is the host of its calls, and a call that fails is taken back whole.
 */
#include "api/commands/play.h"
#include "api/handles/handle.h"
#include "play/match.h"

struct gadgetry_game {
    struct handle handle;
    struct match match;
    struct match_standing standing;
    struct scope *listed; /* holds the latest list of legal moves */
    /* Made when the position is first shown, since that may mean running a reduction again. */
    struct scope *background_scope;
    const struct background *background;
};

struct game_call {
    struct call call;
    const char *move;
    const char *const **moves;
    gadgetry_answer **answer;
};

static gadgetry_game *game_of(const struct call *call)
{
    return (gadgetry_game *)call->host;
}

static struct request request_of(struct call *call)
{
    return call_request(call, (const gadgetry_puzzle *)call->host->parent);
}

/* ---- Beginning and ending ---- */

static void begin(struct call *call)
{
    gadgetry_game *game = game_of(call);
    struct scope *scope = &game->handle.scope;
    if (!game->handle.parent)
        scope_fail(call->scope, NOWHERE, "play needs a puzzle");
    struct request request = request_of(call);
    game->match = match_resume(scope, &request);
    game->standing = match_standing(&game->match);
    game->listed = scope_open(scope);
    game->background_scope = scope_open(scope);
}

gadgetry_status gadgetry_play(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                              gadgetry_game **game)
{
    struct call call = {context, COMMAND_PLAY};
    call_make(&call, sizeof **game, (const struct handle *)puzzle, begin);
    *game = game_of(&call);
    return call.status;
}

void gadgetry_game_free(gadgetry_game *game)
{
    handle_release((struct handle *)game);
}

/* ---- Moving ---- */

static void step(struct call *call)
{
    gadgetry_game *game = game_of(call);
    const char *typed = ((struct game_call *)call)->move;
    if (!typed)
        scope_fail(call->scope, NOWHERE, "a step needs a move");
    struct text move = text_trim(text_of(source_decode_argument(call->scope, text_of(typed))));
    const char *fault = game->standing.winner && is_game(game->match.type)
                            ? "the game is over"
                            : match_move(&game->match, move, true);
    if (fault)
        call_refuse(call, GADGETRY_ILLEGAL_MOVE, fault);
    else
        game->standing = match_standing(&game->match);
}

static void undo(struct call *call)
{
    gadgetry_game *game = game_of(call);
    if (game->match.moves.count == 0) {
        call_refuse(call, GADGETRY_ILLEGAL_MOVE, "there is no move to undo");
        return;
    }
    match_go_to(&game->match, game->match.moves.count - 1);
    game->standing = match_standing(&game->match);
}

static gadgetry_status change(gadgetry_context *context, gadgetry_game *game, const char *move,
                              void (*body)(struct call *call))
{
    struct game_call call = {{context, COMMAND_PLAY, .host = &game->handle}, move};
    if (call_run(&call.call, body) == GADGETRY_OK)
        match_keep(&game->match);
    else
        match_revert(&game->match);
    return call.call.status;
}

gadgetry_status gadgetry_game_step(gadgetry_context *context, gadgetry_game *game, const char *move)
{
    return change(context, game, move, step);
}

gadgetry_status gadgetry_game_undo(gadgetry_context *context, gadgetry_game *game)
{
    return change(context, game, NULL, undo);
}

static void list_moves(struct call *call)
{
    gadgetry_game *game = game_of(call);
    scope_clear(game->listed);
    *((struct game_call *)call)->moves =
        match_legal_moves(&game->match, game->listed, request_of(call).reading);
}

gadgetry_status gadgetry_game_moves(gadgetry_context *context, gadgetry_game *game,
                                    const char *const **moves)
{
    struct game_call call = {{context, COMMAND_PLAY, .host = &game->handle}, .moves = moves};
    *moves = NULL;
    if (call_run(&call.call, list_moves) != GADGETRY_OK)
        scope_clear(game->listed);
    return call.call.status;
}

/* ---- How it stands ---- */

int gadgetry_game_is_over(const gadgetry_game *game)
{
    return game->standing.winner != 0;
}

int gadgetry_game_player(const gadgetry_game *game)
{
    return game->standing.player;
}

int gadgetry_game_winner(const gadgetry_game *game)
{
    return game->standing.winner;
}

size_t gadgetry_game_length(const gadgetry_game *game)
{
    return game->match.moves.count;
}

const char *gadgetry_game_move(const gadgetry_game *game, size_t index)
{
    return index < game->match.moves.count ? match_typed_move(&game->match, index) : NULL;
}

/* It points into its reading, which must therefore outlast the call. */
static const struct background *lasting_background(struct scope *scope, struct problem problem)
{
    static const struct options options = {.quiet = true};
    problem.reading = scope_copy(scope, problem.reading, 1, sizeof *problem.reading);
    problem.reading->scope = scope;
    problem.reading->options = &options;
    problem.reading->messages = NEW(scope, struct buffer, 1);
    problem.reading->messages->scope = scope;
    ARRAY_DETACH(scope, problem.reading->labels.moves);
    struct background background = background_of(scope, problem);
    return scope_copy(scope, &background, 1, sizeof background);
}

static void show(struct call *call)
{
    gadgetry_game *game = game_of(call);
    struct request request = request_of(call);
    if (!game->background)
        game->background = lasting_background(game->background_scope, problem_of(&request));
    match_refresh(&game->match);
    report_position(game->background, &request, &game->match);
    report_string(request.report, "status", text_of("playing"));
    request.report->status = STATUS_SOLVED;
    *((struct game_call *)call)->answer = answer_of_report(request.report);
}

static void hint(struct call *call)
{
    struct match *match = &game_of(call)->match;
    call->options->json = true;
    struct request request = request_of(call);
    match_refresh(match);
    if (is_game(request.type))
        match_label(match, call->scope, request.reading);
    else
        request.attachment = match_position(call->scope, match);
    call_ask(call, &request, COMMAND_HINT, ((struct game_call *)call)->answer);
}

static void save(struct call *call)
{
    struct request request = request_of(call);
    struct buffer out = {.scope = call->scope};
    match_label(&game_of(call)->match, call->scope, request.reading);
    write_problem(call->scope, &out, problem_of(&request), request.type->formats[FORMAT_JSON],
                  true);
    *((struct game_call *)call)->answer =
        answer_of_text(call->scope, GADGETRY_OK, buffer_text(&out));
}

static gadgetry_status ask_game(struct call call, void (*body)(struct call *call),
                                gadgetry_answer **answer)
{
    struct game_call asking = {call, .answer = answer};
    *answer = NULL;
    return call_run(&asking.call, body);
}

gadgetry_status gadgetry_game_show(gadgetry_context *context, gadgetry_game *game,
                                   gadgetry_answer **answer)
{
    gadgetry_status status =
        ask_game((struct call){context, COMMAND_PLAY, .host = &game->handle}, show, answer);
    if (status != GADGETRY_OK) { /* it may be half made, or half changed */
        scope_clear(game->background_scope);
        game->background = NULL;
    }
    return status;
}

gadgetry_status gadgetry_game_hint(gadgetry_context *context, gadgetry_game *game,
                                   gadgetry_options options, gadgetry_answer **answer)
{
    return ask_game((struct call){context, COMMAND_HINT, options, &game->handle}, hint, answer);
}

gadgetry_status gadgetry_game_save(gadgetry_context *context, gadgetry_game *game,
                                   gadgetry_puzzle **puzzle)
{
    gadgetry_answer *written;
    gadgetry_status status =
        ask_game((struct call){context, COMMAND_PLAY, .host = &game->handle}, save, &written);
    return puzzle_of_answer(context, "the saved game", status, written, puzzle);
}
