/* A regex crossword's rules: each cell holds exactly one character of the alphabet, and each line
 * matches each of its clues.
 *
 * A clue is unrolled for the length of its line (regex/fixed_length/unroll.c), and the resulting
 * circuit becomes gates (line_gates.c). No clue's encoding looks at any other. The cells decide all
 * other variables, so there is one model for each solution. */
#include "reduce/exports/line_gates.h"
#include "reduce/exports/plain/encoders.h"
#include "regex/fixed_length/unroll.h"

void encode_plain_crossword(struct link *link, const struct layout *layout, struct cnf *cnf)
{
    const struct crossword *puzzle = layout->puzzle;
    struct scope *scope = scope_open(link->scope);
    struct symbols alphabet = crossword_symbols(scope, puzzle, NULL, 0, MERGE_NOTHING);
    int *holds = scope_alloc(scope, layout->cell_count, alphabet.count * sizeof *holds);
    for (uint32_t cell = 0, at = 0; cell < layout->cell_count; cell++) {
        for (uint32_t symbol = 0; symbol < alphabet.count; symbol++, at++) {
            int32_t character = (int32_t)symbol_member(&alphabet, symbol, 0);
            holds[at] = cnf_variable(cnf);
            add_fact(link, (struct fact){holds[at], {(int32_t)cell, character}});
        }
    }
    for (size_t cell = 0; cell < layout->cell_count; cell++) {
        cnf_add_clause(cnf, holds + cell * alphabet.count, alphabet.count);
        cnf_at_most_one(cnf, holds + cell * alphabet.count, alphabet.count);
    }
    struct line_gates gates = {scope, cnf, circuits_new(scope, &alphabet), holds};
    struct unroller *unroller = unroller_new(scope, gates.circuits);
    for (const struct line *line = layout->lines; line < layout->lines + layout->line_count;
         line++) {
        for (uint32_t i = 0; i < line->clues.count; i++) {
            const struct regex *clue = puzzle->clues.items[clue_id(puzzle, line->clues, i)].regex;
            CNF_CLAUSE(cnf, line_matches(&gates, line, unroll(unroller, clue, line->length)));
            link_check_size(link, (double)cnf->literals.count, MAX_REDUCED_SIZE, "literals");
        }
    }
    scope_close(scope);
}
