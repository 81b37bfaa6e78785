/* Making the choices one at a time: in any order alone, and in the prefix's order in a game. */
#include <string.h>

#include "framework/svg_figure.h"
#include "puzzles/boolean/assignment.h"

struct choice_state {
    struct scope *scope;
    const struct choices *choices;
    int8_t *values;
    size_t turn;
};

void *choices_begin(struct scope *scope, const struct request *request)
{
    struct choice_state *state = NEW(scope, struct choice_state, 1);
    *state = (struct choice_state){scope, request->puzzle, values_new(scope, request->puzzle)};
    return state;
}

static int first_unset(const struct choices *choices, const int8_t *values)
{
    int variable = 1;
    while (variable <= choices->formula->shown && values[variable])
        variable++;
    return variable;
}

bool is_complete(const struct choices *choices, const int8_t *values)
{
    return first_unset(choices, values) > choices->formula->shown;
}

int8_t *values_to_draw(const struct request *request, struct figure *figure)
{
    const struct choices *choices = request->puzzle;
    if (!request->attachment)
        return NULL;
    struct given_values given =
        assignments_read(request->scope, choices, request->attachment).items[0];
    figure->fault = given.fault.message;
    if (!given.fault.message && !figure->is_position && is_complete(choices, given.values))
        figure->fault = choices->style->fault(request->scope, choices, given.values).message;
    return given.values;
}

const char *choices_move(void *argument, struct text move, bool typed, struct buffer *saved)
{
    (void)typed;
    struct choice_state *state = argument;
    const struct choices *choices = state->choices;
    int8_t *values = scope_copy(state->scope, state->values,
                                (size_t)choices->formula->cnf.variable_count + 1, 1);
    const char *space = "";
    do {
        struct choice choice;
        const char *fault =
            take_choice(state->scope, choices, &move, first_unset(choices, values), &choice);
        if (!fault && (choice.variable == 0 || choice.variable > choices->formula->shown))
            fault = scope_print(state->scope, "there is no %s %d", choices->style->noun,
                                choice.variable);
        if (fault)
            return fault;
        values[choice.variable] = (int8_t)choice.truth;
        buffer_print(saved, "%s%d=%s", space, choice.variable,
                     choice.truth ? choices->style->words[choice.truth > 0] : "?");
        space = " ";
    } while (has_more_choices(&move));
    scope_free(state->scope, state->values);
    state->values = values;
    return NULL;
}

const char *choices_move_in_turn(void *argument, struct text move, bool typed, struct buffer *saved)
{
    struct choice_state *state = argument;
    const struct choices *choices = state->choices;
    if (state->turn == choices->formula->prefix.count)
        return "the game is already over";
    int next = literal_variable(choices->formula->prefix.items[state->turn]);
    struct choice choice;
    /* Where variables have names, a person who types 0 or 1 means a value. */
    if (typed && interner_count(&choices->formula->names) && text_size(move) == 1 &&
        strchr("01", *move.start))
        move = text_of(choices->style->words[*move.start == '1']);
    const char *fault = take_choice(state->scope, choices, &move, next, &choice);
    if (fault)
        return fault;
    if (choice.variable != next || choice.truth == IS_UNSET || has_more_choices(&move)) {
        struct buffer out = {.scope = state->scope};
        buffer_add_string(&out, "it is the turn of ");
        choices->style->write_name(&out, choices, next);
        buffer_add_string(&out, ", so the move is ");
        write_choice(&out, choices, next);
        buffer_add_string(&out, " or ");
        write_choice(&out, choices, -next);
        return buffer_string(&out);
    }
    state->values[next] = (int8_t)choice.truth;
    state->turn++;
    write_saved_choice(saved, choices, next * choice.truth);
    return NULL;
}

json_t *choices_partial(void *argument)
{
    struct choice_state *state = argument;
    return assignment_json(state->scope, state->choices, state->values);
}

static const char *clause_state(const int *clause, const int8_t *values)
{
    enum truth best = IS_FALSE;
    for (; *clause; clause++)
        best = MAX(best, literal_truth(values, *clause));
    return best == IS_TRUE ? "satisfied" : best == IS_UNSET ? "possible" : "broken";
}

/* The members `names` and `clauses`. */
static void report_formula(struct report *report, const struct choice_state *state)
{
    struct scope *scope = state->scope;
    const struct formula *formula = state->choices->formula;
    int8_t *values = scope_copy(scope, state->values, (size_t)formula->cnf.variable_count + 1, 1);
    if (is_complete(state->choices, values))
        formula_extend(formula, values);
    json_t *names = report_array(report, "names"), *clauses = report_array(report, "clauses");
    struct buffer words = {.scope = scope};
    for (int variable = 1; variable <= formula->shown; variable++, words.bytes.count = 0) {
        write_variable(&words, formula, variable);
        json_push(scope, names, json_of_text(buffer_text(&words)));
    }
    FOR_EACH_CLAUSE (clause, &formula->cnf) {
        write_clause(&words, formula, clause);
        json_push(scope, clauses,
                  json_pack("{s:s,s:s}", "clause", buffer_string(&words), "state",
                            clause_state(clause, values)));
        words.bytes.count = 0;
    }
}

void choices_show(void *argument, struct report *report)
{
    struct choice_state *state = argument;
    if (!report_is_json(report)) {
        state->choices->style->draw(&report->body, state->choices, state->values, true);
        return;
    }
    json_put(state->scope, report->members, "position", choices_partial(state));
    if (state->choices->style->has_literals)
        report_formula(report, state);
}

bool choices_are_solved(void *argument)
{
    struct choice_state *state = argument;
    return !state->choices->style->fault(state->scope, state->choices, state->values).message;
}
