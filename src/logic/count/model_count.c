/* Counts models by DPLL search with component caching. It chooses a variable, counts under each of
 * its values, and adds the two counts. After a choice and unit propagation, the open clauses fall
 * into *parts* (connected components) that share no variable. The parts are independent, so their
 * counts are multiplied. A part's variables and clause numbers determine what is left of its
 * clauses, so they are the key under which its count is cached.
 *
 * CaDiCaL rules out the choices that have no model, except in parts so small that asking would take
 * longer than counting. A large part is therefore entered only when the whole formula has a model
 * under the choices so far. So the other parts cannot be to blame when CaDiCaL refutes a choice in
 * it, and its count is safe to cache. Its count is also a lower bound for the whole, which is what
 * the tally shows if the search is stopped.
 *
 * Literals that are in just the same clauses, and whose negations are in none, are *twins*. All
 * that matters is whether any of k twins is true, so one stands for them all, and its being true
 * counts 2^k - 1 times. That makes a long clause as quick as a short one.
 *
 * Under a projection, a part's projected variables are chosen before its *hidden* ones. A part that
 * has only hidden variables counts as 1 if it has a model, and as 0 if not.
 *
 * Components are from Bayardo and Pehoushek, "Counting Models Using Connected Components" (2000).
 * The cache key is that of Thurley's sharpSAT (2006). For the order of choices under a projection,
 * see Aziz, Chu, Muise and Stuckey, "#∃SAT: Projected Model Counting" (2015). */

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/containers/sorted_set.h"
#include "logic/count/models.h"
#include "logic/formula/clauses.h"

enum { SMALL_PART = 24, CACHE_SHARE = 8, MOST_FLIPS = 8 };

struct counter {
    struct scope *scope;
    struct tally *tally;
    struct clause_index index;
    struct sat *sat;
    int8_t *values;
    int8_t *model; /* that the solver found last */
    int variable_count;
    literal_array trail, choices, flips;
    uint64_t *variable_stamps, *clause_stamps, stamp;
    int *open_counts;    /* by clause, if it has the stamp: as open_literals gave it */
    bool *is_hidden;     /* by variable: the projection leaves it out */
    int *twins;          /* by variable: k if it stands for k twins, and -k if its negation does */
    uint32_t *distances; /* by variable, from where its part was entered */
    struct scope *cache_scope;
    struct interner parts;
    ARRAY(bignum) counts;
};

/* The key is the part's variables, a 0, and then the numbers of its clauses. Both lists are
 * sorted. */
struct part {
    index_array key;
    size_t variable_count;
    int choice; /* the variable to branch on */
};

/* Returns the number of unset literals, and puts the last of them in `open`. Returns -1 if the
 * clause is true. */
static int open_literals(const struct counter *counter, uint32_t clause, int *open)
{
    int count = 0;
    for (const int *literal = counter->index.clauses[clause]; *literal; literal++) {
        enum truth truth = literal_truth(counter->values, *literal);
        if (truth == IS_TRUE)
            return -1;
        if (truth == IS_UNSET)
            *open = *literal, count++;
    }
    return count;
}

static void set_literal(struct counter *counter, int literal)
{
    assert(literal != 0 && literal_variable(literal) <= counter->variable_count);
    assert(literal_truth(counter->values, literal) == IS_UNSET);
    assign_literal(counter->values, literal);
    ARRAY_PUSH(counter->scope, counter->trail, literal);
}

/* Unit propagation, from this place in the trail on. Returns false if a clause becomes false. */
static bool propagate(struct counter *counter, size_t from)
{
    for (; from < counter->trail.count; from++) {
        FOR_EACH_HOLDER (clause, &counter->index, -counter->trail.items[from]) {
            int open = 0, count = open_literals(counter, *clause, &open);
            scope_tick(counter->scope, 3);
            if (count == 0)
                return false;
            if (count == 1)
                set_literal(counter, open);
        }
    }
    return true;
}

/* Changes the model by the least that makes the literal true: it sets that and, for each clause
 * that this breaks, one unset literal, and so on. False if it does not succeed soon. */
static bool mend_model(struct counter *counter, int literal)
{
    literal_array *flips = &counter->flips;
    flips->count = 0;
    ARRAY_PUSH(counter->scope, *flips, literal);
    assign_literal(counter->model, literal);
    for (size_t i = 0; i < flips->count; i++) {
        FOR_EACH_HOLDER (clause, &counter->index, -flips->items[i]) {
            const int *other = counter->index.clauses[*clause];
            int spare = 0;
            for (; *other && literal_truth(counter->model, *other) != IS_TRUE; other++)
                if (!literal_truth(counter->values, *other) && *other != -flips->items[i])
                    spare = *other;
            scope_tick(counter->scope, (size_t)(other - counter->index.clauses[*clause]));
            if (*other)
                continue;
            if (!spare || flips->count == MOST_FLIPS)
                return false;
            ARRAY_PUSH(counter->scope, *flips, spare);
            assign_literal(counter->model, spare);
        }
    }
    return true;
}

