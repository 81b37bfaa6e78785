/* Random formulas with three literals a clause. */
#include "framework/generation.h"
#include "puzzles/formula/type.h"

enum { CLAUSE_WIDTH = 3 };

static const uint32_t CNF_VARIABLES[DIFFICULTY_COUNT] = {5, 20, 100};
static const uint32_t QBF_VARIABLES[DIFFICULTY_COUNT] = {3, 7, 15};

/* With `planted`, a value for each variable from 0, every clause is true under those values. */
static void add_clauses(struct generation *generation, uint32_t variables, uint32_t count,
                        const bool *planted)
{
    struct scope *scope = generation->scope;
    uint32_t width = MIN(variables, CLAUSE_WIDTH), *order = numbers_below(scope, variables);
    const uint32_t *usual = is_game(generation->type) ? QBF_VARIABLES : CNF_VARIABLES;
    grade_by(generation, variables, usual[MEDIUM], usual[HARD]);
    json_put(scope, generation->puzzle, "variables", json_integer(variables));
    json_t *clauses = json_put(scope, generation->puzzle, "clauses", json_array());
    while (json_array_size(clauses) < count) {
        scope_poll(scope);
        draw_some(generation, order, variables, width);
        bool signs[CLAUSE_WIDTH], is_kept = !planted;
        for (uint32_t i = 0; i < width; i++) {
            signs[i] = draw_chance(generation, 50);
            is_kept = is_kept || signs[i] == planted[order[i]];
        }
        if (!is_kept)
            continue;
        json_t *clause = json_push(scope, clauses, json_array());
        for (uint32_t i = 0; i < width; i++)
            json_push(scope, clause,
                      json_integer(((json_int_t)order[i] + 1) * (signs[i] ? 1 : -1)));
    }
}

static uint32_t variable_count(const struct generation *generation)
{
    return given_or(FORMULA_OPTION(generation->options, variables),
                    CNF_VARIABLES[generation->difficulty]);
}

/* About 4.3 clauses a variable is where half of the formulas are satisfiable. */
static uint32_t cnf_clauses(const struct generation *generation, uint32_t generosity)
{
    uint32_t tenths = 43 + 4 * (MOST_GENEROSITY / 2 - MIN(generosity, MOST_GENEROSITY / 2));
    return given_or(FORMULA_OPTION(generation->options, clauses),
                    variable_count(generation) * tenths / 10);
}

static void sample_cnf(struct generation *generation, uint32_t generosity)
{
    add_clauses(generation, variable_count(generation), cnf_clauses(generation, generosity), NULL);
}

void generate_cnf(struct generation *generation)
{
    if (generation->wanted != WANT_YES) {
        generate_by_sampling(generation, sample_cnf);
        return;
    }
    struct scope *scope = generation->scope;
    uint32_t variables = variable_count(generation);
    bool *planted = NEW(scope, bool, variables);
    json_t *solution = json_put(scope, generation->answer, "solution", json_array());
    for (uint32_t i = 0; i < variables; i++) {
        planted[i] = draw_chance(generation, 50);
        json_push(scope, solution, json_integer(((json_int_t)i + 1) * (planted[i] ? 1 : -1)));
    }
    add_clauses(generation, variables, cnf_clauses(generation, MOST_GENEROSITY), planted);
}

static void sample_qbf(struct generation *generation, uint32_t generosity)
{
    struct scope *scope = generation->scope;
    const struct options *options = generation->options;
    uint32_t variables =
        given_or(FORMULA_OPTION(options, variables), QBF_VARIABLES[generation->difficulty]);
    json_t *prefix = json_put(scope, generation->puzzle, "prefix", json_array());
    for (uint32_t i = 1; i <= variables; i++)
        json_push(scope, prefix, json_pack("[s,i]", i % 2 ? "e" : "a", (int)i));
    uint32_t usual = 1 + variables * (MOST_GENEROSITY - generosity) / (MOST_GENEROSITY / 2);
    add_clauses(generation, variables, given_or(FORMULA_OPTION(options, clauses), usual), NULL);
}

void generate_qbf(struct generation *generation)
{
    generate_by_sampling(generation, sample_qbf);
}
