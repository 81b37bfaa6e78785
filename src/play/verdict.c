#include "play/verdict.h"

static struct verdict judge_position(struct scope *scope, struct game *game, uint32_t position,
                                     bool plainest)
{
    struct verdict verdict = {.mover = game->methods->player(game, position), .move.scope = scope};
    struct buffer any = {.scope = scope};
    verdict.winner = game->methods->solve(game, position, plainest, &verdict.move);
    verdict.has_move = game->methods->any_move(game, position, &any);
    if (verdict.winner != verdict.mover)
        verdict.move = any;
    return verdict;
}

struct verdict verdict_on(struct scope *scope, struct game *game, uint32_t position)
{
    return judge_position(scope, game, position, false);
}

void report_game_verdict(struct report *report, const struct rules *rules, struct game *game,
                         uint32_t position, const struct verdict *verdict)
{
    report->status = STATUS_SOLVED;
    report_number(report, "winner", verdict->winner);
    report_headline(report, ": %s wins", player_name(report->scope, rules, verdict->winner));
    if (rules->moves_are_numbers && position == 0)
        report_headline(report, ", so the formula is %s", verdict->winner == 1 ? "true" : "false");
    if (!verdict->has_move)
        return;
    struct buffer turn = {.scope = report->scope}, move = {.scope = report->scope};
    game->methods->write_turn(game, position, &turn);
    game->methods->write_move(game, position, buffer_text(&verdict->move), &move);
    if (report_is_json(report))
        json_put(report->scope, report->members, "move",
                 move_json(rules, buffer_text(&verdict->move)));
    report_number(report, "player", verdict->mover);
    report_string(report, "turn", buffer_text(&turn));
    report_print(report, "  Player %d to move, at %s: play %s%s\n", verdict->mover,
                 buffer_string(&turn), buffer_string(&move),
                 verdict->winner == verdict->mover ? "" : " or anything; every move loses");
}

struct strategy verified_strategy(struct scope *scope, struct game *game, text_array moves,
                                  int winner, struct adviser *adviser, size_t most_moves)
{
    struct strategy strategy = strategy_make(scope, game, moves, winner, adviser, most_moves);
    if (strategy_fault(scope, game, position_after(game, moves), &strategy).message)
        scope_fault(scope, "our own strategy does not win");
    return strategy;
}

void report_winning_strategy(const struct request *request, struct game *game, text_array moves,
                             int winner, struct adviser *adviser)
{
    struct strategy strategy =
        verified_strategy(request->scope, game, moves, winner, adviser, MAX_STRATEGY_MOVES);
    report_strategy(request->report, request->type->rules, game, &strategy);
}

/* The operand of `hint`: more moves after the history. */
static void play_attachment(struct match *match, const struct attachment *attachment)
{
    struct scope *scope = match->scope;
    const struct document *document = attachment_only_solution(scope, attachment);
    const char *fault;
    if (document && !json_is_array(document->root))
        DOCUMENT_FAIL(scope, document, document->root, "the moves so far must be an array");
    for (size_t i = 0; document && i < json_array_size(document->root); i++) {
        const json_t *move = json_array_get(document->root, i);
        if ((fault = match_move(match, document_move(scope, document, move), false)) != NULL)
            DOCUMENT_FAIL(scope, document, move, "move %zu is illegal: %s", i + 1, fault);
    }
    struct text rest = attachment->text, line, move;
    while (!document && text_take_content_line(&rest, &line))
        for (const char *at = line.start; take_listed_word(scope, attachment->source, &line, &move);
             at = text_trim(line).start)
            if ((fault = match_move(match, move, false)) != NULL)
                SOURCE_FAIL(scope, attachment->source, at, "this move is illegal: %s", fault);
}

/* One whole game, in which the winner makes no mistake. */
static void walk_through(const struct request *request, struct match *match, struct game *game,
                         uint32_t position)
{
    struct verdict verdict;
    for (size_t step = 1; (verdict = verdict_on(request->scope, game, position)).has_move; step++) {
        if (match_move(match, buffer_text(&verdict.move), false))
            scope_fault(request->scope, "the solver's move is illegal");
        report_begin_step(request->report, step);
        report_game_verdict(request->report, match->rules, game, position, &verdict);
        report_end_step(request->report);
        position = game->methods->play(game, position, buffer_text(&verdict.move));
    }
}

static void game_solve(const struct request *request)
{
    struct scope *scope = request->scope;
    if (request->options->all || request->options->unique)
        PUZZLE_FAIL(
            request->reading,
            "--all and --unique do not apply to a game; --strategy gives all of the winner's play");
    struct match match = match_resume(scope, request);
    if (request->attachment)
        play_attachment(&match, request->attachment);
    uint32_t position;
    struct game *game = match_game(scope, request, &match, &position);
    struct verdict verdict = judge_position(scope, game, position, request->options->strategy);
    if (request->options->walkthrough && verdict.has_move) {
        walk_through(request, &match, game, position);
        return;
    }
    if (verdict.has_move && match.rules->move(match.state, buffer_text(&verdict.move), false,
                                              &(struct buffer){.scope = scope}))
        scope_fault(scope, "the solver's move is illegal");
    report_game_verdict(request->report, match.rules, game, position, &verdict);
    if (request->options->strategy)
        report_winning_strategy(request, game, match.moves, verdict.winner, NULL);
}

