/* Making the choices one at a time: in any order alone, and in the prefix's order in a game. */
#include <assert.h>
#include <string.h>

#include "framework/svg_figure.h"
#include "puzzles/boolean/assignment.h"

/* One move may be several of these, but not in a game. */
struct change {
    int variable;
    int8_t before;
    bool is_first;
};

struct choice_state {
    struct scope *scope;
    const struct choices *choices;
    int8_t *values;
    ARRAY(struct change) changes;
    const bool *occurs; /* by variable */
    size_t missing;     /* shown variables that occur, and are unset */
    int set_below;      /* every variable before this one has a value */
};

void *choices_begin(struct scope *scope, const struct request *request)
{
    const struct choices *choices = request->puzzle;
    struct choice_state *state = NEW(scope, struct choice_state, 1);
    *state = (struct choice_state){scope, choices, values_new(scope, choices), .set_below = 1};
    state->occurs = formula_occurrences(scope, choices->formula);
    for (int variable = 1; variable <= choices->formula->shown; variable++)
        state->missing += state->occurs[variable];
    return state;
}

static int first_unset(const struct choices *choices, const int8_t *values, int from)
{
    int end = choices->formula->shown + 1;
    const int8_t *unset = memchr(values + from, IS_UNSET, (size_t)(end - from));
    return unset ? (int)(unset - values) : end;
}

