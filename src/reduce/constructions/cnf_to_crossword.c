/* Fenner and Padé's crossword for d clauses over k variables: d + 1 rows of d + k cells.
 *
 * A column is 10*10*, or else 0 and then one symbol all the way down. A row is the spine 1^d 0^k,
 * or marks one clause among its first d cells and then spells an assignment that satisfies it.
 * With d >= 3 only the spine can be on top. Under it, each of the first d columns needs exactly one
 * more 1, so every clause has a row; and the other columns are constant, so all those rows spell
 * the same assignment. Only the order of the rows is free, so each model gives d! solutions.
 * docs/proofs/regex-crossword.md has the full proof.
 *
 * For --one-regex both clues are written without stars, so each matches words of one length only.
 * Their union then serves all the lines, provided that the grid is not square. It is square only
 * with one variable, and then gets one more column, which is all zeros. */
#include <assert.h>

#include "puzzles/crossword/model.h"
#include "puzzles/crossword/type.h"
#include "reduce/constructions/clue_text.h"
#include "reduce/constructions/source_formula.h"

enum { FEWEST_CLAUSES = 3 };

struct crossword_plan {
    size_t variables, zeros; /* the columns after those of the clauses */
    ARRAY(const int *) clauses;
};

static void add_alternative(struct buffer *clue, const struct crossword_plan *plan, size_t index)
{
    const int *literals = plan->clauses.items[index];
    if (!*literals)
        return;
    buffer_repeat(clue, '0', index);
    buffer_add_string(clue, "1");
    buffer_repeat(clue, '0', plan->clauses.count - 1 - index);
    for (const int *literal = literals; *literal; literal++) {
        size_t variable = (size_t)literal_variable(*literal);
        assert(variable >= 1 && variable <= plan->variables);
        buffer_add_string(clue, literal == literals ? "(" : "|");
        add_any_bits(clue, variable - 1);
        buffer_add_string(clue, *literal > 0 ? "1" : "0");
        add_any_bits(clue, plan->variables - variable);
    }
    buffer_add_string(clue, ")");
    buffer_repeat(clue, '0', plan->zeros);
    buffer_add_string(clue, "|");
}

static size_t width_of(const struct crossword_plan *plan)
{
    return plan->clauses.count + plan->variables + plan->zeros;
}

/* The words of the column clue that have d + 1 symbols, each after a bar. */
static void add_column_words(struct buffer *clue, size_t d)
{
    for (size_t row = 0; row < d; row++) {
        buffer_add_string(clue, "|1");
        buffer_repeat(clue, '0', row);
        buffer_add_string(clue, "1");
        buffer_repeat(clue, '0', d - 1 - row);
    }
    for (const char *value = "01"; *value; value++) {
        buffer_add_string(clue, "|0");
        buffer_repeat(clue, *value, d);
    }
}

static json_t *construct(struct link *link)
{
    static const int always[] = {1, -1, 0};
    struct scope *scope = link->scope;
    const struct cnf *cnf = &formula_of(link)->cnf;
    double d = (double)MAX(cnf->clause_count, FEWEST_CLAUSES), k = MAX(cnf->variable_count, 1);
    bool is_one_regex = link->reduction == &CNF_TO_ONE_REGEX;
    check_crossword_size(link, d + 1, d + k,
                         (1 + is_one_regex) * d * d +
                             (double)cnf->literals.count * k * ANY_BIT_SIZE);
    struct crossword_plan *plan = link->plan = NEW(scope, struct crossword_plan, 1);
    plan->variables = (size_t)MAX(cnf->variable_count, cnf->clause_count == 0);
    plan->zeros = is_one_regex && plan->variables == 1;
    FOR_EACH_CLAUSE (clause, cnf)
        ARRAY_PUSH(scope, plan->clauses, distinct_literals(scope, clause));
    while (plan->clauses.count < FEWEST_CLAUSES)
        ARRAY_PUSH(scope, plan->clauses, plan->clauses.count ? ARRAY_LAST(plan->clauses) : always);

    struct buffer clue = {.scope = scope};
    for (size_t i = 0; i < plan->clauses.count; i++)
        add_alternative(&clue, plan, i);
    buffer_repeat(&clue, '1', plan->clauses.count);
    if (is_one_regex) {
        buffer_repeat(&clue, '0', plan->variables + plan->zeros);
        add_column_words(&clue, plan->clauses.count);
    } else {
        buffer_add_string(&clue, "0*");
    }
    json_t *rows = json_owned(scope, take_clue(&clue));
    return json_owned(scope,
                      json_pack("{s:i,s:i,s:O,s:s,s:s}", "height", (int)plan->clauses.count + 1,
                                "width", (int)width_of(plan), "rows", rows, "columns",
                                is_one_regex ? json_string_value(rows) : "10*10*|0(0*|1*)",
                                "alphabet", "01"));
}