/* The winner and, if that is the player to move, whether he can go wrong at once. */
static void game_analyze(const struct request *request)
{
    struct scope *scope = request->scope;
    struct report *report = request->report;
    struct match match = match_resume(scope, request);
    uint32_t position;
    struct game *game = match_game(scope, request, &match, &position);
    struct verdict verdict = verdict_on(scope, game, position);
    report_game_verdict(report, match.rules, game, position, &verdict);
    if (verdict.winner != verdict.mover || game->methods->settled(game, position))
        return;
    branch_array branches = game->methods->branches(game, scope, position);
    const struct game_branch *branch = branches.items, *end = branch + branches.count;
    while (branch < end && verdict_on(scope, game, branch->next).winner == verdict.winner)
        branch++;
    if (branch == end) {
        report_print(report, "  Every move wins.\n");
        return;
    }
    struct buffer move = {.scope = scope};
    game->methods->write_move(game, position, branch->label.move, &move);
    report_print(report, "  A move that would lose: %s\n", buffer_string(&move));
    if (report_is_json(report))
        json_put(report->scope, report->members, "losing_move",
                 move_json(match.rules, branch->label.move));
}

/* Whether a strategy that wins from the position also covers the move that leads to `next`. */
static bool strategy_covers(struct game *game, uint32_t position, const struct strategy *strategy,
                            uint32_t next)
{
    const struct step *first = strategy->steps.items;
    return game->methods->settled(game, position) || !first->is_own ||
           game->methods->play(game, position, strategy->labels.items[first->first].move) == next;
}

static struct fault move_fault(struct scope *scope, struct game *game, uint32_t position,
                               const struct game_claim *claim)
{
    uint32_t next = game->methods->play(game, position, claim->move);
    if (next != NO_ID &&
        ((claim->has_strategy && strategy_covers(game, position, &claim->strategy, next)) ||
         verdict_on(scope, game, next).winner == claim->strategy.winner))
        return NO_FAULT;
    return (struct fault){next == NO_ID ? FAULT_ILLEGAL_MOVE : FAULT_LOSING_MOVE,
                          scope_print(scope, "the move \"%.*s\" %s", TEXT_ARGUMENTS(claim->move),
                                      next == NO_ID ? "is illegal" : "loses")};
}

/* A winner alone is no proof, so only the solver can check it. */
static const char *winner_fault(struct scope *scope, struct game *game, uint32_t position,
                                int claimed)
{
    int winner = verdict_on(scope, game, position).winner;
    return winner == claimed ? NULL
                             : scope_print(scope, "player %d wins, not player %d", winner, claimed);
}

static struct fault fixed_fault(struct game *game, uint32_t position,
                                const struct game_claim *claim)
{
    int winner =
        game->methods->solve_fixed ? game->methods->solve_fixed(game, position, claim->fixed) : 0;
    if (winner == claim->strategy.winner)
        return NO_FAULT;
    if (winner == 0)
        return (struct fault){
            FAULT_ILLEGAL_MOVE,
            "the V lines name a variable that the formula lacks, or give one both values"};
    return (struct fault){FAULT_LOSING_MOVE,
                          winner == 1 ? "with the literals of the V lines the formula is true"
                                      : "with the literals of the V lines the formula is false"};
}

struct fault claim_fault(struct scope *scope, struct game *game, uint32_t position,
                         struct game_claim *claim)
{
    struct strategy *strategy = &claim->strategy;
    int mover = game->methods->player(game, position);
    if (!strategy->winner)
        strategy->winner =
            strategy->steps.count && !strategy->steps.items[0].is_own ? opponent_of(mover) : mover;
    struct fault fault =
        claim->has_strategy ? strategy_fault(scope, game, position, strategy)
                            : (struct fault){FAULT_WRONG_WINNER,
                                             winner_fault(scope, game, position, strategy->winner)};
    if (!fault.message && claim->fixed.count)
        fault = fixed_fault(game, position, claim);
    return fault.message || !claim->has_move ? fault : move_fault(scope, game, position, claim);
}

static void game_verify(const struct request *request)
{
    struct scope *scope = request->scope;
    struct match match = match_resume(scope, request);
    struct game_claim claim = claim_read(scope, request->attachment);
    struct strategy *strategy = &claim.strategy;
    uint32_t position;
    struct game *game = match_game(scope, request, &match, &position);
    struct fault fault = claim_fault(scope, game, position, &claim);
    double closeness = fault.code == FAULT_WRONG_WINNER ? 0 : 0.5;
    if (claim.has_strategy && report_wants_closeness(request->report, fault))
        closeness = strategy_won_share(scope, game, position, strategy);
    report_grade(request->report, fault, closeness);
    if (fault.message)
        return;
    report_number(request->report, "winner", strategy->winner);
    report_string(request->report, "checked", text_of(claim.has_strategy ? "strategy" : "solver"));
    report_headline(request->report, ": %s wins%s",
                    player_name(scope, match.rules, strategy->winner),
                    claim.has_strategy ? " against every reply"
                                       : ", as the solver confirms; there is no strategy to check");
}

command_function *const GAME_COMMANDS[COMMAND_TOTAL] = {
    [COMMAND_SOLVE] = game_solve,
    [COMMAND_VERIFY] = game_verify,
    [COMMAND_HINT] = game_solve,
    [COMMAND_ANALYZE] = game_analyze,
};

void verdict_follow(struct verdict *verdict, struct adviser *adviser, struct game *game,
                    uint32_t position, text_array moves)
{
    struct buffer advice = {.scope = verdict->move.scope};
    if (adviser && adviser->advise(adviser, advice.scope, moves, &advice) &&
        game->methods->play(game, position, buffer_text(&advice)) != NO_ID)
        verdict->move = advice;
}
