#include "api/commands/competition.h"

#include "play/solution.h"
#include "play/verdict.h"
#include "puzzles/formula/type.h"

enum { LITERALS_A_LINE = 8 };

static const struct formula *formula_of(const struct request *request)
{
    return ((const struct choices *)request->puzzle)->formula;
}

/* The variables are those of the formula's DIMACS form, so a typed one has its gates too. */
static void answer_cnf(struct scope *scope, void *argument)
{
    const struct request *request = argument;
    struct report *report = request->report;
    const int8_t *values = solution_decide(request, problem_of(request));
    scope_open_exempt(scope);
    report->status = values ? STATUS_SOLVED : STATUS_UNSOLVABLE;
    report_print(report, "s %s\n", values ? "SATISFIABLE" : "UNSATISFIABLE");
    int count = formula_of(request)->cnf.variable_count;
    for (int variable = 1; values && variable <= count + 1; variable++)
        report_print(report, "%s %d%s", variable % LITERALS_A_LINE == 1 ? "v" : "",
                     variable > count              ? 0
                     : values[variable] == IS_TRUE ? variable
                                                   : -variable,
                     variable % LITERALS_A_LINE == 0 || variable > count ? "\n" : "");
}

static void report_qbf_line(const struct request *request, int answer)
{
    const struct cnf *cnf = &formula_of(request)->cnf;
    report_print(request->report, "s cnf %d %d %zu\n", answer, cnf->variable_count,
                 cnf->clause_count);
}

/* QDIMACS lets a solver add the moves with which the winner opens, if he is the first to move. */
static void answer_qbf(struct scope *scope, void *argument)
{
    const struct request *request = argument;
    struct match match = match_resume(scope, request);
    uint32_t position;
    struct game *game = match_game(scope, request, &match, &position);
    struct verdict verdict = verdict_on(scope, game, position);
    struct buffer moves = {.scope = scope};
    for (; verdict.has_move && verdict.mover == verdict.winner;
         verdict = verdict_on(scope, game, position)) {
        buffer_print(&moves, "V %s 0\n", buffer_string(&verdict.move));
        position = game->methods->play(game, position, buffer_text(&verdict.move));
    }
    scope_open_exempt(scope);
    request->report->status = verdict.winner == 1 ? STATUS_SOLVED : STATUS_UNSOLVABLE;
    report_qbf_line(request, verdict.winner == 1);
    buffer_add(&request->report->body, buffer_text(&moves));
}

void competition_command(const struct request *request)
{
    struct report *report = request->report;
    bool is_qbf = request->type == &QBF_TYPE;
    if (!is_qbf && request->type != &CNF_TYPE)
        PUZZLE_FAIL(request->reading,
                    "--competition is for formulas; reduce makes one of a puzzle");
    report->is_verbatim = report->is_for_competition = true;
    if (scope_try(request->scope, is_qbf ? answer_qbf : answer_cnf, (void *)request))
        return;
    const struct failure *failure = &request->scope->task->failure;
    if (!failure_is_limit(failure))
        scope_rethrow(request->scope);
    scope_open_exempt(request->scope);
    report->status = STATUS_UNKNOWN;
    report_comment(report, "%s", failure->message);
    if (is_qbf)
        report_qbf_line(request, -1);
    else
        report_print(report, "s UNKNOWN\n");
}
