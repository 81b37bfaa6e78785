#include "play/solution.h"

#include "play/verdict.h"

static const void *solve_game(const struct request *request)
{
    struct scope *scope = request->scope;
    struct match match = match_resume(scope, request);
    uint32_t position;
    struct game *game = match_game(scope, request, &match, &position);
    struct game_solution solution = {
        game->methods->solve(game, position, false, &(struct buffer){.scope = scope}),
        solver_adviser(scope, game)};
    return scope_copy(scope, &solution, 1, sizeof solution);
}

static const void *read_game(const struct request *request, bool whole, const char **fault)
{
    (void)whole;
    struct scope *scope = request->scope;
    struct match match = match_resume(scope, request);
    struct game_claim *claim = NEW(scope, struct game_claim, 1);
    *claim = claim_read(scope, request->attachment);
    uint32_t position;
    struct game *game = match_game(scope, request, &match, &position);
    *fault = claim_fault(scope, game, position, claim).message;
    struct game_solution *solution = NEW(scope, struct game_solution, 1);
    *solution = (struct game_solution){claim->strategy.winner, solver_adviser(scope, game),
                                       claim->has_strategy};
    if (claim->has_strategy)
        solution->adviser = strategy_adviser(scope, game, &claim->strategy, match.moves.count);
    else if (claim->has_move && !*fault)
        solution->adviser = opening_adviser(scope, game, match.moves, claim->move);
    return solution;
}

static void write_game(const struct request *request, const void *argument)
{
    const struct game_solution *solution = argument;
    struct scope *scope = request->scope;
    struct match match = match_resume(scope, request);
    uint32_t position;
    struct game *game = match_game(scope, request, &match, &position);
    struct verdict verdict = {solution->winner, game->methods->player(game, position),
                              .move.scope = scope};
    struct buffer advice = {.scope = scope};
    verdict.has_move = game->methods->any_move(game, position, &verdict.move);
    if (verdict.has_move && verdict.mover == verdict.winner &&
        solution->adviser->advise(solution->adviser, scope, match.moves, &advice))
        verdict.move = advice;
    if (verdict.has_move &&
        game->methods->play(game, position, buffer_text(&verdict.move)) == NO_ID)
        scope_fault(scope, "the translated move is illegal");
    report_game_verdict(request->report, match.rules, game, position, &verdict);
    if (solution->is_strategy || request->options->strategy)
        report_winning_strategy(request, game, match.moves, solution->winner, solution->adviser);
}

/* A game's solution gives its moves only when it is asked for them, so there is nothing to verify
 * beforehand: reading and writing check each move that they meet. */
static const struct solution_methods *methods_of(const struct puzzle_type *type)
{
    static const struct solution_methods game = {
        .solve = solve_game, .read = read_game, .write = write_game};
    return is_game(type) ? &game : type->solution;
}

static const char *fault_of(const struct request *request, const void *solution)
{
    return is_game(request->type) ? NULL : request->type->solution->verify(request, solution);
}

const void *solution_find(const struct request *request, struct problem problem, bool any)
{
    struct request own = request_for(request, problem);
    own.options = &(struct options){.any = any, .seed = request->options->seed};
    const void *solution = methods_of(problem.type)->solve(&own);
    own.scope = scope_open_exempt(request->scope);
    if (solution && fault_of(&own, solution))
        scope_fault(own.scope, "the solver's own solution is invalid");
    scope_close(own.scope);
    return solution;
}

const void *solution_decide(const struct request *request, struct problem problem)
{
    struct task *task = request->scope->task;
    double deadline = task->deadline;
    /* A type's default time limit is for a best score, not for a proof. */
    task->deadline = deadline > 0 ? deadline : 1e18;
    const void *solution = solution_find(request, problem, true);
    task->deadline = deadline;
    return solution;
}

const void *solution_read(const struct request *request, struct problem problem,
                          const struct attachment *attachment, const char **fault)
{
    struct request own = request_for(request, problem);
    const char *found = NULL;
    own.attachment = attachment;
    const void *solution = methods_of(problem.type)->read(&own, fault != NULL, &found);
    if (fault)
        *fault = found = found ? found : fault_of(&own, solution);
    return found ? NULL : solution;
}

void solution_report(const struct request *request, struct problem problem, const void *solution)
{
    struct request own = request_for(request, problem);
    if (fault_of(&own, solution))
        scope_fault(own.scope, "the translated solution is invalid");
    report_string(request->report, "type", text_of(problem.type->description.name));
    request->report->status = STATUS_SOLVED;
    methods_of(problem.type)->write(&own, solution);
}
