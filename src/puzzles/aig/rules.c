/* Running a circuit by hand. A move is one cycle's inputs. If some latch may start at either value,
 * the first move chooses the start. */
#include "puzzles/aig/runs.h"
#include "puzzles/aig/simulator.h"
#include "puzzles/aig/type.h"

struct aig_state {
    const struct aig *aig;
    bool must_choose; /* its start */
    /* For each cycle so far: its inputs, and then the latches after it. Each has a null after it.
     */
    struct buffer cycles;
    size_t count;
    char *initial;
    bool is_bad;
};

static size_t cycle_size(const struct aig *aig)
{
    return aig_count(aig, AIG_INPUTS) + aig_count(aig, AIG_LATCHES) + 2;
}

static const char *inputs_at(const struct aig_state *state, size_t cycle)
{
    return state->cycles.bytes.items + cycle * cycle_size(state->aig);
}

static const char *latches_now(const struct aig_state *state)
{
    return state->count ? strchr(inputs_at(state, state->count - 1), '\0') + 1 : state->initial;
}

static bool is_over(const struct aig_state *state)
{
    return state->is_bad || (state->aig->max_cycles && state->count == state->aig->max_cycles);
}

static void *begin(struct scope *scope, const struct request *request)
{
    const struct aig *aig = request->puzzle;
    struct aig_state state = {
        aig, has_free_latch(aig), {scope}, .initial = aig_reset_state(scope, aig)};
    return scope_copy(scope, &state, 1, sizeof state);
}

static const char *choose_start(struct aig_state *state, struct text move, struct buffer *saved)
{
    struct text key, value;
    if (!text_split_setting(move, &key, &value) || !text_is_name(key, "start"))
        return scope_print(saved->scope, "first choose how the latches start, such as start=%s",
                           state->initial);
    const char *bits = text_copy(saved->scope, value).start,
               *fault = vector_fault(saved->scope, state->aig, AIG_LATCHES, bits);
    if (fault || (fault = start_fault(saved->scope, state->aig, bits)) != NULL)
        return fault;
    buffer_print(saved, "start=%s", bits);
    memcpy(state->initial, bits, strlen(bits));
    state->must_choose = false;
    return NULL;
}

static const char *run_cycle(void *argument, struct text move, bool typed, struct buffer *saved)
{
    (void)typed;
    struct aig_state *state = argument;
    struct scope *scope = saved->scope;
    if (state->must_choose)
        return choose_start(state, move, saved);
    if (is_over(state))
        return state->is_bad ? "the run has reached its bad cycle"
                             : "the run has used all its cycles";
    bool has_inputs = aig_count(state->aig, AIG_INPUTS) > 0;
    if (!has_inputs && !text_is_name(text_trim(move), TICK))
        return "the circuit has no inputs, so the only move is " TICK;
    const char *bits = has_inputs ? text_copy(scope, text_trim(move)).start : "",
               *fault = vector_fault(scope, state->aig, AIG_INPUTS, bits);
    if (fault)
        return fault;
    struct simulator simulator = simulator_make(scope, state->aig, latches_now(state));
    simulator_step(&simulator, bits);
    if ((fault = constraint_fault(scope, &simulator)) != NULL)
        return fault;
    buffer_add_string(saved, has_inputs ? bits : TICK);
    buffer_print(&state->cycles, "%s%c%s%c", bits, '\0', simulator.state, '\0');
    state->count++;
    state->is_bad = simulator_is_bad(&simulator);
    return NULL;
}

static void undo(struct scope *scope, void *argument)
{
    struct aig_state *state = argument;
    state->is_bad = false;
    state->must_choose = state->count == 0;
    if (state->count)
        buffer_truncate(&state->cycles, --state->count * cycle_size(state->aig));
    else
        memcpy(state->initial, aig_reset_state(scope, state->aig), strlen(state->initial));
}

/* Counts up in the places that are free. False after the last. */
static bool next_vector(char *bits, const struct aig *aig, enum aig_list list)
{
    for (size_t i = strlen(bits); i-- > 0;)
        if ((list == AIG_INPUTS || starts_anywhere(aig->lists[list].items[i])) &&
            (bits[i] ^= 1) == '1')
            return true;
    return false;
}

static void list_moves(struct move_list *list, const void *argument)
{
    const struct aig_state *state = argument;
    const struct aig *aig = state->aig;
    struct simulator simulator = simulator_make(list->scratch, aig, latches_now(state));
    struct scope *faults = scope_open(list->scratch);
    struct buffer zeros = {.scope = list->scratch};
    buffer_repeat(&zeros, '0', aig_count(aig, AIG_INPUTS));
    const char *first = state->must_choose ? state->initial : buffer_string(&zeros);
    char *bits = scope_string(list->scratch, first, strlen(first));
    for (bool more = !is_over(state); more;
         more = next_vector(bits, aig, state->must_choose ? AIG_LATCHES : AIG_INPUTS)) {
        if (!state->must_choose) {
            memcpy(simulator.state, latches_now(state), aig_count(aig, AIG_LATCHES));
            simulator_step(&simulator, bits);
            scope_clear(faults);
            if (constraint_fault(faults, &simulator))
                continue;
        }
        buffer_print(&list->texts, "%s%s", state->must_choose ? "start=" : "", *bits ? bits : TICK);
        move_list_end_move(list);
    }
}

static void show(const void *argument, struct report *report)
{
    const struct aig_state *state = argument;
    const struct aig *aig = state->aig;
    if (report_is_json(report)) {
        json_put(report->scope, report->members, "position",
                 json_pack("{s:I,s:s}", "cycle", (json_int_t)state->count, "latches",
                           latches_now(state)));
        return;
    }
    report_print(report, "  Cycle %zu:", state->count);
    write_signals(&report->body, aig_signals(report->scope, aig, AIG_LATCHES), latches_now(state));
    report_print(report, "\n  %s",
                 state->must_choose ? "Choose the start, for the latches" : "The inputs are");
    enum aig_list list = state->must_choose ? AIG_LATCHES : AIG_INPUTS;
    for (size_t i = 0; i < aig_count(aig, list); i++) {
        report_print(report, " ");
        buffer_add(&report->body, aig_name(report->scope, aig, list, i));
    }
    report_print(report, "%s.\n", aig_count(aig, list) ? "" : " none, so play " TICK);
}

static bool is_solved(struct scope *scope, const void *state)
{
    (void)scope;
    return ((const struct aig_state *)state)->is_bad;
}

static json_t *partial(struct scope *scope, const void *argument)
{
    const struct aig_state *state = argument;
    struct aig_run run = {state->initial};
    for (size_t cycle = 0; cycle < state->count; cycle++)
        ARRAY_PUSH(scope, run.inputs, inputs_at(state, cycle));
    return state->must_choose ? json_array() : run_json(scope, &run);
}

const struct rules AIG_RULES = {
    .move_help = "  101                run a cycle, with a 0 or a 1 for each input\n"
                 "  " TICK "               the same, if there are no inputs\n"
                 "  start=01           first of all, if latches may start at either value\n",
    .begin = begin,
    .move = run_cycle,
    .undo = undo,
    .list = list_moves,
    .show = show,
    .partial = partial,
    .is_solved = is_solved,
};
