/* Decides a QBF by searching its game. The search goes down the levels, taking a proposal of values
 * from each, until a clause is false or every clause is true. It then comes back up with a verdict
 * and a core of clauses that explains it (see quantifiers.h).
 *
 * A level whose player won passes the verdict up. A level whose player lost uses the core to skip
 * every other move that would lose for the same reason. It gives up only when cores have refuted
 * all its moves, so the verdict at the top is a proof. The order in which values are tried affects
 * only the speed.
 *
 * A level of several variables proposes through its own SAT solver, by clausal abstraction
 * (abstraction.c, which names the papers). A level of one variable needs no solver. It tries the
 * likelier value, and then the other unless the core refutes that too, which is a form of
 * backjumping. It also remembers its latest cores, and answers at once if one of them applies. */
#include "logic/qbf/search.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

#include "logic/qbf/abstraction.h"
#include "logic/qbf/definitions.h"

enum { REMEMBERED_CORES = 64, QUARTERS = 4, MAX_QUARTERS = 240 };

/* The last universal level turns to definitions.c after losing so often in one position. */
enum { LOSSES_BEFORE_EXPANSION = 24 };

/* The latest cores of one verdict at one level. */
struct memory {
    ARRAY(uint64_t) cores;
    size_t added;
};

struct frame {
    uint64_t *open;       /* the clauses that are open on entering the level */
    uint64_t *first_core; /* that refuted the first value of a single variable */
    bool on_second_value;
    struct memory memories[2]; /* false, true */
    struct abstraction *abstraction;
    uint32_t losses; /* since the level was entered */
};

struct qbf_search {
    struct scope *scope;
    struct quantifiers quantifiers;
    size_t words;
    struct frame *frames; /* by level, and one past the last */
    float *urgencies;     /* for each entry of index.holders; see weigh_clauses */
    int8_t *values;
    uint64_t *core;
    bool is_true; /* the verdict that the core is for */
    int64_t proposals;
    struct expansion *expansion;
    bool has_sought_definitions;
};

/* Weighs each literal of each clause, for choosing which value to try first. Random play leaves a
 * clause with k later literals false once in 2^k, and that is the weight. The sum of the weights is
 * the potential of Erdős and Selfridge (1973), which the existential player tries to lower and the
 * universal one to keep high. A universal literal counts as a quarter of a literal, since its owner
 * will avoid it if he can. */
static void weigh_clauses(struct qbf_search *solver)
{
    const struct quantifiers *quantifiers = &solver->quantifiers;
    const struct clause_index *index = &quantifiers->index;
    solver->urgencies = NEW(solver->scope, float, quantifiers->reduced.literals.count);
    uint8_t *chances = NEW(solver->scope, uint8_t, index->count);
    for (size_t depth = quantifiers->levels.count; depth-- > 0;) {
        const struct quantifier_level *level = &quantifiers->levels.items[depth];
        for (size_t i = 0; i < 2 * level->variables.count; i++) {
            FOR_EACH_HOLDER (clause, index, level->variables.items[i / 2] * (i % 2 ? -1 : 1)) {
                solver->urgencies[clause - index->holders] =
                    exp2f(-(float)chances[*clause] / QUARTERS);
                chances[*clause] = (uint8_t)MIN(
                    chances[*clause] + (level->universal ? 1 : QUARTERS), MAX_QUARTERS);
            }
        }
    }
    scope_free(solver->scope, chances);
}

struct qbf_search *qbf_search_new(struct scope *scope, const struct formula *formula)
{
    struct qbf_search *solver = NEW(scope, struct qbf_search, 1);
    *solver = (struct qbf_search){scope, quantifiers_make(scope, formula)};
    size_t words = solver->words = solver->quantifiers.words;
    size_t count = solver->quantifiers.levels.count + 1;
    solver->frames = NEW(scope, struct frame, count);
    uint64_t *sets = scope_alloc(scope, 2 * count + 1, words * sizeof *sets);
    for (size_t i = 0; i < count; i++, sets += 2 * words)
        solver->frames[i] = (struct frame){sets, sets + words};
    solver->core = sets;
    solver->values = NEW(scope, int8_t, (size_t)formula->cnf.variable_count + 1);
    weigh_clauses(solver);
    return solver;
}

static const struct quantifier_level *level_at(const struct qbf_search *solver, uint32_t depth)
{
    assert(depth < solver->quantifiers.levels.count);
    return &solver->quantifiers.levels.items[depth];
}

/* Takes out the clauses that the level's values close. */
static void remove_closed(const struct qbf_search *solver, uint32_t depth, uint64_t *clauses)
{
    const literal_array *variables = &level_at(solver, depth)->variables;
    for (size_t i = 0; i < variables->count; i++)
        FOR_EACH_HOLDER (clause, &solver->quantifiers.index,
                         variables->items[i] * solver->values[variables->items[i]])
            bits_remove(clauses, *clause);
}

