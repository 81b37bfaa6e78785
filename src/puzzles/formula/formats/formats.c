#include "puzzles/formula/formats/formats.h"

bool formula_bind(struct formula *formula, struct interner *bound, int variable, bool universal)
{
    if (interner_add(bound, &variable, sizeof variable) < formula->prefix.count)
        return false;
    ARRAY_PUSH(formula->cnf.scope, formula->prefix, universal ? -variable : variable);
    return true;
}

struct choices *formula_finish(struct reading *reading, struct formula *formula)
{
    if (reading->is_game)
        formula_bind_free(formula);
    else if (formula->prefix.count)
        PUZZLE_FAIL(reading, "this is read as cnf, because of its name or its type, but it has "
                             "quantifiers; its type is qbf (--type qbf)");
    return formula_puzzle(reading->scope, formula);
}

literal_array written_prefix(struct scope *scope, const struct formula *formula)
{
    literal_array prefix = {0};
    for (size_t i = formula->free_count; i < formula->prefix.count; i++)
        ARRAY_PUSH(scope, prefix, formula->prefix.items[i]);
    for (int variable = formula->shown + 1; variable <= formula->cnf.variable_count; variable++)
        ARRAY_PUSH(scope, prefix, variable);
    return prefix;
}
