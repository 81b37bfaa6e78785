/* The `analyze` command: whether a puzzle has one solution, which cells are open, how hard it is,
 * which clues it does not need, and how to make it unique. Every claim but the difficulty comes
 * from a complete search. The cheap facts are reported first, so that they remain if a limit stops
 * the rest. */
#include <inttypes.h>

#include "puzzles/crossword/explain/queries.h"
#include "puzzles/crossword/explain/reasoning.h"
#include "puzzles/crossword/explain/repair.h"
#include "puzzles/crossword/grid.h"
#include "puzzles/crossword/solve.h"
#include "puzzles/crossword/type.h"

struct analysis {
    struct scope *scope;
    struct report *report;
    struct network *network;
    struct queries queries;
    bool unique;
    uint32_t *agreed; /* by cell: the symbol that it has in every solution, or NO_ID */
};

/* Returns false, having reported nothing, if there is no solution. */
static bool report_solutions(struct analysis *analysis)
{
    struct report *report = analysis->report;
    const struct layout *layout = analysis->network->layout;
    struct solver *solver = solver_open(analysis->scope, analysis->network, FIND_ALL);
    bool solvable = solver_next(solver, UNLIMITED_WORK) == ANSWER_YES;
    report_flag(report, "solvable", solvable);
    if (solvable) {
        uint32_t *cells = NEW(analysis->scope, uint32_t, layout->cell_count);
        analysis->agreed =
            scope_copy(analysis->scope, solver->solution, layout->cell_count, sizeof(uint32_t));
        spell_solution(solver, 0, cells);
        report_grid(report, "solution", layout, cells);
        analysis->unique = !spell_another(solver, cells);
        report_flag(report, "unique", analysis->unique);
        report_headline(report, analysis->unique ? ": one solution" : ": several solutions");
        if (!analysis->unique) {
            report_print(report, "Another solution:\n");
            report_grid(report, "other_solution", layout, cells);
        }
    }
    solver_close(solver);
    return solvable;
}

static void find_agreed_cells(struct analysis *analysis)
{
    /* After this, a cell that propagation fixes takes no search. */
    size_t mark = network_mark(analysis->network);
    network_queue_all(analysis->network);
    network_propagate(analysis->network);
    for (uint32_t cell = 0;
         (cell = query_next_agreed(&analysis->queries, analysis->agreed, cell)) != NO_ID;)
        cell++;
    network_undo(analysis->network, mark);
}

static void report_open_cells(const struct analysis *analysis)
{
    struct report *report = analysis->report;
    const struct layout *layout = analysis->network->layout;
    json_t *list = report_is_json(report) ? report_array(report, "open_cells") : NULL;
    uint32_t *cells = empty_cells(analysis->scope, layout), count = 0;
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        count += analysis->agreed[cell] == NO_ID;
        if (analysis->agreed[cell] != NO_ID)
            cells[cell] = symbol_member(&analysis->network->symbols, analysis->agreed[cell], 0);
        else if (list)
            json_push(
                report->scope, list,
                json_pack("[ii]", (int)row_of(layout, cell), (int)place_in_row(layout, cell)));
    }
    if (count && !list) {
        report_headline(report, ", %u open cell%s", count, plural(count));
        report_print(report, "What all solutions share:\n");
        report_grid(report, NULL, layout, cells);
    }
}

static void report_difficulty(const struct analysis *analysis)
{
    struct report *report = analysis->report;
    struct grade grade = grade_of(analysis->scope, analysis->network, analysis->agreed, BY_SEARCH);
    const char *level = DIFFICULTY_NAMES[grade_level(grade)];
    report_number(report, "difficulty", (int64_t)grade_score(grade));
    report_string(report, "level", text_of(level));
    report_headline(report, ", %s (difficulty %" PRIu64 ")", level, grade_score(grade));
    report_print(report,
                 "Cells found: %u by one clue, %u by crossing, %u by propagation, %u by search\n",
                 grade.cells[BY_ONE_CLUE], grade.cells[BY_CROSSING], grade.cells[BY_PROPAGATION],
                 grade.cells[BY_SEARCH]);
    if (!report_is_json(report))
        return;
    json_t *counts = json_put(report->scope, report->members, "deductions", json_object());
    for (int reasoning = 0; reasoning < REASONING_COUNT; reasoning++)
        json_put(report->scope, counts, REASONING_NAMES[reasoning],
                 json_integer(grade.cells[reasoning]));
}

static bool stays_unique_without(struct analysis *analysis, uint32_t constraint)
{
    struct network *network = analysis->network;
    network->constraints[constraint].enabled = false;
    network_queue_all(network);
    struct solver *solver = solver_open(analysis->scope, network, FIND_ALL);
    bool unique = solver_next(solver, UNLIMITED_WORK) == ANSWER_YES &&
                  !uses_merged_symbol(solver) && solver_next(solver, UNLIMITED_WORK) == ANSWER_NO;
    solver_close(solver);
    network->constraints[constraint].enabled = true;
    return unique;
}

