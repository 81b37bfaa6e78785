#include "reduce/constructions/source_formula.h"

#include <assert.h>
#include <stdlib.h>

int8_t *played_values(struct scope *scope, const struct formula *formula, text_array moves)
{
    int8_t *values = NEW(scope, int8_t, (size_t)formula->cnf.variable_count + 1);
    for (size_t i = 0; i < moves.count; i++)
        assign_literal(values, (int)strtol(moves.items[i].start, NULL, 10));
    return values;
}

bool clause_has(const int *clause, int literal)
{
    while (*clause && *clause != literal)
        clause++;
    return *clause != 0;
}

const int *distinct_literals(struct scope *scope, const int *clause)
{
    int *kept = NEW(scope, int, (size_t)(clause_end(clause) - clause) + 1), count = 0;
    for (; *clause; clause++) {
        scope_tick(scope, (size_t)count);
        if (!clause_has(kept, *clause))
            kept[count++] = *clause;
    }
    return kept;
}

const char *variable_words(struct scope *scope, const struct formula *formula, int variable)
{
    struct buffer out = {.scope = scope};
    buffer_add_string(&out, interner_count(&formula->names) ? "" : "variable ");
    write_variable(&out, formula, variable);
    return buffer_string(&out);
}

const char *clause_words(struct scope *scope, const struct formula *formula, size_t number,
                         const int *clause)
{
    struct buffer out = {.scope = scope};
    buffer_print(&out, "clause %zu, ", number + 1);
    write_clause(&out, formula, clause);
    return buffer_string(&out);
}

void explain_clauses(const struct link *link, struct explanation *explanation)
{
    const struct formula *formula = formula_of(link);
    if (!formula->expression || formula->expression->is_clauses)
        return;
    explain(explanation, "The formula is first written as %zu clause%s.%s",
            formula->cnf.clause_count, plural(formula->cnf.clause_count),
            formula->cnf.variable_count > formula->shown
                ? " Each variable gate#N stands for a part of it, and the clauses force its value."
                : "");
}

literal_array slots_make(struct scope *scope, const struct formula *formula, size_t reserved)
{
    literal_array slots = {0};
    while (slots.count < reserved)
        ARRAY_PUSH(scope, slots, 0);
    size_t count = formula->prefix.count + (size_t)(formula->cnf.variable_count - formula->shown);
    for (size_t i = 0; i < count; i++) {
        int bound = i < formula->prefix.count
                        ? formula->prefix.items[i]
                        : formula->shown + 1 + (int)(i - formula->prefix.count);
        if ((slots.count % 2 == 1) != (bound < 0))
            ARRAY_PUSH(scope, slots, 0);
        assert(bound != 0 && literal_variable(bound) <= formula->cnf.variable_count);
        ARRAY_PUSH(scope, slots, literal_variable(bound));
    }
    return slots;
}

text_array slot_moves_back(const struct link *link, struct scope *scope, text_array moves)
{
    const struct slot_plan *plan = link->plan;
    text_array meant = {0};
    for (size_t i = 0; i < MIN(moves.count, plan->slots.count); i++) {
        int literal = plan->means_true(moves, i) ? plan->slots.items[i] : -plan->slots.items[i];
        if (literal && literal_variable(literal) <= formula_of(link)->shown)
            ARRAY_PUSH(scope, meant, text_of(scope_print(scope, "%d", literal)));
    }
    scope_tick(scope, 50 * meant.count);
    return meant;
}

/* An auxiliary variable is no move in the formula's game. The others determine its value. */
bool slot_value(const struct link *link, struct scope *scope, text_array moves,
                struct adviser *adviser, bool *value)
{
    const struct formula *formula = formula_of(link);
    const struct slot_plan *plan = link->plan;
    assert(moves.count < plan->slots.count);
    int variable = plan->slots.items[moves.count];
    *value = false;
    if (variable > formula->shown) {
        int8_t *known = NEW(scope, int8_t, (size_t)formula->cnf.variable_count + 1);
        for (size_t i = 0; i < moves.count; i++)
            if (plan->slots.items[i] <= formula->shown)
                known[plan->slots.items[i]] = plan->means_true(moves, i) ? IS_TRUE : IS_FALSE;
        formula_extend(formula, known);
        *value = known[variable] == IS_TRUE;
    } else if (variable) {
        struct buffer move = {.scope = scope};
        if (!adviser->advise(adviser, scope, slot_moves_back(link, scope, moves), &move))
            return false;
        *value = *buffer_string(&move) != '-';
    }
    return true;
}
