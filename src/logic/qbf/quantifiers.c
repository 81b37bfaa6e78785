/* Prepares a formula for the QBF solver. It groups the variables into levels.
 *
 * It also applies universal reduction (Kleine Büning, Karpinski and Flögel, 1995): a universal
 * literal that comes after all the existential ones of its clause is dropped. If the clause is
 * still open by then, the universal player can simply make that literal false, so the winner does
 * not change. */
#include "logic/qbf/quantifiers.h"

#include <assert.h>

static void make_levels(struct quantifiers *quantifiers, const struct formula *formula)
{
    struct scope *scope = quantifiers->scope;
    assert(formula->prefix.count == (size_t)formula->cnf.variable_count);
    quantifiers->level_of = NEW(scope, uint32_t, formula->prefix.count + 1);
    for (size_t i = 0; i < formula->prefix.count; i++) {
        int variable = literal_variable(formula->prefix.items[i]);
        bool universal = formula->prefix.items[i] < 0;
        if (i == 0 || ARRAY_LAST(quantifiers->levels).universal != universal)
            ARRAY_PUSH(scope, quantifiers->levels, (struct quantifier_level){universal});
        quantifiers->level_of[variable] = (uint32_t)quantifiers->levels.count - 1;
        ARRAY_PUSH(scope, ARRAY_LAST(quantifiers->levels).variables, variable);
    }
}

struct quantifiers quantifiers_make(struct scope *scope, const struct formula *formula)
{
    struct quantifiers made = {scope, .whole = formula->cnf,
                               .reduced = {scope, formula->cnf.variable_count}};
    make_levels(&made, formula);
    made.first_level = NEW(scope, uint32_t, made.whole.clause_count);
    made.end_level = NEW(scope, uint32_t, made.whole.clause_count);
    made.words = bits_words(made.whole.clause_count + 1);
    literal_array kept = {0};
    uint32_t number = 0;
    FOR_EACH_CLAUSE (clause, &made.whole) {
        uint32_t first = NO_ID, end = 0;
        for (const int *literal = clause; *literal; literal++) {
            first = MIN(first, level_of_literal(&made, *literal));
            if (!is_universal(&made, *literal))
                end = MAX(end, level_of_literal(&made, *literal) + 1);
        }
        kept.count = 0;
        for (const int *literal = clause; *literal; literal++)
            if (level_of_literal(&made, *literal) < end)
                ARRAY_PUSH(scope, kept, *literal);
        cnf_add_clause(&made.reduced, kept.items, kept.count);
        if (end > 0)
            ARRAY_PUSH(scope, made.levels.items[end - 1].ending, number);
        made.first_level[number] = first;
        made.end_level[number++] = end;
    }
    made.index = clause_index_make(scope, &made.reduced);
    return made;
}