/* Looks for a remembered core that applies to the frame's open clauses, and takes its verdict. */
static bool recall(struct qbf_search *solver, const struct frame *frame)
{
    size_t words = solver->words;
    for (int is_true = 0; is_true < 2; is_true++) {
        const struct memory *memory = &frame->memories[is_true];
        uint64_t flip = is_true ? 0 : UINT64_MAX;
        for (size_t at = 0; at < memory->cores.count; at += words) {
            const uint64_t *core = memory->cores.items + at;
            size_t i = 0;
            while (i < words && !(core[i] & (frame->open[i] ^ flip)))
                i++;
            if (i == words) {
                bits_copy(solver->core, core, words);
                solver->is_true = is_true;
                return true;
            }
        }
    }
    return false;
}

static void remember(struct qbf_search *solver, struct frame *frame)
{
    assert(solver->is_true ? !bits_meet(solver->core, frame->open, solver->words)
                           : bits_subset(solver->core, frame->open, solver->words));
    struct memory *memory = &frame->memories[solver->is_true];
    size_t at = memory->added++ % REMEMBERED_CORES * solver->words;
    memory->cores.count = MAX(memory->cores.count, at + solver->words);
    ARRAY_RESERVE(solver->scope, memory->cores, memory->cores.count);
    bits_copy(memory->cores.items + at, solver->core, solver->words);
}

static float urgency(const struct qbf_search *solver, const uint64_t *open, int literal)
{
    const struct clause_index *index = &solver->quantifiers.index;
    float sum = 0;
    FOR_EACH_HOLDER (clause, index, literal)
        sum += solver->urgencies[clause - index->holders] * (float)bits_has(open, *clause);
    return sum;
}

static bool propose_by_sat(struct qbf_search *solver, uint32_t depth, const int8_t *fixed)
{
    struct frame *frame = &solver->frames[depth];
    if (!frame->abstraction)
        frame->abstraction = abstraction_new(&solver->quantifiers, depth);
    solver->is_true = level_at(solver, depth)->universal;
    return abstraction_propose(frame->abstraction, frame->open, fixed, solver->values,
                               solver->core);
}

/* If the expansion finds the position true, it cannot say why. So the core is all the closed
 * clauses.
 */
static bool propose_again(struct qbf_search *solver, uint32_t depth, const int8_t *fixed)
{
    struct frame *frame = &solver->frames[depth];
    bool is_last = level_at(solver, depth)->universal &&
                   depth + 1 < solver->quantifiers.levels.count &&
                   depth + 3 >= solver->quantifiers.levels.count;
    if (!is_last || ++frame->losses < LOSSES_BEFORE_EXPANSION)
        return propose_by_sat(solver, depth, fixed);
    if (!solver->has_sought_definitions)
        solver->expansion = expansion_new(&solver->quantifiers, depth);
    solver->has_sought_definitions = true;
    if (!solver->expansion)
        return propose_by_sat(solver, depth, fixed);
    if (expansion_propose(solver->expansion, fixed, solver->values))
        return true;
    const index_array *ending = &level_at(solver, depth + 1)->ending;
    bits_clear(solver->core, solver->words);
    for (size_t i = 0; i < ending->count; i++)
        if (!bits_has(frame->open, ending->items[i]))
            bits_add(solver->core, ending->items[i]);
    return false;
}

/* Starts on a level. Like try_other_value and resume, it returns true if the level has a proposal,
 * and false if it has a verdict and a core. */
static bool enter(struct qbf_search *solver, uint32_t depth, const int8_t *fixed)
{
    struct frame *frame = &solver->frames[depth];
    const struct quantifier_level *level = level_at(solver, depth);
    frame->losses = 0;
    if (level->variables.count > 1)
        return propose_by_sat(solver, depth, fixed);
    if (recall(solver, frame))
        return false;
    int variable = level->variables.items[0];
    bool true_closes_more =
        urgency(solver, frame->open, variable) >= urgency(solver, frame->open, -variable);
    solver->values[variable] = true_closes_more != level->universal ? IS_TRUE : IS_FALSE;
    frame->on_second_value = false;
    return true;
}

/* Whether some open clause of the core has the literal. */
static bool has_holder_in(const struct qbf_search *solver, int literal, const uint64_t *open)
{
    FOR_EACH_HOLDER (clause, &solver->quantifiers.index, literal)
        if (bits_has(solver->core, *clause) && bits_has(open, *clause))
            return true;
    return false;
}

