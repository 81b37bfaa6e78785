/* Each claim says that some puzzle has no solution: this one, this one without the solution that
 * was found, or this one with a tighter bound. That puzzle's plain export is written, and CaDiCaL
 * refutes it afresh. So nothing that the puzzle's own solver deduced is part of the proof. */
#include "reduce/proof.h"

#include "logic/sat/refutation.h"
#include "play/solution.h"
#include "puzzles/cards/type.h"
#include "puzzles/crossword/type.h"
#include "puzzles/crozzle/type.h"
#include "puzzles/formula/formats/formats.h"
#include "puzzles/rush/closed_set.h"
#include "puzzles/rush/type.h"
#include "reduce/chain.h"
#include "reduce/exports/export.h"

/* A Crozzle's formula is soon out of any solver's reach, so its proof has a limit by default. */
enum { CROZZLE_PROOF_SECONDS = 60 };

struct proving {
    struct request request;
    const char *claim;
    const char *statement; /* of the claim, in words */
    bool is_closed_set;
};

static void emit(const struct request *request, gadgetry_channel channel, struct buffer *text)
{
    buffer_escape_controls(text);
    request->report->emit(request->report, channel, buffer_string(text));
}

static void emit_refutation(void *report, const char *piece)
{
    ((struct report *)report)->emit(report, GADGETRY_PROOF_REFUTATION, piece);
}

static struct problem with_member(const struct request *request, const char *name, int64_t value)
{
    json_t *rules = problem_rules_json(request->scope, problem_of(request));
    json_put(request->scope, rules, name, json_integer(value));
    return problem_from_json(request->scope, request->type, request->reading->source->name, rules);
}

/* The puzzle that has no solution if the reported one is the best. */
static struct problem tightened(struct proving *proving)
{
    const struct request *request = &proving->request;
    long long best = request->report->optimum;
    bool is_board = request->type == &RUSH_TYPE;
    if (is_board && metric_of(request->options) == METRIC_STEPS)
        scope_fail(request->scope, NOWHERE, "the plain export bounds moves, and not steps");
    if (is_board && best == 0)
        scope_fail(request->scope, NOWHERE, "a solution of no moves needs none");
    proving->statement = is_board
                             ? scope_print(request->scope, "no solution has at most %lld move%s",
                                           best - 1, plural((uint64_t)best - 1))
                             : scope_print(request->scope, "no grid scores %lld", best + 1);
    return with_member(request, is_board ? "max_moves" : "goal", is_board ? best - 1 : best + 1);
}

/* Adds the clause which says that some cell, card or variable differs from the one solution. In a
 * crossword it is enough to name the characters that the solution has. */
static void exclude_solution(const struct request *request, chain links, struct formula *formula)
{
    const int8_t *values = chain_embed(links, solution_decide(request, problem_of(request)));
    int count = links.count ? (int)formula->projection.count : formula->shown;
    literal_array clause = {0};
    for (int variable = 1; variable <= count; variable++)
        if (values[variable] == IS_TRUE || request->type != &CROSSWORD_TYPE)
            ARRAY_PUSH(request->scope, clause, values[variable] == IS_TRUE ? -variable : variable);
    cnf_add_clause(&formula->cnf, clause.items, clause.count);
}

static void prove_by_refutation(struct proving *proving)
{
    const struct request *request = &proving->request;
    struct scope *scope = request->scope;
    struct request refuted = request_for(
        request, request->report->claims_optimum ? tightened(proving) : problem_of(request));
    refuted.options = &(struct options){.plain = true, .no_origin = true};
    chain links = request->type == &CNF_TYPE ? (chain){0} : chain_compile(&refuted, "cnf");
    const struct choices *choices = links.count ? links.items[0]->target.puzzle : request->puzzle;
    struct formula formula = *choices->formula;
    formula.cnf.scope = scope;
    ARRAY_DETACH(scope, formula.cnf.literals);
    if (request->report->claims_unique)
        exclude_solution(request, links, &formula);

    struct buffer text = {.scope = scope_open(scope)};
    buffer_print(&text, "c If this has no model, then %s.\n", proving->statement);
    if (links.count)
        write_export_notes(&text, links.items[0], "c");
    dimacs_write(&text, &formula, false);
    emit(request, GADGETRY_PROOF_FORMULA, &text);
    scope_close(text.scope);
    if (!refute(scope, &formula.cnf, emit_refutation, request->report))
        scope_fault(scope, "the plain export has a model, though the solver says that it has none");
}

static void prove_by_closed_set(const struct request *request)
{
    struct buffer text = {.scope = request->scope};
    if (closed_set_write(request->scope, request->puzzle, &text) == 0)
        scope_fail(request->scope, NOWHERE,
                   "the board has too many states to list; with --max-moves N there is a proof "
                   "for that many moves");
    emit(request, GADGETRY_PROOF_STATES, &text);
}

