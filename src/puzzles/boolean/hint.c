/* Suggests the next choice. It prefers one that a single clause forces, then one that a search
 * shows to be forced, and then any that leads to a solution. `analyze` lists all that are forced.
 *
 * The literals that every model has are called the formula's backbone. A literal is reported as
 * forced only if a clause has nothing else left, or the SAT solver has refuted its negation.
 * "Nothing is forced" is said only once models have been seen with both values of every unset
 * variable. */
#include <assert.h>

#include "logic/count/models.h"
#include "puzzles/boolean/assignment.h"

struct choice_hint {
    struct scope *scope;
    struct report *report;
    const struct choices *choices;
    int8_t *values;
    struct sat *sat;
    literal_array given;
};

/* The first clause with just this many unset variables and no true literal, or SIZE_MAX. */
static size_t find_clause(const struct choice_hint *hint, int wanted, int *open)
{
    const struct formula *formula = hint->choices->formula;
    size_t number = 0;
    if (formula->expression && !formula->expression->is_clauses)
        return SIZE_MAX;
    FOR_EACH_CLAUSE (clause, &formula->cnf) {
        int count = 0;
        for (const int *literal = clause; *literal && count <= wanted; literal++) {
            enum truth truth = literal_truth(hint->values, *literal);
            if (truth == IS_TRUE)
                count = wanted + 1;
            else if (truth == IS_UNSET && (count == 0 || *open != *literal))
                *open = *literal, count++;
        }
        if (count == wanted)
            return number;
        number++;
    }
    return SIZE_MAX;
}

static bool has_model(struct choice_hint *hint)
{
    return sat_solve(hint->sat, hint->given.items, hint->given.count, UNLIMITED_WORK) == ANSWER_YES;
}

/* `denials` holds the negations of one model's literals. This asks for a model that has any of
 * them, and drops those that it has. If there is no such model, all that are left are impossible,
 * and it returns the negation of the first. It returns 0 if none is left. */
static int forced_literal(struct choice_hint *hint, literal_array *denials)
{
    while (denials->count) {
        sat_constrain(hint->sat, denials->items, denials->count);
        if (!has_model(hint))
            return -denials->items[0];
        size_t kept = 0;
        for (size_t i = 0; i < denials->count; i++)
            if (!sat_is_true(hint->sat, denials->items[i]))
                denials->items[kept++] = denials->items[i];
        assert(kept < denials->count);
        denials->count = kept;
    }
    return 0;
}

/* The negations of the last model's literals, for the variables that are unset. */
static literal_array denials_of_model(const struct choice_hint *hint)
{
    literal_array denials = {0};
    for (int variable = 1; variable <= hint->choices->formula->shown; variable++)
        if (!hint->values[variable])
            ARRAY_PUSH(hint->scope, denials,
                       sat_is_true(hint->sat, variable) ? -variable : variable);
    return denials;
}

static void report_choice(struct choice_hint *hint, int literal, const char *reasoning,
                          struct buffer *message)
{
    assert(literal != 0 && literal_truth(hint->values, literal) == IS_UNSET);
    const struct choices *choices = hint->choices;
    struct buffer move = {.scope = hint->scope};
    write_saved_choice(&move, choices, literal);
    if (choices->style->has_literals)
        report_number(hint->report, "move", literal);
    else
        report_string(hint->report, "move", buffer_text(&move));
    report_number(hint->report, choices->style->noun,
                  literal_variable(literal) - !choices->style->has_literals);
    report_flag(hint->report, "forced", reasoning != NULL);
    if (reasoning)
        report_string(hint->report, "reasoning", text_of(reasoning));
    choices->style->write_name(message, choices, literal_variable(literal));
    buffer_print(message, " %s be %s", reasoning ? "must" : "can",
                 choices->style->states[literal > 0]);
    hint->values[literal_variable(literal)] = literal > 0 ? IS_TRUE : IS_FALSE;
    ARRAY_PUSH(hint->scope, hint->given, literal);
}