/* The level's one variable has lost with its present value. The other value can do better only if
 * it changes a clause of the core. If both lose, the level's core is the union of the two. */
static bool try_other_value(struct qbf_search *solver, uint32_t depth)
{
    assert(level_at(solver, depth)->variables.count == 1);
    assert(solver->is_true == level_at(solver, depth)->universal);
    struct frame *frame = &solver->frames[depth];
    int variable = level_at(solver, depth)->variables.items[0];
    int literal = variable * solver->values[variable];
    assert(literal != 0);
    if (!has_holder_in(solver, solver->is_true ? literal : -literal, frame->open))
        return false;
    if (solver->is_true)
        remove_closed(solver, depth, solver->core);
    if (frame->on_second_value) {
        bits_or(solver->core, frame->first_core, solver->words);
        return false;
    }
    bits_copy(frame->first_core, solver->core, solver->words);
    frame->on_second_value = true;
    assign_literal(solver->values, -literal);
    return true;
}

/* Takes the inner levels' verdict on this level's proposal. */
static bool resume(struct qbf_search *solver, uint32_t depth, const int8_t *fixed)
{
    assert(solver->is_true
               ? !bits_meet(solver->core, solver->frames[depth + 1].open, solver->words)
               : bits_subset(solver->core, solver->frames[depth + 1].open, solver->words));
    struct frame *frame = &solver->frames[depth];
    const struct quantifier_level *level = level_at(solver, depth);
    if (solver->is_true && !level->universal) {
        for (size_t i = 0; i < level->ending.count; i++)
            bits_add(solver->core, level->ending.items[i]);
        remove_closed(solver, depth, solver->core);
    } else if (solver->is_true == level->universal && frame->abstraction) {
        abstraction_refine(frame->abstraction, solver->core);
        return propose_again(solver, depth, fixed);
    } else if (solver->is_true == level->universal && try_other_value(solver, depth)) {
        return true;
    }
    if (!frame->abstraction)
        remember(solver, frame);
    return false;
}

/* Plays the level's proposal. Returns false, with a verdict and a core, if that ends the game. */
static bool pass_down(struct qbf_search *solver, uint32_t depth)
{
    uint64_t *open = solver->frames[depth + 1].open;
    const index_array *ending = &level_at(solver, depth)->ending;
    bits_copy(open, solver->frames[depth].open, solver->words);
    remove_closed(solver, depth, open);
    scope_tick(solver->scope, 50 + 10 * solver->words);
    task_count(solver->scope->task, STATISTIC_DECISIONS, 1);
    if (++solver->proposals % 4096 == 0)
        task_progress(solver->scope->task, "searching: %" PRId64 " moves", solver->proposals);
    bits_clear(solver->core, solver->words);
    for (size_t i = 0; i < ending->count; i++) {
        if (bits_has(open, ending->items[i])) {
            bits_add(solver->core, ending->items[i]);
            solver->is_true = false;
            return false;
        }
    }
    solver->is_true = true;
    return depth + 1 < solver->quantifiers.levels.count;
}

static bool search(struct qbf_search *solver, uint32_t top, const int8_t *position)
{
    uint32_t depth = top;
    for (bool proposed = enter(solver, top, position); proposed || depth > top;) {
        if (proposed && pass_down(solver, depth)) {
            proposed = enter(solver, ++depth, NULL);
        } else {
            depth -= !proposed;
            proposed = resume(solver, depth, depth == top ? position : NULL);
        }
    }
    return solver->is_true;
}

bool qbf_search_is_true(struct qbf_search *solver, const int8_t *position)
{
    const struct quantifiers *quantifiers = &solver->quantifiers;
    uint32_t top = 0, number = 0;
    while (top < quantifiers->levels.count &&
           position[ARRAY_LAST(level_at(solver, top)->variables)])
        top++;
    for (int variable = 1; variable <= quantifiers->whole.variable_count; variable++)
        if (position[variable])
            solver->values[variable] = position[variable];
    uint64_t *open = solver->frames[top].open;
    bits_clear(open, solver->words);
    scope_tick(solver->scope, quantifiers->whole.literals.count);
    FOR_EACH_CLAUSE (clause, &quantifiers->whole) {
        const int *literal = clause;
        while (*literal && literal_truth(position, *literal) != IS_TRUE)
            literal++;
        if (!*literal && quantifiers->end_level[number] <= top)
            return false;
        if (!*literal)
            bits_add(open, number);
        number++;
    }
    return top == quantifiers->levels.count || search(solver, top, position);
}

enum truth qbf_search_value(const struct qbf_search *solver, int variable)
{
    assert(variable > 0 && variable <= solver->quantifiers.whole.variable_count);
    return solver->values[variable];
}
