/* Decides a board by removing most of its variables before searching. A state is a set of bits
 * (sat/encode_positions.h), a step flips one of them, and the legal states are those that satisfy
 * the clauses. The board is solvable if legal flips can make the *goal* bit true, which says that
 * the target is at the exit.
 *
 * 1. Bits other than the goal are eliminated, cheapest first. rule_set.c explains why that does not
 *    change which values the other bits can reach. A bit that owns a rule has to stay, so
 *    eliminations that would make a new owner wait until there is no other. Of those, the ones
 * whose new rules are false at the start go first. Such a rule says that some car is locked in
 * until others move, which no order would avoid. A rule that holds at the start says that others
 * must move back, and often never arises once those have been eliminated.
 * 2. A breadth-first search runs over the bits that are left. If it ends without setting the goal,
 *    the board is unsolvable.
 * 3. Otherwise the steps are put back. Before a bit flips, each eliminated bit is flipped whose old
 *    rules would otherwise be broken, and so on recursively.
 *
 * Eliminating by resolution is from Davis and Putnam (1960), and doing so only where it is cheap is
 * like the bounded variable elimination of Een and Biere (2005). Those preserve satisfiability. The
 * extension that preserves reachability is particular to this problem. */
#include <assert.h>

#include "base/containers/bits.h"
#include "puzzles/rush/solver/elimination/rule_set.h"
#include "puzzles/rush/solver/methods.h"
#include "puzzles/rush/solver/sat/encode_positions.h"

/* A bit is not eliminated if that would resolve more pairs of rules than MAX_RESOLVENTS. */
enum { MAX_RESOLVENTS = 20000, OWNER_PENALTY = 1 << 20 };

struct bit {
    struct move step; /* that makes it true */
    bool is_gone;
    enum new_owner foreseen; /* since its rules last changed */
    uint32_t place;          /* in a state, if it stays */
};

/* An eliminated bit. Its old rules are in `replaced`, from the previous removal's end up to this
 * one's. */
struct removal {
    int bit;
    uint32_t end;
};

struct elimination {
    struct scope *scope;
    const struct car_ranges *ranges;
    struct rule_set set;
    struct bit *bits; /* null until it is first run */
    int bit_count, goal;
    ARRAY(uint64_t) heap; /* a cost, and in the low half a bit */
    ARRAY(struct removal) removals;
    index_array replaced;

    bool is_finished;
    literal_array kept;
    struct interner states;
    index_array parents, flips; /* by state */
    uint32_t next;
    uint64_t *state;
};

struct elimination *elimination_new(struct scope *scope, const struct car_ranges *ranges)
{
    assert(ranges_allow_exit(ranges));
    struct elimination *elimination = NEW(scope, struct elimination, 1);
    scope = scope_open(scope);
    *elimination = (struct elimination){scope, ranges, .states.scope = scope};
    return elimination;
}

/* The bit's key in the heap, or UINT64_MAX if it cannot be eliminated now. */
static uint64_t key_of(const struct elimination *elimination, int bit)
{
    const struct rule_set *set = &elimination->set;
    uint64_t pairs =
        (uint64_t)set->holders[literal_slot(bit)].live * set->holders[literal_slot(-bit)].live;
    if (elimination->bits[bit].is_gone || bit == elimination->goal || set->owned[bit].live ||
        pairs > MAX_RESOLVENTS)
        return UINT64_MAX;
    return (pairs + (uint64_t)OWNER_PENALTY * elimination->bits[bit].foreseen) << 32 |
           (uint32_t)bit;
}