static void prove(struct scope *scope, void *argument)
{
    struct proving *proving = argument;
    proving->request.scope = scope;
    if (proving->is_closed_set)
        prove_by_closed_set(&proving->request);
    else
        prove_by_refutation(proving);
    scope_poll(scope); /* a receiver that could not keep a piece has cancelled the job */
}

static const char *why_no_claim(const struct request *request)
{
    if (request->report->status != STATUS_SOLVED)
        return "the search has no answer";
    if (request->type == &RUSH_TYPE || request->type == &CROZZLE_TYPE)
        return "the solution is not known to be the best";
    return request->options->unique
               ? "the solution is not the only one"
               : "a solution is its own proof; with --unique there is one that it is the only one";
}

static void report_no_proof(const struct request *request, const char *cause)
{
    report_string(request->report, "no_proof", text_of(cause));
    reading_warn(request->reading, request->reading->start, "no proof is written: %s", cause);
}

static void report_files(const struct request *request, const struct proving *proving)
{
    struct scope *scope = request->scope;
    struct report *report = request->report;
    const char *prefix = request->options->proof,
               *formula = scope_print(scope, "%s" GADGETRY_FORMULA_SUFFIX, prefix),
               *refutation = scope_print(scope, "%s" GADGETRY_REFUTATION_SUFFIX, prefix),
               *states = scope_print(scope, "%s" GADGETRY_STATES_SUFFIX, prefix);
    bool is_set = proving->is_closed_set;
    if (report_is_json(report)) {
        json_t *proof = json_put(
            scope, report->members, "proof",
            json_pack("{s:s,s:s}", "claim", proving->claim, "statement", proving->statement));
        json_put(scope, proof, is_set ? "states" : "cnf", json_string(is_set ? states : formula));
        if (!is_set)
            json_put(scope, proof, "drat", json_string(refutation));
    }
    struct buffer files = {.scope = scope};
    buffer_add_printable(
        &files, text_of(is_set ? states : scope_print(scope, "%s and %s", formula, refutation)));
    report_comment(report, "%s: the proof that %s is in %s", proving->claim, proving->statement,
                   buffer_string(&files));
    report->emit(report, GADGETRY_PROOF_END, "");
}

static void check_provable(const struct request *request)
{
    const struct puzzle_type *type = request->type;
    if (type != &CROSSWORD_TYPE && type != &CARDS_TYPE && type != &CNF_TYPE && type != &RUSH_TYPE &&
        type != &CROZZLE_TYPE)
        PUZZLE_FAIL(request->reading,
                    "--proof is for regex crosswords, cards, CNF, Rush Hour and Crozzle; %s",
                    is_game(type) ? "a game's proof is its --strategy"
                                  : "there is none for this type");
}

struct solving {
    struct request request;
    command_function *solve;
};

static void run_solver(struct scope *scope, void *argument)
{
    struct solving *solving = argument;
    solving->request.scope = scope;
    solving->solve(&solving->request);
}

void solve_with_proof(const struct request *request, command_function *solve)
{
    struct report *report = request->report;
    struct task *task = request->scope->task;
    check_provable(request);
    /* A solver may lift the limits until its scope closes, or set a time limit of its own. */
    double deadline = task->deadline;
    struct scope *search = scope_open(request->scope);
    bool has_answer = scope_try(search, run_solver, &(struct solving){*request, solve});
    scope_close(search);
    if (!has_answer) {
        scope_open_exempt(request->scope);
        if (failure_is_limit(&task->failure))
            report_no_proof(request, "the search has no answer");
        scope_rethrow(request->scope);
    }
    task->deadline = deadline == 0 && request->type == &CROZZLE_TYPE
                         ? clock_seconds() + CROZZLE_PROOF_SECONDS
                         : deadline;

    bool is_unsolvable = report->status == STATUS_UNSOLVABLE;
    struct proving proving = {
        *request,
        is_unsolvable           ? "unsolvable"
        : report->claims_unique ? "unique"
                                : "optimal",
        is_unsolvable ? "the puzzle has no solution" : "the puzzle has no other solution",
        is_unsolvable && request->type == &RUSH_TYPE &&
            ((const struct board *)request->puzzle)->max_moves == NO_MOVE_LIMIT};
    bool has_claim = is_unsolvable || report->claims_unique || report->claims_optimum;
    const char *method = task->effort.method;
    bool is_proved = has_claim && scope_try(request->scope, prove, &proving);
    task_uses(task, method);
    scope_open_exempt(request->scope);
    if (is_proved) {
        report_files(request, &proving);
    } else if (has_claim && task->failure.kind == FAILURE_INTERNAL) {
        scope_rethrow(request->scope);
    } else {
        report->is_cut_short = has_claim && failure_is_limit(&task->failure);
        report_no_proof(request, has_claim ? task->failure.message : why_no_claim(request));
    }
}
