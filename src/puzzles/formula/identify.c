/* A formula's canonical form. It has the clauses that DIMACS would hold, so a typed formula has the
 * id of its translation. They are a set, and so are the literals of each. */
#include "base/containers/sorted_set.h"
#include "framework/identity.h"
#include "logic/formula/clauses.h"
#include "puzzles/formula/type.h"

static void add_clauses(struct identity *identity, const struct cnf *cnf)
{
    struct buffer member = {.scope = identity->scope};
    index_array slots = {0};
    FOR_EACH_CLAUSE (clause, cnf) {
        slots.count = 0;
        for (const int *literal = clause; *literal; literal++)
            ARRAY_PUSH(identity->scope, slots, (uint32_t)literal_slot(*literal));
        sorted_make(&slots);
        for (size_t i = 0; i < slots.count; i++) {
            int64_t variable = slots.items[i] / 2;
            buffer_add_string(&member, i ? "," : "");
            buffer_add_number(&member, slots.items[i] % 2 ? -variable : variable);
        }
        identity_add_member(identity, &member);
    }
    identity_end_set(identity);
}

void identify_cnf(struct identity *identity, const void *puzzle)
{
    const struct formula *formula = ((const struct choices *)puzzle)->formula;
    identity_number(identity, formula->cnf.variable_count);
    identity_number(identity, formula->is_projected ? (int64_t)formula->projection.count : -1);
    for (size_t i = 0; i < formula->projection.count; i++)
        identity_number(identity, formula->projection.items[i]);
    add_clauses(identity, &formula->cnf);
}

void identify_qbf(struct identity *identity, const void *puzzle)
{
    const struct formula *formula = ((const struct choices *)puzzle)->formula;
    int variables = formula->cnf.variable_count;
    identity_number(identity, variables);
    identity_number(identity, (int64_t)formula->prefix.count + variables - formula->shown);
    for (size_t i = 0; i < formula->prefix.count; i++)
        identity_number(identity, formula->prefix.items[i]);
    for (int auxiliary = formula->shown + 1; auxiliary <= variables; auxiliary++)
        identity_number(identity, auxiliary);
    add_clauses(identity, &formula->cnf);
}
