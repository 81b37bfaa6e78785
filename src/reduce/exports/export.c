#include "reduce/exports/export.h"

#include <assert.h>

#include "logic/count/models.h"

void add_fact(struct link *link, struct fact fact)
{
    assert(fact.literal != 0);
    if (fact.literal == LITERAL_FALSE)
        return;
    fact.literal = fact.literal == LITERAL_TRUE ? 0 : fact.literal;
    ARRAY_PUSH(link->scope, link->facts, fact);
}

void check_fact(const struct link *link, int32_t number, uint64_t bound)
{
    if ((uint64_t)number >= bound)
        LINK_FAIL(link, "the puzzle's origin is damaged: a fact has a number out of range");
}

const int8_t *model_with_facts(const struct link *link, const bool *truths)
{
    const struct formula *formula = exported_formula(link);
    int8_t *values = values_new(link->scope, link->target.puzzle);
    struct scope *scope = scope_open(link->scope);
    struct sat *sat = sat_of(scope, &formula->cnf);
    for (size_t i = 0; i < link->facts.count; i++)
        if (link->facts.items[i].literal)
            CNF_CLAUSE(sat_cnf(sat), link->facts.items[i].literal * (truths[i] ? 1 : -1));
    if (sat_solve(sat, NULL, 0, UNLIMITED_WORK) != ANSWER_YES)
        scope_fault(scope, "a valid solution has no model in its export");
    for (int variable = 1; variable <= formula->shown; variable++)
        values[variable] = sat_is_true(sat, variable) ? IS_TRUE : IS_FALSE;
    scope_close(scope);
    return values;
}

/* Copies the clauses without repeated literals, and without those that have both signs of a
 * variable. An empty one gets the literal `never`. Notes which variables are left. */
static struct cnf tidied(struct scope *scope, const struct cnf *cnf, int never, bool *occurs)
{
    struct cnf tidy = {cnf->scope, .variable_count = cnf->variable_count};
    int8_t *signs = NEW(scope, int8_t, (size_t)cnf->variable_count + 1);
    literal_array kept = {0};
    FOR_EACH_CLAUSE (clause, cnf) {
        bool is_trivial = false;
        kept.count = 0;
        for (const int *literal = clause; *literal; literal++) {
            is_trivial |= literal_truth(signs, *literal) == IS_FALSE;
            if (literal_truth(signs, *literal) == IS_UNSET)
                ARRAY_PUSH(scope, kept, *literal);
            assign_literal(signs, *literal);
        }
        for (size_t i = 0; i < kept.count; i++) {
            signs[literal_variable(kept.items[i])] = IS_UNSET;
            occurs[literal_variable(kept.items[i])] |= !is_trivial;
        }
        if (!is_trivial)
            cnf_add_clause(&tidy, kept.count ? kept.items : &never, MAX(kept.count, 1));
    }
    return tidy;
}

/* The standards allow no empty clause and no empty formula. QDIMACS also wants the innermost
 * variable to be existential, and each variable to occur. One last variable, which is always true,
 * serves for all that. */
void finish_plain_export(const struct link *link, struct formula *formula)
{
    struct scope *scope = scope_open(link->scope);
    struct cnf *cnf = &formula->cnf;
    int always = cnf_variable(cnf);
    bool *occurs = NEW(scope, bool, (size_t)always + 1);
    struct cnf tidy = tidied(scope, cnf, -always, occurs);
    scope_free(cnf->scope, cnf->literals.items);
    *cnf = tidy;
    for (int variable = 1; variable < always; variable++)
        if (!occurs[variable])
            CNF_CLAUSE(cnf, variable, always);
    CNF_CLAUSE(cnf, always);
    if (is_game(link->reduction->to))
        ARRAY_PUSH(link->scope, formula->prefix, always);
    formula->is_projected = true;
    FOR_EACH_FACT (fact, link)
        if (fact->literal)
            ARRAY_PUSH(link->scope, formula->projection, (uint32_t)fact->literal);
    scope_close(scope);
}

void write_export_notes(struct buffer *out, const struct link *link, const char *prefix)
{
    if (!is_plain(link)) {
        buffer_print(
            out,
            "%s This formula is simplified: Gadgetry has solved part of the puzzle, or all.\n"
            "%s For a second opinion or a benchmark, use reduce --plain.\n",
            prefix, prefix);
        return;
    }
    buffer_print(out, "%s The plain encoding of a puzzle of type %s, with nothing deduced.\n",
                 prefix, link->reduction->from->description.name);
    FOR_EACH_FACT (fact, link) {
        buffer_print(out, fact->literal ? "%s %d: " : "%s ", prefix, fact->literal);
        link->reduction->write_fact(link, fact, out);
        buffer_add_string(out, "\n");
        scope_tick(out->scope, 100);
    }
}