static const void *embed(const struct link *link, const void *solution)
{
    const struct crossword_plan *plan = link->plan;
    const int8_t *values = solution;
    size_t d = plan->clauses.count, known = (size_t)formula_of(link)->cnf.variable_count;
    uint32_t *cells = NEW(link->scope, uint32_t, (d + 1) * width_of(plan)), *cell = cells;
    for (size_t row = 0; row <= d; row++) {
        for (size_t column = 0; column < d; column++)
            *cell++ = row == 0 || column + 1 == row ? '1' : '0';
        for (size_t variable = 1; variable <= plan->variables + plan->zeros; variable++)
            *cell++ = row > 0 && variable <= known && values[variable] == IS_TRUE ? '1' : '0';
    }
    return cells;
}

/* Every row under the spine spells the assignment. All are read, since in play some may be
 * empty. */
static const void *lift(const struct link *link, const void *solution)
{
    const struct crossword_plan *plan = link->plan;
    size_t d = plan->clauses.count;
    int8_t *values = source_values(link);
    for (size_t row = d; row > 0; row--) {
        const uint32_t *cells = (const uint32_t *)solution + row * width_of(plan) + d - 1;
        for (int variable = 1; variable <= formula_of(link)->cnf.variable_count; variable++)
            if (cells[variable] != EMPTY_CELL)
                values[variable] = cells[variable] == '1' ? IS_TRUE : IS_FALSE;
    }
    return values;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct crossword_plan *plan = link->plan;
    const struct formula *formula = formula_of(link);
    struct scope *scope = explanation->scope;
    int64_t d = (int64_t)plan->clauses.count, k = (int64_t)plan->variables;
    explain_clauses(link, explanation);
    if (formula->cnf.clause_count < FEWEST_CLAUSES)
        explain(explanation, "The construction needs three clauses, so %s.",
                formula->cnf.clause_count ? "the last one is repeated"
                                          : "it uses one that is always true");
    explain(explanation,
            "The row clue allows two kinds of row. The spine is %lld ones and then zeros. "
            "Any other row has a single 1 among its first %lld cells, which names a clause, "
            "and then %lld cell%s that must satisfy that clause.",
            (long long)d, (long long)d, (long long)k, plural((uint64_t)k));
    explain(explanation,
            "The column clue does the rest. Only the spine fits on top. "
            "Under each of its ones there must be exactly one more 1, so each clause gets a row. "
            "Under each of its zeros the column is constant, "
            "so those rows all spell the same assignment, which therefore satisfies every clause. "
            "The rows may come in any order, so each model gives %lld! solutions.",
            (long long)d);
    if (link->reduction == &CNF_TO_ONE_REGEX)
        explain(explanation,
                "Both clues are written without stars, and the grid is not square%s. "
                "So no word of the row clue fits a column, and none of the column clue a row, "
                "and the union of the two can be the clue of every line.",
                plan->zeros ? ", thanks to a last column of zeros" : "");
    explain_region(explanation, (struct region){"spine", {0, 0, 1, (int64_t)width_of(plan)}},
                   "the spine");
    explain_region(explanation, (struct region){"calibration", {1, 0, d, d}},
                   "the calibration, which gives each clause one row");
    for (int64_t i = 0; i < d; i++)
        explain_region(explanation,
                       (struct region){"clause",
                                       {1, i, d, 1},
                                       .clause = MIN((size_t)i + 1, formula->cnf.clause_count)},
                       "a 1 marks the row of %s",
                       clause_words(scope, formula, (size_t)i, plan->clauses.items[i]));
    for (int variable = 1; variable <= formula->cnf.variable_count; variable++)
        explain_region(explanation,
                       (struct region){"variable", {1, d + variable - 1, d, 1}, variable},
                       "%s, all 1 if it is true", variable_words(scope, formula, variable));
}

const struct reduction CNF_TO_CROSSWORD = {
    .name = "cnf-to-regex-crossword",
    .from = &CNF_TYPE,
    .to = &CROSSWORD_TYPE,
    .summary = "One row clue and one column clue over 0 and 1 (Fenner and Padé)",
    .construct = construct,
    .embed = embed,
    .lift = lift,
    .explain = explain_link,
};

const struct reduction CNF_TO_ONE_REGEX = {
    .name = "cnf-to-one-regex-crossword",
    .from = &CNF_TYPE,
    .to = &CROSSWORD_TYPE,
    .summary = "The same clue for every row and column",
    .variant = {"--one-regex",
                {offsetof(struct options, one_regex)},
                .implied = offsetof(struct options, two_symbols)},
    .construct = construct,
    .embed = embed,
    .lift = lift,
    .explain = explain_link,
};
