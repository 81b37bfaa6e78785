/* Evaluates and prints formulas. formula_holds is the verifier: it reads the formula as the user
 * gave it, and uses neither a solver nor the translation of an expression to clauses. */
#include "logic/formula/formula.h"

#include <assert.h>

enum { MAX_QUOTED_LITERALS = 12 };

struct formula *formula_new(struct scope *scope)
{
    struct formula *formula = NEW(scope, struct formula, 1);
    formula->cnf.scope = formula->names.scope = scope;
    return formula;
}

bool *formula_occurrences(struct scope *scope, const struct formula *formula)
{
    bool *occurs = NEW(scope, bool, (size_t)formula->cnf.variable_count + 1);
    const struct expression *expression = formula->expression;
    for (size_t i = 0; expression && i < expression->gates.count; i++)
        if (expression->gates.items[i].kind == GATE_VARIABLE)
            occurs[expression->gates.items[i].variable] = true;
    for (size_t i = 0; i < formula->cnf.literals.count; i++)
        occurs[literal_variable(formula->cnf.literals.items[i])] = true;
    return occurs;
}

void formula_bind_free(struct formula *formula)
{
    struct scope *scope = formula->cnf.scope;
    bool *is_free = formula_occurrences(scope, formula);
    for (size_t i = 0; i < formula->prefix.count; i++)
        is_free[literal_variable(formula->prefix.items[i])] = false;
    literal_array prefix = {0};
    for (int variable = 1; variable <= formula->shown; variable++)
        if (is_free[variable])
            ARRAY_PUSH(scope, prefix, variable);
    formula->free_count = prefix.count;
    for (size_t i = 0; i < formula->prefix.count; i++)
        ARRAY_PUSH(scope, prefix, formula->prefix.items[i]);
    formula->prefix = prefix;
    scope_free(scope, is_free);
}

static bool clause_holds(const int *clause, const int8_t *values)
{
    while (*clause && literal_truth(values, *clause) != IS_TRUE)
        clause++;
    return *clause != 0;
}

bool formula_holds(struct scope *scope, const struct formula *formula, const int8_t *values,
                   size_t *clause)
{
    const struct expression *expression = formula->expression;
    if (expression && !expression->is_clauses) {
        int8_t *truths = NEW(scope, int8_t, expression->gates.count);
        bool holds = expression_evaluate(expression, values, truths) == IS_TRUE;
        scope_free(scope, truths);
        *clause = SIZE_MAX;
        return holds;
    }
    *clause = 0;
    FOR_EACH_CLAUSE (literals, &formula->cnf) {
        if (!clause_holds(literals, values))
            return false;
        ++*clause;
    }
    return true;
}

static double true_share_of_parts(struct scope *scope, const struct expression *expression,
                                  const int8_t *values)
{
    int8_t *truths = NEW(scope, int8_t, expression->gates.count);
    expression_evaluate(expression, values, truths);
    ARRAY(struct signal) pending = {0};
    ARRAY_PUSH(scope, pending, expression->root);
    double held = 0, parts = 0;
    while (pending.count) {
        struct signal part = pending.items[--pending.count];
        struct gate gate = expression->gates.items[part.gate];
        if (gate.kind != (part.negated ? GATE_OR : GATE_AND)) {
            held += truths[part.gate] == (part.negated ? IS_FALSE : IS_TRUE);
            parts++;
            continue;
        }
        for (uint32_t i = 0; i < gate.input_count; i++)
            ARRAY_PUSH(scope, pending,
                       signal_negated(gate_input(expression, part.gate, i), part.negated));
    }
    return parts > 0 ? held / parts : 1;
}

double formula_true_share(struct scope *scope, const struct formula *formula, const int8_t *values)
{
    if (formula->expression && !formula->expression->is_clauses)
        return true_share_of_parts(scope, formula->expression, values);
    double held = 0;
    FOR_EACH_CLAUSE (clause, &formula->cnf)
        held += clause_holds(clause, values);
    return formula->cnf.clause_count ? held / (double)formula->cnf.clause_count : 1;
}

/* The clauses that define an auxiliary variable come after those of its inputs. */
void formula_extend(const struct formula *formula, int8_t *values)
{
    FOR_EACH_CLAUSE (clause, &formula->cnf) {
        int open = 0, count = 0;
        for (const int *literal = clause; *literal; literal++)
            if (literal_truth(values, *literal) == IS_UNSET)
                open = *literal, count++;
        if (count == 1 && !clause_holds(clause, values))
            assign_literal(values, open);
    }
}

void write_variable(struct buffer *out, const struct formula *formula, int variable)
{
    assert(variable > 0);
    uint32_t index = (uint32_t)variable - 1;
    if (index < interner_count(&formula->names)) {
        const char *name = interner_key(&formula->names, index);
        buffer_add(out, (struct text){name, name + interner_size(&formula->names, index)});
    } else if (variable > formula->shown) {
        buffer_print(out, "gate#%d", variable - formula->shown);
    } else {
        buffer_print(out, "%d", variable);
    }
}

void write_literal(struct buffer *out, const struct formula *formula, int literal)
{
    if (literal < 0)
        buffer_add_string(out, interner_count(&formula->names) ? "!" : "-");
    write_variable(out, formula, literal_variable(literal));
}

void write_clause(struct buffer *out, const struct formula *formula, const int *clause)
{
    buffer_add_string(out, "(");
    for (int i = 0; clause[i] && i <= MAX_QUOTED_LITERALS; i++) {
        buffer_add_string(out, i == 0 ? "" : interner_count(&formula->names) ? " | " : " ");
        if (i == MAX_QUOTED_LITERALS)
            buffer_add_string(out, "...");
        else
            write_literal(out, formula, clause[i]);
    }
    buffer_add_string(out, ")");
}