/* Whether the last model agrees with the choices, or can be mended so that it does. */
static bool model_serves(struct counter *counter)
{
    for (size_t i = 0; i < counter->choices.count; i++) {
        int choice = counter->choices.items[i];
        if (literal_truth(counter->model, choice) == IS_TRUE || mend_model(counter, choice))
            continue;
        while (counter->flips.count)
            assign_literal(counter->model, -counter->flips.items[--counter->flips.count]);
        return false;
    }
    return counter->choices.count > 0;
}

static bool choices_have_model(struct counter *counter)
{
    if (model_serves(counter))
        return true;
    if (sat_solve(counter->sat, counter->choices.items, counter->choices.count, UNLIMITED_WORK) ==
        ANSWER_NO)
        return false;
    for (int variable = 1; variable <= counter->variable_count; variable++)
        counter->model[variable] = sat_is_true(counter->sat, variable) ? IS_TRUE : IS_FALSE;
    return true;
}

/* Adds a literal's open clauses, and their unset variables, to the part. Returns the number of
 * those clauses, in which one with two literals left counts double. */
static uint64_t spread(struct counter *counter, struct scope *scope, int literal, struct part *part,
                       index_array *clauses)
{
    uint64_t weight = 0;
    FOR_EACH_HOLDER (clause, &counter->index, literal) {
        bool is_new = counter->clause_stamps[*clause] != counter->stamp;
        int open,
            count = is_new ? open_literals(counter, *clause, &open) : counter->open_counts[*clause];
        counter->clause_stamps[*clause] = counter->stamp;
        counter->open_counts[*clause] = count;
        assert(count == -1 || count >= 2);
        scope_tick(scope, 5);
        weight += count < 0 ? 0 : count == 2 ? 2 : 1;
        if (count < 0 || !is_new)
            continue;
        ARRAY_PUSH(scope, *clauses, *clause);
        for (const int *other = counter->index.clauses[*clause]; *other; other++) {
            int variable = literal_variable(*other);
            if (counter->values[variable] || counter->variable_stamps[variable] == counter->stamp)
                continue;
            counter->variable_stamps[variable] = counter->stamp;
            counter->distances[variable] = counter->distances[literal_variable(literal)] + 1;
            ARRAY_PUSH(scope, part->key, (uint32_t)variable);
        }
    }
    return weight;
}

/* Collects the part that holds `start` by breadth-first search, and chooses its variable: the one
 * with the most open clauses on both sides. In a long, thin part it is taken from the middle, so
 * that setting it tends to cut the part in two. */
static struct part part_around(struct counter *counter, struct scope *scope, uint32_t start)
{
    struct part part = {0};
    index_array clauses = {0};
    ARRAY(uint64_t) weights = {0};
    counter->variable_stamps[start] = counter->stamp;
    counter->distances[start] = 0;
    ARRAY_PUSH(scope, part.key, start);
    for (size_t i = 0; i < part.key.count; i++) {
        int variable = (int)part.key.items[i];
        uint64_t positive = spread(counter, scope, variable, &part, &clauses);
        uint64_t negative = spread(counter, scope, -variable, &part, &clauses);
        ARRAY_PUSH(scope, weights, (positive + 1) * (negative + 1));
    }
    uint32_t length = counter->distances[ARRAY_LAST(part.key)];
    uint64_t best = 0;
    for (size_t i = 0; i < part.key.count; i++) {
        uint32_t variable = part.key.items[i];
        bool is_central = length < SMALL_PART / 2 || counter->distances[variable] == length / 2;
        uint64_t merit = (uint64_t)!counter->is_hidden[variable] << 63 |
                         (uint64_t)is_central << 62 | weights.items[i];
        if (merit > best)
            best = merit, part.choice = (int)variable;
    }
    assert(part.choice > 0);
    part.variable_count = part.key.count;
    sorted_make(&part.key);
    sorted_make(&clauses);
    ARRAY_PUSH(scope, part.key, 0);
    for (size_t i = 0; i < clauses.count; i++)
        ARRAY_PUSH(scope, part.key, clauses.items[i]);
    scope_free(scope, clauses.items);
    scope_free(scope, weights.items);
    return part;
}

