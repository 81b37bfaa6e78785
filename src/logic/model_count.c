/* After each choice, parts that share no variable are counted apart and multiplied, and a part that
 * has been met before is looked up. CaDiCaL rules out the choices that have no model, except in
 * parts so small that asking would take longer than counting.
 *
 * A large part is therefore entered only when the whole formula has a model there. So its count is
 * right whatever the other parts are, and is a lower bound for the whole. */
#include "logic/model_count.h"

#include <string.h>

#include "core/sorted.h"
#include "logic/clauses.h"
#include "logic/models.h"

enum { SMALL_PART = 24, MAX_DEPTH = 10000, CACHE_SHARE = 8 };

struct counter {
    struct scope *scope;
    struct tally *tally;
    struct clause_index index;
    struct sat *sat;
    int8_t *values;
    int8_t *model; /* that the solver found last */
    int variable_count;
    literal_array trail, choices;
    uint64_t *variable_stamps, *clause_stamps, stamp;
    uint32_t *distances; /* by variable, from where its part was entered */
    struct scope *cache_scope;
    struct interner parts;
    ARRAY(natural) counts;
};

/* Its variables, and then the numbers of its clauses, each sorted. */
struct part {
    index_array key;
    size_t variable_count;
    int choice;
};

/* The number of unset literals, the last of them in `open`; or -1 if the clause is true. */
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
    assign_literal(counter->values, literal);
    ARRAY_PUSH(counter->scope, counter->trail, literal);
}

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

static bool choices_have_model(struct counter *counter)
{
    size_t agreed = 0;
    while (agreed < counter->choices.count &&
           literal_truth(counter->model, counter->choices.items[agreed]) == IS_TRUE)
        agreed++;
    if (agreed && agreed == counter->choices.count)
        return true;
    if (sat_solve(counter->sat, counter->choices.items, counter->choices.count, UNLIMITED_WORK) ==
        ANSWER_NO)
        return false;
    for (int variable = 1; variable <= counter->variable_count; variable++)
        counter->model[variable] = sat_is_true(counter->sat, variable) ? IS_TRUE : IS_FALSE;
    return true;
}

/* Adds the open clauses of a literal, and their unset variables. Returns how pressing they are. */
static uint64_t spread(struct counter *counter, struct scope *scope, int literal, struct part *part,
                       index_array *clauses)
{
    uint64_t weight = 0;
    FOR_EACH_HOLDER (clause, &counter->index, literal) {
        int open, count = open_literals(counter, *clause, &open);
        scope_tick(scope, 5);
        weight += count < 0 ? 0 : count == 2 ? 2 : 1;
        if (count < 0 || counter->clause_stamps[*clause] == counter->stamp)
            continue;
        counter->clause_stamps[*clause] = counter->stamp;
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

/* The busiest variable is chosen. In a long, thin part it is taken from the middle, to cut that. */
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
    for (size_t i = 0; i < part.key.count; i++)
        if (weights.items[i] > best &&
            (length < SMALL_PART / 2 || counter->distances[part.key.items[i]] == length / 2))
            best = weights.items[i], part.choice = (int)part.key.items[i];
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

static void remember(struct counter *counter, const struct part *part, const natural *count)
{
    size_t memory = counter->scope->task->budget->memory;
    size_t used = counter->parts.words.count * sizeof(uint64_t) + counter->counts.count * 128;
    if (memory && used > memory / CACHE_SHARE) {
        scope_clear(counter->cache_scope);
        counter->parts = (struct interner){.scope = counter->cache_scope};
        memset(&counter->counts, 0, sizeof counter->counts);
    }
    natural copy = {0};
    natural_copy(counter->cache_scope, &copy, count);
    interner_add(&counter->parts, part->key.items, part->key.count * sizeof(uint32_t));
    ARRAY_PUSH(counter->cache_scope, counter->counts, copy);
}

static void count_part(struct counter *counter, struct scope *scope, const struct part *part,
                       natural *count);

/* The count for those of the variables that are unset. It is cut short once there are enough. */
static void count_rest(struct counter *counter, struct scope *scope, const uint32_t *variables,
                       size_t variable_count, natural *product)
{
    ARRAY(struct part) parts = {0};
    size_t free_count = 0;
    counter->stamp++;
    for (size_t i = 0; i < variable_count; i++) {
        if (counter->values[variables[i]] ||
            counter->variable_stamps[variables[i]] == counter->stamp)
            continue;
        struct part part = part_around(counter, scope, variables[i]);
        if (part.variable_count > 1) {
            ARRAY_PUSH(scope, parts, part);
        } else {
            free_count++;
            scope_free(scope, part.key.items);
        }
    }
    natural_set(scope, product, 1);
    natural_scale_power(scope, product, 2, free_count);
    natural count = {0};
    for (size_t i = 0; i < parts.count && product->count; i++) {
        if (variable_count > SMALL_PART)
            tally_raise(counter->tally, product);
        if (tally_has_enough(counter->tally))
            return;
        count_part(counter, scope, &parts.items[i], &count);
        natural_multiply(scope, product, &count);
    }
}

static void count_part(struct counter *counter, struct scope *scope, const struct part *part,
                       natural *count)
{
    uint32_t known =
        interner_find(&counter->parts, part->key.items, part->key.count * sizeof(uint32_t));
    if (known != NO_ID) {
        natural_copy(scope, count, &counter->counts.items[known]);
        return;
    }
    if (counter->choices.count == MAX_DEPTH)
        scope_stop(scope, FAILURE_MEMORY);
    bool large = part->variable_count > SMALL_PART;
    int literal = part->choice * counter->model[part->choice];
    natural_set(scope, count, 0);
    for (int side = 0; side < 2 && !tally_has_enough(counter->tally); side++, literal = -literal) {
        size_t mark = counter->trail.count;
        ARRAY_PUSH(counter->scope, counter->choices, literal);
        set_literal(counter, literal);
        if (propagate(counter, mark) && (!large || choices_have_model(counter))) {
            struct scope *inner = scope_open(scope);
            natural product = {0};
            count_rest(counter, inner, part->key.items, part->variable_count, &product);
            natural_add(scope, count, &product);
            scope_close(inner);
            if (large)
                tally_raise(counter->tally, count);
        }
        counter->choices.count--;
        while (counter->trail.count > mark)
            counter->values[literal_variable(counter->trail.items[--counter->trail.count])] = 0;
    }
    remember(counter, part, count);
}

void count_models(struct scope *scope, const struct cnf *cnf, struct tally *tally)
{
    struct cnf clean = cnf_residue(scope, cnf, NULL);
    size_t size = (size_t)cnf->variable_count + 1;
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
        .distances = NEW(scope, uint32_t, size),
        .cache_scope = scope_open(scope),
    };
    counter.parts.scope = counter.cache_scope;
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
    natural count = {0};
    count_rest(&counter, scope, variables, size - 1, &count);
    tally_raise(tally, &count);
}
