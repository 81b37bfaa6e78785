/* Lists a network's solutions with two searches. Backtracking (backtrack.c) starts at once and is
 * the faster on easy puzzles. If it goes without a solution for about as long as it would take to
 * set up the SAT search (sat_search.c), that search takes over, and starts from the beginning.
 *
 * Each search is complete by itself, so when either runs out there are no more solutions. The SAT
 * search gives one solution of each orbit, and this file lists the other members. It skips those
 * that backtracking has already returned, so none is returned twice. A puzzle is therefore unique
 * when the second call answers no, unless its solution has a symbol that stands for several
 * characters.
 *
 * The rule for handing over is particular to this solver. It counts work, not time, so runs
 * repeat. */
#include "puzzles/crossword/solver/solver.h"

#include <assert.h>
#include <string.h>

enum {
    /* About what encoding the puzzle and loading it into CaDiCaL costs. */
    BASE_PATIENCE = 1000000,
    PATIENCE_PER_ARC = 20,
    GREEDY_PATIENCES = 200,
    TURNS = 16, /* in which that patience is spent */
    /* Once the solutions found take this much memory, backtracking is doing well. It stops
     * recording them, and never hands over. */
    MAX_SEEN_WORDS = 1 << 18,
};

struct solver *solver_open(struct scope *scope, struct network *network, enum solver_goal goal)
{
    scope = scope_open(scope);
    struct solver *solver = NEW(scope, struct solver, 1);
    *solver = (struct solver){
        scope,
        network,
        goal,
        .solution = NEW(scope, uint32_t, network->layout->cell_count),
        .patience = BASE_PATIENCE + PATIENCE_PER_ARC * (int64_t)network->arc_count,
        .first_mark = network_mark(network),
        .seen = {.scope = scope},
    };
    task_uses(scope->task, "propagation");
    solver->exhausted = !network_propagate(network);
    solver->propagated_mark = network_mark(network);
    solver->backtracker = backtracker_make(scope, network, goal == FIND_ONE);
    return solver;
}

void solver_close(struct solver *solver)
{
    network_undo(solver->network, solver->first_mark);
    scope_close(solver->scope);
}

static size_t solution_size(const struct solver *solver)
{
    return solver->network->layout->cell_count * sizeof *solver->solution;
}

/* Backtracking goes on for longer while it has never had to take back a cell. The choosing of cells
 * is then free. If a clue has guards, whose clauses far outnumber its arcs, it gets much more. */
static int64_t patience_left(const struct solver *solver)
{
    const struct network *network = solver->network;
    int64_t left = solver->patience - solver->work_since_solution;
    if (solver->backtracker.has_retreated)
        return left;
    for (uint32_t i = 0; i < network->constraint_count; i++)
        if (network->constraints[i].enabled && !graph_is_exact(network->constraints[i].form->graph))
            return left +
                   GREEDY_PATIENCES * MIN(solver->patience, UNLIMITED_WORK / GREEDY_PATIENCES);
    return left + 2 * (int64_t)(solver->backtracker.decisions.count * network->layout->cell_count *
                                network->words);
}

static enum answer backtrack(struct solver *solver, int64_t work)
{
    struct network *network = solver->network;
    const struct task *task = solver->scope->task;
    bool may_hand_over =
        solver->seen.words.count <= MAX_SEEN_WORDS || interner_count(&solver->seen) < 2;
    enum answer answer = ANSWER_UNDECIDED;
    while (answer == ANSWER_UNDECIDED && work >= 0 &&
           (!may_hand_over || patience_left(solver) >= 0)) {
        int64_t start = task->work;
        answer = backtracker_next(&solver->backtracker, MIN(work, solver->patience / TURNS));
        solver->work_since_solution += task->work - start;
        work -= task->work - start;
    }
    if (answer == ANSWER_YES) {
        for (uint32_t cell = 0; cell < network->layout->cell_count; cell++)
            solver->solution[cell] = bits_next(domain_of(network, cell), network->words, 0);
        if (may_hand_over)
            interner_add(&solver->seen, solver->solution, solution_size(solver));
        solver->work_since_solution = 0;
    } else if (answer == ANSWER_UNDECIDED && may_hand_over && patience_left(solver) < 0) {
        assert(solver->first_mark <= solver->propagated_mark && !solver->orbits);
        network_undo(network, solver->propagated_mark);
        solver->orbits = orbit_search_new(solver->scope, network, solver->goal == FIND_ONE);
    }
    return answer;
}

static enum answer next_by_orbits(struct solver *solver, int64_t work)
{
    task_uses(solver->scope->task, "sat");
    struct orbit_search *orbits = solver->orbits;
    do {
        scope_tick(solver->scope, solver->network->layout->cell_count);
        if (solver->within_orbit && orbit_next(&orbits->symmetry, orbits->sorted, solver->solution))
            continue;
        enum answer answer = orbit_search_next(orbits, work);
        solver->within_orbit = answer == ANSWER_YES;
        if (answer != ANSWER_YES)
            return answer;
        memcpy(solver->solution, orbits->sorted, solution_size(solver));
    } while (interner_find(&solver->seen, solver->solution, solution_size(solver)) != NO_ID);
    return ANSWER_YES;
}

enum answer solver_next(struct solver *solver, int64_t work)
{
    assert(solver->goal == FIND_ALL || (!interner_count(&solver->seen) && !solver->within_orbit));
    if (solver->exhausted)
        return ANSWER_NO;
    enum answer answer = solver->orbits ? ANSWER_UNDECIDED : backtrack(solver, work);
    if (answer == ANSWER_UNDECIDED && solver->orbits)
        answer = next_by_orbits(solver, work);
    solver->exhausted = answer == ANSWER_NO;
    return answer;
}
