/* Searches with the SAT solver CaDiCaL. The symmetric relaxation is tried first. If that settles
 * nothing, the network is encoded (encode.c), with clauses that put each group of interchangeable
 * lines in ascending order. After each solution, a clause is added that forbids its cells' symbols.
 *
 * Sorting interchangeable lines turns any solution into one that obeys the order, and each orbit
 * has exactly one such member. So the search finds one solution of each orbit, and when the formula
 * becomes unsatisfiable, that proves that no orbit is left. Without the order, the solver would
 * have to refute every arrangement of the lines separately.
 *
 * The order is lexicographic symmetry breaking (Crawford, Ginsberg, Luks and Roy,
 * "Symmetry-Breaking Predicates for Search Problems", 1996), and solutions are listed with blocking
 * clauses. */
#include "puzzles/crossword/solver/sat_search.h"

#include <assert.h>

#include "puzzles/crossword/solver/symmetry.h"

struct orbit_search *orbit_search_new(struct scope *scope, struct network *network,
                                      bool one_will_do)
{
    struct orbit_search *search = NEW(scope, struct orbit_search, 1);
    search->symmetry = symmetry_find(scope, network);
    search->sorted = NEW(scope, uint32_t, network->layout->cell_count);
    search->shortcut =
        pooled_search(scope, network, &search->symmetry, one_will_do ? search->sorted : NULL);
    if (search->shortcut != ANSWER_UNDECIDED)
        return search;
    search->sat = sat_new(scope);
    /* Most variables say that a path goes through some place, and most of those are false. */
    sat_set(search->sat, "phase", 0);
    search->encoding = encode_network(scope, network, sat_cnf(search->sat));

    const struct line *lines = network->layout->lines;
    const uint32_t *members = search->symmetry.lines.items, *starts = search->symmetry.starts.items;
    for (size_t group = 1; group < search->symmetry.starts.count; group++)
        for (uint32_t i = starts[group - 1] + 1; i < starts[group]; i++)
            encode_order(search->encoding, &lines[members[i - 1]], &lines[members[i]]);
    return search;
}

enum answer orbit_search_next(struct orbit_search *search, int64_t work)
{
    if (search->shortcut != ANSWER_UNDECIDED)
        return search->shortcut;
    enum answer answer = sat_solve(search->sat, NULL, 0, work);
    if (answer != ANSWER_YES)
        return answer;
    struct encoding *encoding = search->encoding;
    const struct network *network = encoding->network;
    literal_array blocking = {0};
    for (uint32_t cell = 0; cell < network->layout->cell_count; cell++) {
        if (encoding->leader[cell] != cell) {
            assert(encoding->leader[cell] < cell);
            search->sorted[cell] = search->sorted[encoding->leader[cell]];
            continue;
        }
        BITS_FOR_EACH (symbol, encoded_domain(encoding, cell), network->words) {
            int literal = cell_literal(encoding, cell, symbol);
            if (sat_is_true(search->sat, literal)) {
                search->sorted[cell] = symbol;
                ARRAY_PUSH(encoding->scope, blocking, -literal);
                break;
            }
        }
        assert(sat_is_true(search->sat, cell_literal(encoding, cell, search->sorted[cell])));
    }
    cnf_add_clause(encoding->cnf, blocking.items, blocking.count);
    scope_free(encoding->scope, blocking.items);
    orbit_begin(&search->symmetry, search->sorted);
    return ANSWER_YES;
}