/* Caches a part's count. A cache that has outgrown its share of the memory is emptied first. */
static void remember(struct counter *counter, const struct part *part, const bignum *count)
{
    size_t memory = counter->scope->task->budget->memory;
    size_t used = counter->parts.words.count * sizeof(uint64_t) + counter->counts.count * 128;
    if (memory && used > memory / CACHE_SHARE) {
        scope_clear(counter->cache_scope);
        counter->parts = (struct interner){.scope = counter->cache_scope};
        memset(&counter->counts, 0, sizeof counter->counts);
    }
    bignum copy = {0};
    bignum_copy(counter->cache_scope, &copy, count);
    interner_add(&counter->parts, part->key.items, part->key.count * sizeof(uint32_t));
    ARRAY_PUSH(counter->cache_scope, counter->counts, copy);
    assert(interner_count(&counter->parts) == counter->counts.count);
}

/* A part that is being counted. Frames can nest as deep as there are variables, which is too deep
 * for recursion, so they are kept on an explicit stack. */
struct frame {
    const struct part *part;
    bignum sum;  /* of the counts under the values of its variable that are done */
    int literal; /* the value that is being counted */
    size_t mark; /* the length of the trail before that value was set */
    /* With that value, the rest falls into parts, whose counts are multiplied. */
    struct scope *scope;
    ARRAY(struct part) parts;
    size_t next_part;
    bignum product;
    bool is_second; /* the other value is done */
};

static bool is_large(const struct part *part)
{
    return part->variable_count > SMALL_PART;
}

/* Splits the frame's unset variables into parts. Two kinds need no counting. A variable in no open
 * clause doubles the count, unless it is hidden. A large part of hidden variables counts as 1,
 * because CaDiCaL has just shown that it has a model. */
static void find_parts(struct counter *counter, struct frame *frame)
{
    size_t free_count = 0;
    counter->stamp++;
    for (size_t i = 0; i < frame->part->variable_count; i++) {
        uint32_t variable = frame->part->key.items[i];
        if (counter->values[variable] || counter->variable_stamps[variable] == counter->stamp)
            continue;
        struct part part = part_around(counter, frame->scope, variable);
        if (part.variable_count > 1 && !(is_large(&part) && counter->is_hidden[part.choice])) {
            ARRAY_PUSH(frame->scope, frame->parts, part);
        } else {
            free_count += counter->is_hidden[part.choice]
                              ? 0
                              : (size_t)MAX(abs(counter->twins[part.choice]), 1);
            scope_free(frame->scope, part.key.items);
        }
    }
    bignum_set(frame->scope, &frame->product, 1);
    bignum_scale_power(frame->scope, &frame->product, 2, free_count);
    for (size_t i = frame->mark; i < counter->trail.count; i++) {
        int literal = counter->trail.items[i], twins = counter->twins[literal_variable(literal)];
        if (abs(twins) > 1 && (twins > 0) == (literal > 0)) {
            bignum ways = bignum_of_ones(frame->scope, (size_t)abs(twins));
            bignum_multiply(frame->scope, &frame->product, &ways);
        }
    }
}

/* If the value has no model, the product stays 0. */
static void begin_value(struct counter *counter, struct frame *frame, int literal)
{
    assert(literal_variable(literal) == frame->part->choice);
    *frame = (struct frame){frame->part, frame->sum, literal, counter->trail.count,
                            scope_open(counter->scope)};
    ARRAY_PUSH(counter->scope, counter->choices, literal);
    set_literal(counter, literal);
    if (propagate(counter, frame->mark) && (!is_large(frame->part) || choices_have_model(counter)))
        find_parts(counter, frame);
}

static void end_value(struct counter *counter, struct frame *frame)
{
    assert(ARRAY_LAST(counter->choices) == frame->literal);
    assert(counter->trail.items[frame->mark] == frame->literal);
    bignum_add(counter->scope, &frame->sum, &frame->product);
    scope_close(frame->scope);
    if (is_large(frame->part))
        tally_raise(counter->tally, &frame->sum);
    counter->choices.count--;
    while (counter->trail.count > frame->mark)
        counter->values[literal_variable(counter->trail.items[--counter->trail.count])] = 0;
}

/* Each round either starts on the top frame's next part, or finishes the value that it is
 * counting. */
