/* A crossword gives its number of solutions by each method, whichever the command would choose. */
#include "driver.h"
#include "puzzles/crossword/formats/formats.h"
#include "puzzles/crossword/solver/component_count.h"
#include "puzzles/crossword/solver/solver.h"
#include "puzzles/crossword/solver/symmetry.h"
#include "puzzles/crossword/verify.h"

static struct network *make_network(struct scope *scope, const struct layout *layout,
                                    enum merging merging, bool keep_guards)
{
    struct network *network = network_new(scope, layout, NULL, merging);
    for (uint32_t i = 0; keep_guards && i < network->constraint_count; i++) {
        struct form *form = network->constraints[i].form;
        form->graph = graph_new(scope, network->circuits, form->circuit, form->graph->length);
        form->diagram = NO_ID;
    }
    return network;
}

/* Each solution must be new and valid. Backtracking hands over after `early` of them. */
static json_t *count_by_listing(struct scope *scope, struct network *network, uint32_t early)
{
    const struct layout *layout = network->layout;
    struct solver *solver = solver_open(scope, network, FIND_ALL);
    struct interner seen = {.scope = scope};
    uint32_t *cells = NEW(scope, uint32_t, layout->cell_count), count = 0;
    for (;; count++) {
        solver->patience = count < early ? UNLIMITED_WORK : -1;
        if (solver_next(solver, UNLIMITED_WORK) != ANSWER_YES)
            return json_integer(count);
        for (uint32_t cell = 0; cell < layout->cell_count; cell++)
            cells[cell] = symbol_member(&network->symbols, solver->solution[cell], 0);
        if (interner_add(&seen, cells, layout->cell_count * sizeof *cells) != count ||
            grid_clue_fault(scope, layout, cells))
            scope_fault(scope, "a solution is repeated or wrong");
    }
}

static json_t *count_by_orbits(struct scope *scope, struct network *network, json_t *answer)
{
    bignum total = {0}, size = {0};
    if (network_propagate(network)) {
        struct orbit_search *search = orbit_search_new(scope, network, false);
        json_put(scope, answer, "interchangeable",
                 json_integer((json_int_t)search->symmetry.lines.count));
        while (orbit_search_next(search, UNLIMITED_WORK) == ANSWER_YES) {
            bignum_set(scope, &size, 1);
            orbit_scale(scope, &search->symmetry, &size);
            bignum_add(scope, &total, &size);
        }
    }
    return json_integer((json_int_t)bignum_clamp(&total));
}

/* "no", "yes" with a grid that is checked, or "undecided". */
static const char *ask_pool(struct scope *scope, struct network *network)
{
    if (!network_propagate(network))
        return "undecided";
    const struct layout *layout = network->layout;
    struct symmetry symmetry = symmetry_find(scope, network);
    uint32_t *cells = NEW(scope, uint32_t, layout->cell_count);
    enum answer answer = pooled_search(scope, network, &symmetry, cells);
    if (answer != ANSWER_YES)
        return answer == ANSWER_NO ? "no" : "undecided";
    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        cells[cell] = symbol_member(&network->symbols, cells[cell], 0);
    if (grid_clue_fault(scope, layout, cells))
        scope_fault(scope, "the pool's solution is wrong");
    return "yes";
}

/* In many short turns, so that giving up and going on is tested too. */
static json_t *count_by_components(struct scope *scope, struct network *network)
{
    bignum count = {0};
    if (network_propagate(network)) {
        struct component_counter *counter = component_counter_new(scope, network, UINT64_MAX);
        for (int64_t work = 1000; !component_count(counter, work, scope, &count);)
            work *= 2;
    }
    return json_integer((json_int_t)bignum_clamp(&count));
}

static void answer_line(struct reading *reading, json_t *answer)
{
    struct scope *scope = reading->scope;
    const struct crossword *puzzle = CROSSWORD_JSON.read(reading);
    const struct layout *layout = layout_new(scope, puzzle, puzzle->height, puzzle->width);
    json_put(scope, answer, "pooled",
             json_string(ask_pool(scope, make_network(scope, layout, MERGE_TO_FIND, false))));
    json_t *counts = json_put(scope, answer, "counts", json_array());
    for (int guards = 0; guards < 2; guards++) {
        static const uint32_t handovers[] = {0, 2, UINT32_MAX};
        for (size_t i = 0; i < COUNT_OF(handovers); i++)
            json_push(scope, counts,
                      count_by_listing(scope, make_network(scope, layout, MERGE_NOTHING, guards),
                                       handovers[i]));
        json_push(
            scope, counts,
            count_by_orbits(scope, make_network(scope, layout, MERGE_NOTHING, guards), answer));
        json_push(scope, counts,
                  count_by_components(scope, make_network(scope, layout, MERGE_TO_COUNT, guards)));
    }
}