/* Whether no grid matches all the other clues and fails this one. That is a puzzle too: the same,
 * with the clue negated. */
static bool follows_from_the_rest(const struct analysis *analysis, uint32_t constraint)
{
    struct scope *scope = scope_open(analysis->scope);
    const struct network *network = analysis->network;
    uint32_t line = network->constraints[constraint].line;
    struct buffer negated = {.scope = scope};
    buffer_add_string(&negated, "(?!(?:");
    buffer_add(&negated, clue_text_of(network, constraint));
    buffer_add_string(&negated, ")$)[^]*");
    const struct layout *layout =
        layout_with_clue(scope, network->layout, line, constraint - network->first_constraint[line],
                         buffer_text(&negated));
    struct queries queries = queries_make(scope, network_new(scope, layout, NULL, MERGE_TO_FIND));
    bool follows = query_solvable(&queries, UNLIMITED_WORK) == ANSWER_NO;
    scope_close(scope);
    return follows;
}

static void report_unneeded_clues(struct analysis *analysis)
{
    uint32_t count = analysis->network->constraint_count;
    index_array unneeded = {0};
    for (uint32_t i = 0; i < count; i++) {
        task_progress(analysis->scope->task, "trying without clue %u of %u", i + 1, count);
        if (analysis->unique ? stays_unique_without(analysis, i)
                             : follows_from_the_rest(analysis, i))
            ARRAY_PUSH(analysis->scope, unneeded, i);
    }
    report_print(analysis->report,
                 unneeded.count ? "Not needed, each taken alone:\n" : "Every clue is needed.\n");
    report_clues(analysis->report, analysis->network, "unneeded", unneeded);
}

static void report_repair(const struct analysis *analysis)
{
    struct scope *scope = analysis->scope;
    struct report *report = analysis->report, part = *report;
    const struct layout *layout = analysis->network->layout;
    struct repair repair = find_repair(scope, analysis->network);
    const struct line *line = &layout->lines[repair.line];
    if (text_is_empty(repair.new)) {
        report_print(report, repair.is_impossible
                                 ? "No one clue can single out one of these solutions.\n"
                                 : "No change of one clue was found that makes it unique.\n");
        if (report_is_json(report))
            json_put(report->scope, report->members, "repair", json_null());
        return;
    }
    if (!report_is_json(report)) {
        report_print(report, "To make it unique, change %s from %s to ",
                     line_name(scope, layout, line), clue_for_message(scope, repair.old));
        write_clue_literal(&report->body, repair.new);
        report_print(report, ", which leaves:\n");
        report_grid(report, NULL, layout, repair.cells);
        return;
    }
    part.members = json_put(report->scope, report->members, "repair", json_object());
    report_string(&part, "line", text_of(axis_name(layout->puzzle, line->axis)));
    report_number(&part, "index", line->index);
    report_string(&part, "clue", repair.old);
    report_string(&part, "new_clue", repair.new);
    report_number(&part, "size", repair.size);
    report_grid(&part, "solution", layout, repair.cells);
}

void crossword_analyze(const struct request *request)
{
    struct scope *scope = request->scope;
    struct report *report = request->report;
    struct network *network = network_new(scope, sized_layout(request), NULL, MERGE_TO_FIND);
    struct analysis analysis = {scope, report, network, queries_make(scope, network)};
    if (report_solutions(&analysis)) {
        if (!analysis.unique)
            find_agreed_cells(&analysis);
        report_open_cells(&analysis);
        report_difficulty(&analysis);
        report_unneeded_clues(&analysis);
        if (!analysis.unique)
            report_repair(&analysis);
    } else {
        report_flag(report, "unique", false);
        report_headline(report, ": unsolvable");
        index_array conflict =
            query_reasons(&analysis.queries, NO_ID, NO_ID, UNLIMITED_WORK, UNLIMITED_WORK);
        report_print(report, conflict.count == 1
                                 ? "This clue cannot match:\n"
                                 : "These clues conflict, and no fewer of them do:\n");
        report_clues(report, network, "conflict", conflict);
    }
    report->status = STATUS_SOLVED;
}

const char *crossword_grade(const struct request *request)
{
    struct scope *scope = request->scope;
    struct network *network = network_new(scope, sized_layout(request), NULL, MERGE_TO_FIND);
    struct solver *solver = solver_open(scope, network, FIND_ALL);
    if (solver_next(solver, UNLIMITED_WORK) != ANSWER_YES || uses_merged_symbol(solver))
        return NULL;
    const uint32_t *solution =
        scope_copy(scope, solver->solution, network->layout->cell_count, sizeof *solution);
    bool is_unique = solver_next(solver, UNLIMITED_WORK) == ANSWER_NO;
    solver_close(solver);
    return is_unique ? DIFFICULTY_NAMES[grade_level(grade_of(scope, network, solution, BY_SEARCH))]
                     : NULL;
}