static void count_whole(struct counter *counter, const struct part *whole)
{
    ARRAY(struct frame) frames = {0};
    ARRAY_PUSH(counter->scope, frames, (struct frame){whole, .scope = counter->scope});
    find_parts(counter, frames.items);
    while (!tally_has_enough(counter->tally)) {
        struct frame *frame = &ARRAY_LAST(frames);
        assert(counter->choices.count + 1 == frames.count);
        if (frame->next_part < frame->parts.count && frame->product.count) {
            if (is_large(frame->part))
                tally_raise(counter->tally, &frame->product);
            const struct part *part = &frame->parts.items[frame->next_part++];
            uint32_t known =
                interner_find(&counter->parts, part->key.items, part->key.count * sizeof(uint32_t));
            if (known != NO_ID) {
                bignum_multiply(frame->scope, &frame->product, &counter->counts.items[known]);
                continue;
            }
            ARRAY_PUSH(counter->scope, frames, (struct frame){part});
            begin_value(counter, &ARRAY_LAST(frames), part->choice * counter->model[part->choice]);
        } else if (frames.count == 1) {
            tally_raise(counter->tally, &frame->product);
            return;
        } else {
            end_value(counter, frame);
            if (!frame->is_second &&
                !(counter->is_hidden[frame->part->choice] && frame->sum.count)) {
                begin_value(counter, frame, -frame->literal);
                frame->is_second = true;
                continue;
            }
            assert(!counter->is_hidden[frame->part->choice] || bignum_clamp(&frame->sum) <= 1);
            remember(counter, frame->part, &frame->sum);
            bignum_multiply(frame[-1].scope, &frame[-1].product, &frame->sum);
            bignum_free(counter->scope, &frame->sum);
            frames.count--;
        }
    }
}

/* Makes each twin false but the first, which then stands for it. */
static void merge_twins(struct counter *counter)
{
    struct scope *scope = scope_open(counter->scope);
    const struct clause_index *index = &counter->index;
    struct interner lists = {.scope = scope};
    int *firsts = NEW(scope, int, (size_t)counter->variable_count + 1); /* by list */
    for (int variable = 1; variable <= counter->variable_count; variable++, scope_tick(scope, 5)) {
        const size_t *ends = index->first + literal_slot(variable);
        bool is_positive = ends[0] < ends[1], is_negative = ends[1] < ends[2];
        if (is_positive == is_negative || counter->is_hidden[variable])
            continue;
        int literal = is_positive ? variable : -variable;
        uint32_t id = interner_add(&lists, index->holders + ends[0],
                                   (ends[2] - ends[0]) * sizeof *index->holders);
        if (firsts[id] == 0) {
            firsts[id] = literal;
        } else {
            assign_literal(counter->values, -literal);
            CNF_CLAUSE(sat_cnf(counter->sat), -literal);
        }
        counter->twins[literal_variable(firsts[id])] += firsts[id] > 0 ? 1 : -1;
    }
    scope_close(scope);
}

void count_models(struct scope *scope, const struct cnf *cnf, const index_array *projection,
                  struct tally *tally)
{
    task_uses(scope->task, "components");
    struct cnf clean = cnf_residue(scope, cnf, NULL);
    size_t size = (size_t)cnf->variable_count + 1;
    assert(!projection || projection->count == 0 || ARRAY_LAST(*projection) < size);
    struct counter counter = {
        scope,
        tally,
        clause_index_make(scope, &clean),
        sat_of(scope, &clean),
        .values = NEW(scope, int8_t, size),
        .model = NEW(scope, int8_t, size),
        .variable_count = cnf->variable_count,
        .variable_stamps = NEW(scope, uint64_t, size),
        .clause_stamps = NEW(scope, uint64_t, clean.clause_count),
        .open_counts = NEW(scope, int, clean.clause_count),
        .is_hidden = NEW(scope, bool, size),
        .twins = NEW(scope, int, size),
        .distances = NEW(scope, uint32_t, size),
        .cache_scope = scope_open(scope),
    };
    counter.parts.scope = counter.cache_scope;
    memset(counter.is_hidden, projection != NULL, size);
    for (size_t i = 0; projection && i < projection->count; i++)
        counter.is_hidden[projection->items[i]] = false;
    merge_twins(&counter);
    if (!choices_have_model(&counter))
        return;
    for (uint32_t clause = 0; clause < counter.index.count; clause++) {
        int open = 0;
        if (open_literals(&counter, clause, &open) == 1)
            set_literal(&counter, open);
    }
    propagate(&counter, 0);
    uint32_t *variables = NEW(scope, uint32_t, size);
    for (uint32_t i = 1; i < size; i++)
        variables[i - 1] = i;
    count_whole(&counter, &(struct part){{variables}, size - 1});
}