bool is_complete(const struct choices *choices, const int8_t *values)
{
    return first_unset(choices, values, 1) > choices->formula->shown;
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

static void set_value(struct choice_state *state, int variable, int8_t value)
{
    if (variable <= state->choices->formula->shown && state->occurs[variable])
        state->missing = state->missing + !value - !state->values[variable];
    if (!value)
        state->set_below = MIN(state->set_below, variable);
    state->values[variable] = value;
}

static void choose(struct choice_state *state, struct choice choice, bool is_first)
{
    ARRAY_PUSH(state->scope, state->changes,
               (struct change){choice.variable, state->values[choice.variable], is_first});
    set_value(state, choice.variable, (int8_t)choice.truth);
}

void choices_undo(struct scope *scope, void *argument)
{
    (void)scope;
    struct choice_state *state = argument;
    struct change last;
    do {
        assert(state->changes.count > 0);
        last = state->changes.items[--state->changes.count];
        set_value(state, last.variable, last.before);
    } while (!last.is_first);
}

/* A value alone is for the first unset variable, which is looked for only then. */
static const char *take_free_choice(struct scope *scope, struct choice_state *state,
                                    struct text *rest, struct choice *choice)
{
    enum { ANY = -1 };
    const struct choices *choices = state->choices;
    struct text again = *rest;
    const char *fault = take_choice(scope, choices, rest, ANY, choice);
    if (!fault && choice->variable == ANY) {
        state->set_below = first_unset(choices, state->values, state->set_below);
        fault = take_choice(scope, choices, &again, state->set_below, choice);
    }
    if (!fault && (choice->variable == 0 || choice->variable > choices->formula->shown))
        fault = scope_print(scope, "there is no %s %d", choices->style->noun, choice->variable);
    return fault;
}

static void write_free_choice(struct buffer *out, const struct choices *choices,
                              struct choice choice)
{
    buffer_add_number(out, choice.variable);
    buffer_add_string(out, "=");
    buffer_add_string(out, choice.truth ? choices->style->words[choice.truth > 0] : "?");
}

const char *choices_move(void *argument, struct text move, bool typed, struct buffer *saved)
{
    (void)typed;
    struct choice_state *state = argument;
    for (bool is_first = true; is_first || has_more_choices(&move); is_first = false) {
        struct choice choice;
        scope_tick(saved->scope, 50);
        const char *fault = take_free_choice(saved->scope, state, &move, &choice);
        if (fault && !is_first)
            choices_undo(saved->scope, state);
        if (fault)
            return fault;
        choose(state, choice, is_first);
        buffer_add_string(saved, is_first ? "" : " ");
        write_free_choice(saved, state->choices, choice);
    }
    return NULL;
}

void choices_list(struct move_list *list, const void *argument)
{
    const struct choice_state *state = argument;
    for (int variable = 1; variable <= state->choices->formula->shown; variable++) {
        for (int i = 0; i < 2 && !state->values[variable]; i++) {
            write_free_choice(&list->texts, state->choices,
                              (struct choice){variable, i ? IS_FALSE : IS_TRUE});
            move_list_end_move(list);
        }
    }
}

/* In a game; 0 once it is over. */
static int next_in_turn(const struct choice_state *state)
{
    const literal_array *prefix = &state->choices->formula->prefix;
    size_t turn = state->changes.count;
    return turn < prefix->count ? literal_variable(prefix->items[turn]) : 0;
}

void choices_list_in_turn(struct move_list *list, const void *argument)
{
    const struct choice_state *state = argument;
    int next = next_in_turn(state);
    for (int i = 0; i < 2 && next; i++) {
        write_saved_choice(&list->texts, state->choices, i ? -next : next);
        move_list_end_move(list);
    }
}

const char *choices_move_in_turn(void *argument, struct text move, bool typed, struct buffer *saved)
{
    struct choice_state *state = argument;
    const struct choices *choices = state->choices;
    int next = next_in_turn(state);
    if (!next)
        return "the game is already over";
    struct choice choice;
    /* Where variables have names, a person who types 0 or 1 means a value. */
    if (typed && interner_count(&choices->formula->names) && text_size(move) == 1 &&
        strchr("01", *move.start))
        move = text_of(choices->style->words[*move.start == '1']);
    const char *fault = take_choice(saved->scope, choices, &move, next, &choice);
    if (fault)
        return fault;
    if (choice.variable != next || choice.truth == IS_UNSET || has_more_choices(&move)) {
        struct buffer out = {.scope = saved->scope};
        buffer_add_string(&out, "it is the turn of ");
        choices->style->write_name(&out, choices, next);
        buffer_add_string(&out, ", so the move is ");
        write_choice(&out, choices, next);
        buffer_add_string(&out, " or ");
        write_choice(&out, choices, -next);
        return buffer_string(&out);
    }
    choose(state, choice, true);
    write_saved_choice(saved, choices, next * choice.truth);
    return NULL;
}

json_t *choices_partial(struct scope *scope, const void *argument)
{
    const struct choice_state *state = argument;
    return assignment_json(scope, state->choices, state->values);
}

static const char *clause_state(const int *clause, const int8_t *values)
{
    enum truth best = IS_FALSE;
    for (; *clause; clause++)
        best = MAX(best, literal_truth(values, *clause));
    return best == IS_TRUE ? "satisfied" : best == IS_UNSET ? "possible" : "broken";
}

void report_values(struct report *report, const struct choices *choices, const int8_t *given)
{
    struct scope *scope = report->scope;
    const struct formula *formula = choices->formula;
    json_put(scope, report->members, "position", assignment_json(scope, choices, given));
    if (!choices->style->has_literals)
        return;
    int8_t *values = scope_copy(scope, given, (size_t)formula->cnf.variable_count + 1, 1);
    if (is_complete(choices, values))
        formula_extend(formula, values);
    json_t *prefix = formula->prefix.count ? report_array(report, "prefix") : NULL;
    for (size_t i = 0; i < formula->prefix.count; i++)
        json_push(scope, prefix, json_integer(formula->prefix.items[i]));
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

void choices_show(const void *argument, struct report *report)
{
    const struct choice_state *state = argument;
    if (report_is_json(report))
        report_values(report, state->choices, state->values);
    else
        state->choices->style->draw(&report->body, state->choices, state->values, true);
}

bool choices_are_solved(struct scope *scope, const void *argument)
{
    const struct choice_state *state = argument;
    return !state->missing &&
           !state->choices->style->fault(scope, state->choices, state->values).message;
}