static void offer(struct elimination *elimination, int bit)
{
    uint64_t key = key_of(elimination, bit);
    if (key == UINT64_MAX)
        return;
    size_t at = elimination->heap.count;
    ARRAY_PUSH(elimination->scope, elimination->heap, key);
    uint64_t *heap = elimination->heap.items;
    for (; at > 0 && heap[(at - 1) / 2] > key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
}

static uint64_t take_cheapest(struct elimination *elimination)
{
    assert(elimination->heap.count > 0);
    uint64_t *heap = elimination->heap.items, least = heap[0],
             last = heap[--elimination->heap.count];
    size_t at = 0, count = elimination->heap.count;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    assert(heap[0] >= least);
    scope_tick(elimination->scope, 20);
    return least;
}

static void begin(struct elimination *elimination)
{
    const struct car_ranges *ranges = elimination->ranges;
    struct scope *scratch = scope_open(elimination->scope);
    struct cnf cnf = {scratch};
    struct position_bits positions = encode_positions(scratch, &cnf, ranges);
    elimination->set = rule_set_make(elimination->scope, &cnf);
    elimination->bit_count = cnf.variable_count;
    elimination->goal = position_reaches(&positions, ranges->target, ranges->goal);
    assert(elimination->goal > 0 && elimination->goal <= elimination->bit_count);
    elimination->bits = NEW(elimination->scope, struct bit, (size_t)cnf.variable_count + 1);
    for (uint32_t i = 0; i < ranges->count; i++) {
        const struct mover *mover = &ranges->movers[i];
        for (int32_t position = mover->low + 1; position <= mover->high; position++) {
            int literal = position_at_least(&positions, i, position);
            elimination->bits[literal_variable(literal)] =
                (struct bit){{mover->car, literal > 0 ? 1 : -1}};
        }
    }
    scope_close(scratch);
    for (int bit = 1; bit <= elimination->bit_count; bit++)
        offer(elimination, bit);
}

/* A bit whose cost changes is simply offered again, so a key that is out of date is skipped. */
static void eliminate_cheapest(struct elimination *elimination)
{
    uint64_t key = take_cheapest(elimination);
    int bit = (int)(uint32_t)key;
    if (key != key_of(elimination, bit))
        return;
    struct rule_set *set = &elimination->set;
    if (!elimination->bits[bit].foreseen &&
        (elimination->bits[bit].foreseen = rule_set_foresee(set, bit)) != NO_NEW_OWNER) {
        offer(elimination, bit);
        return;
    }
    set->touched.count = 0;
    elimination->bits[bit].is_gone = true;
    rule_set_eliminate(set, bit, &elimination->replaced);
    ARRAY_PUSH(elimination->scope, elimination->removals,
               (struct removal){bit, (uint32_t)elimination->replaced.count});
    for (size_t i = 0; i < set->touched.count; i++) {
        elimination->bits[set->touched.items[i]].foreseen = NO_NEW_OWNER;
        if (!set->marks[set->touched.items[i]])
            offer(elimination, set->touched.items[i]);
        set->marks[set->touched.items[i]] = 1;
    }
    for (size_t i = 0; i < set->touched.count; i++)
        set->marks[set->touched.items[i]] = 0;
}

/* ---- The search over the bits that are left ---- */

static void add_state(struct elimination *elimination, uint32_t parent, uint32_t flip)
{
    size_t size = bits_words(elimination->kept.count) * sizeof *elimination->state;
    if (interner_add(&elimination->states, elimination->state, size) < elimination->parents.count)
        return;
    ARRAY_PUSH(elimination->scope, elimination->parents, parent);
    ARRAY_PUSH(elimination->scope, elimination->flips, flip);
}

static void begin_search(struct elimination *elimination)
{
    for (int bit = 1; bit <= elimination->bit_count; bit++) {
        elimination->bits[bit].place = (uint32_t)elimination->kept.count;
        if (!elimination->bits[bit].is_gone)
            ARRAY_PUSH(elimination->scope, elimination->kept, bit);
    }
    elimination->is_finished = 2 * elimination->kept.count > (size_t)elimination->bit_count + 64;
    elimination->state = NEW(elimination->scope, uint64_t, bits_words(elimination->kept.count));
    add_state(elimination, 0, 0);
}

/* Whether the state in hand satisfies the list's rules. A rule with an owner counts only in its
 * owner's list. */
static bool all_hold(struct elimination *elimination, struct rule_list *list)
{
    const struct rule_set *set = &elimination->set;
    const index_array *rules = live_rules(&elimination->set, list);
    for (size_t i = 0; i < rules->count; i++) {
        struct rule rule = set->rules.items[rules->items[i]];
        const int *literal = set->literals.items + rule.first, *end = literal + rule.size;
        if (rule.owner && list != &set->owned[rule.owner])
            continue;
        while (literal < end &&
               bits_has(elimination->state, elimination->bits[literal_variable(*literal)].place) !=
                   (*literal > 0))
            literal++;
        assert(literal == end || !elimination->bits[literal_variable(*literal)].is_gone);
        if (literal == end)
            return false;
    }
    return true;
}

/* Returns whether the last state that it added has the target at the exit. */
static bool expand(struct elimination *elimination, uint32_t parent)
{
    struct rule_set *set = &elimination->set;
    uint64_t *state = elimination->state;
    bits_copy(state, interner_key(&elimination->states, parent),
              bits_words(elimination->kept.count));
    for (uint32_t place = 0; place < elimination->kept.count; place++) {
        int bit = elimination->kept.items[place], lost = bits_has(state, place) ? bit : -bit;
        state[place / 64] ^= (uint64_t)1 << (place % 64);
        if (all_hold(elimination, &set->holders[literal_slot(lost)]) &&
            all_hold(elimination, &set->owned[bit])) {
            scope_tick(elimination->scope, 30);
            add_state(elimination, parent, (uint32_t)bit);
            assert(bit != elimination->goal || ARRAY_LAST(elimination->flips) == (uint32_t)bit);
            if (bit == elimination->goal)
                return true;
        }
        state[place / 64] ^= (uint64_t)1 << (place % 64);
    }
    return false;
}

/* ---- Putting the steps back ---- */

/* If flipping some bit would break this rule, the eliminated bit must flip first. */
struct watch {
    int bit;
    uint32_t rule;
};

typedef ARRAY(struct watch) watch_array;

struct pending_flip {
    int bit;
    uint32_t watched;
};

/* Lists for each bit the old rules that flipping it might break, those of the latest elimination
 * first. */
static watch_array *list_watches(const struct elimination *elimination)
{
    const struct rule_set *set = &elimination->set;
    watch_array *watches = NEW(elimination->scope, watch_array, (size_t)elimination->bit_count + 1);
    for (size_t i = elimination->removals.count; i-- > 0;) {
        struct removal removal = elimination->removals.items[i];
        for (uint32_t at = i ? elimination->removals.items[i - 1].end : 0; at < removal.end; at++) {
            struct watch watch = {removal.bit, elimination->replaced.items[at]};
            struct rule rule = set->rules.items[watch.rule];
            assert(rule.is_dropped);
            for (uint32_t j = 0; j < (rule.owner ? 1 : rule.size); j++) {
                int bit =
                    rule.owner ? rule.owner : literal_variable(set->literals.items[rule.first + j]);
                if (bit != removal.bit)
                    ARRAY_PUSH(elimination->scope, watches[bit], watch);
            }
        }
    }
    return watches;
}

/* Whether the rule would still hold after the bit `flipped` changed. */
static bool survives(const struct rule_set *set, struct rule rule, const bool *values, int flipped)
{
    for (uint32_t i = 0; i < rule.size; i++) {
        int literal = set->literals.items[rule.first + i], bit = literal_variable(literal);
        if ((values[bit] != (bit == flipped)) == (literal > 0))
            return true;
    }
    return false;
}

static move_array recover_moves(struct elimination *elimination)
{
    struct scope *scope = elimination->scope;
    const struct rule_set *set = &elimination->set;
    const watch_array *watches = list_watches(elimination);
    bool *values = NEW(scope, bool, (size_t)elimination->bit_count + 1);
    ARRAY(struct pending_flip) stack = {0};
    move_array moves = {0};
    for (uint32_t state = (uint32_t)elimination->parents.count - 1; state > 0;
         state = elimination->parents.items[state])
        ARRAY_PUSH(scope, stack, (struct pending_flip){(int)elimination->flips.items[state]});
    while (stack.count) {
        struct pending_flip *top = &ARRAY_LAST(stack);
        scope_tick(scope, 5);
        if (top->watched < watches[top->bit].count) {
            struct watch watch = watches[top->bit].items[top->watched++];
            assert(elimination->bits[watch.bit].is_gone && watch.bit != top->bit);
            if (!survives(set, set->rules.items[watch.rule], values, top->bit))
                ARRAY_PUSH(scope, stack, (struct pending_flip){watch.bit});
            continue;
        }
        struct move step = elimination->bits[top->bit].step;
        assert(step.distance == 1 || step.distance == -1);
        step.distance *= values[top->bit] ? -1 : 1;
        values[top->bit] = !values[top->bit];
        ARRAY_PUSH(scope, moves, step);
        stack.count--;
    }
    assert(values[elimination->goal]);
    return moves;
}

enum answer elimination_run(struct elimination *elimination, int64_t work, move_array *moves)
{
    const struct task *task = elimination->scope->task;
    if (!elimination->bits)
        begin(elimination);
    for (int64_t limit = task->work + work; !elimination->is_finished && task->work < limit;) {
        if (elimination->heap.count) {
            eliminate_cheapest(elimination);
        } else if (!elimination->state) {
            begin_search(elimination);
        } else if (elimination->next == elimination->parents.count) {
            return ANSWER_NO;
        } else if (expand(elimination, elimination->next++)) {
            *moves = recover_moves(elimination);
            elimination->is_finished = true;
            return ANSWER_YES;
        }
    }
    return ANSWER_UNDECIDED;
}