static void suggest(struct choice_hint *hint, struct buffer *message)
{
    int literal = 0;
    size_t clause = find_clause(hint, 1, &literal);
    if (clause != SIZE_MAX) {
        report_choice(hint, literal, "clause", message);
        buffer_add_string(message, ": nothing else is left for ");
        hint->choices->style->write_demand(message, hint->choices, clause);
        return;
    }
    literal_array denials = denials_of_model(hint);
    if (denials.count == 0) {
        buffer_add_string(message, "the puzzle is solved");
        return;
    }
    int possible = -denials.items[0];
    literal = forced_literal(hint, &denials);
    if (!literal)
        buffer_add_string(message, "nothing is forced; ");
    report_choice(hint, literal ? literal : possible, literal ? "search" : NULL, message);
    buffer_add_string(message, literal ? ": otherwise there is no solution" : "");
}

/* The latest call of the solver must have found a model. */
static void suggest_each(struct choice_hint *hint)
{
    struct buffer message = {.scope = hint->scope};
    size_t step = 0;
    do {
        buffer_truncate(&message, 0);
        report_begin_step(hint->report, ++step);
        suggest(hint, &message);
        report_message(hint->report, buffer_string(&message));
    } while (report_end_step(hint->report) &&
             hint->given.count < (size_t)hint->choices->formula->shown && has_model(hint));
}

void choices_hint(const struct request *request)
{
    struct scope *scope = request->scope;
    const struct choices *choices = request->puzzle;
    struct choice_hint hint = {scope, request->report, choices, values_new(scope, choices),
                               sat_of(scope, &choices->formula->cnf)};
    if (request->attachment) {
        const struct source *source = request->attachment->source;
        given_array given = assignments_read(scope, choices, request->attachment);
        if (given.count > 1 || given.items[0].fault.message)
            SOURCE_FAIL(scope, source, source->text.start, "%s",
                        given.count > 1 ? "there are several solutions here, and a hint is for one"
                                        : given.items[0].fault.message);
        hint.values = given.items[0].values;
    }
    for (int variable = 1; variable <= choices->formula->shown; variable++)
        if (hint.values[variable])
            ARRAY_PUSH(scope, hint.given, variable * hint.values[variable]);

    struct buffer message = {.scope = scope};
    bool solvable = has_model(&hint);
    int open = 0;
    size_t broken = solvable ? SIZE_MAX : find_clause(&hint, 0, &open);
    if (solvable) {
        suggest_each(&hint);
        return;
    }
    if (broken != SIZE_MAX) {
        buffer_add_string(&message, "nothing is left for ");
        choices->style->write_demand(&message, choices, broken);
    } else {
        buffer_add_string(&message, hint.given.count ? "no solution has these choices"
                                                     : "there is no solution");
    }
    request->report->status = STATUS_UNSOLVABLE;
    report_message(request->report, buffer_string(&message));
}

void choices_analyze(const struct request *request)
{
    struct scope *scope = request->scope;
    struct report *report = request->report;
    const struct choices *choices = request->puzzle;
    int8_t *values = values_new(scope, choices), *forced = values_new(scope, choices);
    struct choice_hint hint = {scope, report, choices, forced,
                               sat_of(scope, &choices->formula->cnf)};
    bool solvable = has_model(&hint);
    report_flag(report, "solvable", solvable);
    if (!solvable) {
        report_flag(report, "unique", false);
        report_headline(report, ": unsolvable");
        report->status = STATUS_SOLVED;
        return;
    }
    literal_array denials = denials_of_model(&hint);
    for (size_t i = 0; i < denials.count; i++)
        assign_literal(values, -denials.items[i]);
    report_assignment(report, choices, values);
    forced_literal(&hint, &denials);
    for (size_t i = 0; i < denials.count; i++)
        assign_literal(forced, -denials.items[i]);
    bool unique = denials.count == (size_t)choices->formula->shown;
    report_flag(report, "unique", unique);
    report_headline(report, unique ? ": one solution" : ": several solutions");
    if (report_is_json(report)) {
        json_put(report->scope, report->members, "forced",
                 assignment_json(report->scope, choices, forced));
    } else if (!unique && denials.count) {
        report_print(report, "What all solutions share:\n");
        choices->style->draw(&report->body, choices, forced, false);
    }
}
