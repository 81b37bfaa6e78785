/* The engine for small boards, such as 6x6. A *stop* is one position of one car, and each has a
 * bit, with a car's stops side by side. A state is the word of the stops that the cars are at. The
 * stops that those overlap come from a table for each byte, and one flood along the free bits then
 * gives the moves of all the cars at once.
 *
 * It skips moves that commute, by the rule of bitboard.c. After a move, a move of an earlier car is
 * tried only if it was not possible before, or would have stood in the way.
 *
 * A branch that cannot be predicted costs as much as a whole state. So states are taken a block at
 * a time, in passes that have hardly any. The tests compare this engine with plain.c. */
#include <assert.h>

#include "puzzles/rush/solver/bfs/bfs.h"
#include "puzzles/rush/solver/bfs/key_table.h"

enum { MAX_STOPS = 64, MAX_SPAN = 8, MAX_AREA = 256, BLOCK = 32 };

struct stop {
    uint64_t own; /* all the stops of its car */
    /* By where the car came from, counting from its first stop: the stops of this car and later
     * ones, and those that overlap its way. */
    uint64_t after[MAX_SPAN];
    uint32_t first;
};

struct state {
    uint64_t stops;
    uint64_t moves, tries; /* the stops that one move leads to, and those of them worth trying */
    uint32_t parent;
};

struct stop_search {
    struct bfs base;
    uint64_t forward, backward;      /* the stops that a car can enter going each way */
    uint64_t goal;                   /* 0 if the target cannot get there */
    uint32_t first_stops[MAX_STOPS]; /* by mover */
    struct stop stops[MAX_STOPS];
    uint64_t overlaps[8][256];
    ARRAY(struct state) states;
    struct key_table table;
};

ALWAYS_INLINE uint64_t moves_of(const struct stop_search *search, uint64_t stops, bool steps)
{
    uint64_t blocked = 0;
#pragma GCC unroll 8
    for (int byte = 0; byte < 8; byte++)
        blocked |= search->overlaps[byte][stops >> 8 * byte & 0xFF];
    uint64_t ahead = search->forward & ~blocked, behind = search->backward & ~blocked;
    uint64_t forward = stops << 1 & ahead, backward = stops >> 1 & behind;
    if (steps)
        return forward | backward;
    /* A carry runs up through the free stops. Downward, each shift doubles the distance. */
    backward |= backward >> 1 & behind;
    behind &= behind >> 1;
    backward |= backward >> 2 & behind;
    behind &= behind >> 2;
    return (ahead & ~(ahead + forward)) | backward | (backward >> 4 & behind);
}

static struct state first_state(const struct stop_search *search, uint64_t stops)
{
    uint64_t moves = moves_of(search, stops, search->base.metric == METRIC_STEPS);
    return (struct state){stops, moves, moves};
}

/* Makes room for so many more states. */
static void make_room(struct stop_search *search, size_t more)
{
    size_t count = search->base.count;
    ARRAY_RESERVE(search->base.scope, search->states, count + more + 1);
    if (key_table_renew(search->base.scope, &search->table, count + more))
        for (size_t i = 0; i < count; i++)
            key_table_add(search->table, search->states.items[i].stops);
}

/* Lists each try as its state's index in the block, times MAX_STOPS, plus the stop. A few are
 * written whether or not there are so many. */
ALWAYS_INLINE size_t list_tries(const struct state *block, uint32_t size, uint16_t *tries)
{
    enum { AT_ONCE = 4 };
    size_t count = 0;
    for (uint32_t i = 0; i < size; i++) {
        uint16_t *next = tries + count;
        uint64_t left = block[i].tries;
        count += (size_t)__builtin_popcountll(left);
        do {
#pragma GCC unroll 4
            for (int j = 0; j < AT_ONCE; j++, left &= left - 1)
                *next++ =
                    (uint16_t)(i * MAX_STOPS + (uint32_t)__builtin_ctzll(left | UINT64_C(1) << 63));
        } while (left);
    }
    return count;
}

ALWAYS_INLINE uint64_t after_try(const struct stop_search *search, const struct state *block,
                                 uint32_t try)
{
    return (block[try / MAX_STOPS].stops & ~search->stops[try % MAX_STOPS].own) |
           UINT64_C(1) << try % MAX_STOPS;
}

/* Returns the stops that the new states have or, if it looks ahead, can move to. */
ALWAYS_INLINE uint64_t expand_block(struct stop_search *search, uint32_t size, bool steps)
{
    struct bfs *bfs = &search->base;
    uint16_t tries[BLOCK * MAX_STOPS + MAX_STOPS];
    size_t try_count = list_tries(search->states.items + bfs->next, size, tries), count = 0;
    make_room(search, try_count);
    const struct state *block = search->states.items + bfs->next;
    struct state *restrict fresh = search->states.items + bfs->count;
    const struct key_table table = search->table;
    /* Where a store goes must not depend on a lookup, or the next lookup would wait for it. */
    bool is_new[BLOCK * MAX_STOPS];
    for (size_t i = 0; i < try_count; i++)
        is_new[i] = key_table_add(table, after_try(search, block, tries[i]));
    for (size_t i = 0; i < try_count; i++) {
        tries[count] = tries[i];
        count += is_new[i];
    }
    uint64_t reached = 0;
    for (size_t i = 0; i < count; i++) {
        const struct state *parent = &block[tries[i] / MAX_STOPS];
        const struct stop *stop = &search->stops[tries[i] % MAX_STOPS];
        uint32_t from = (uint32_t)__builtin_ctzll(parent->stops & stop->own) - stop->first;
        fresh[i].stops = after_try(search, block, tries[i]);
        uint64_t moves = fresh[i].moves = moves_of(search, fresh[i].stops, steps);
        /* The same car again would make no new move, though it would make a new step. */
        fresh[i].tries =
            moves & (stop->after[from] | ~parent->moves) & (steps ? UINT64_MAX : ~stop->own);
        fresh[i].parent = bfs->next + tries[i] / MAX_STOPS;
        reached |= bfs->looks_ahead ? moves : fresh[i].stops;
    }
    bfs->next += size;
    bfs->count += (uint32_t)count;
    return reached;
}

/* Of the states from `first` on, finds the first that is solved or, if it looks ahead, has the way
 * out clear. In that case it adds the state in which the target has driven out. */
static void note_solved(struct stop_search *search, uint32_t first)
{
    struct bfs *bfs = &search->base;
    struct state *states = search->states.items;
    while (!((bfs->looks_ahead ? states[first].moves : states[first].stops) & search->goal))
        first++;
    bfs->solved = bfs->looks_ahead ? bfs->count++ : first;
    if (bfs->looks_ahead)
        states[bfs->solved] = (struct state){
            (states[first].stops & ~search->stops[__builtin_ctzll(search->goal)].own) |
                search->goal,
            .parent = first};
}

FOR_EACH_PROCESSOR static void expand(struct bfs *bfs, uint32_t end)
{
    struct stop_search *search = (struct stop_search *)bfs;
    scope_tick(bfs->scope,
               (size_t)(end - bfs->next) * (key_table_is_small(search->table) ? 20 : 80));
    while (bfs->next < end && bfs->solved == NO_ID) {
        uint32_t size = MIN(end - bfs->next, BLOCK), first = bfs->count;
        uint64_t reached = bfs->metric == METRIC_STEPS ? expand_block(search, size, true)
                                                       : expand_block(search, size, false);
        if (bfs->seeking && (reached & search->goal))
            note_solved(search, first);
    }
}

static void restart(struct bfs *bfs, const uint32_t *states, size_t count)
{
    struct stop_search *search = (struct stop_search *)bfs;
    key_table_clear(search->table);
    for (size_t i = 0; i < count; i++) {
        assert(i == 0 || states[i - 1] < states[i]);
        struct state *state = &search->states.items[i];
        *state = search->states.items[states[i]];
        state->tries = state->moves;
        key_table_add(search->table, state->stops);
    }
    bfs->count = (uint32_t)count;
}

static int32_t position(const struct bfs *bfs, uint32_t state, uint32_t mover)
{
    assert(state < bfs->count && mover < bfs->ranges->count);
    const struct stop_search *search = (const struct stop_search *)bfs;
    return bfs->ranges->movers[mover].low +
           __builtin_ctzll(search->states.items[state].stops >> search->first_stops[mover]);
}

static uint32_t parent(const struct bfs *bfs, uint32_t state)
{
    return ((const struct stop_search *)bfs)->states.items[state].parent;
}

static const struct engine ENGINE = {restart, expand, position, parent};

/* Numbers the stops, and finds for each the stops of other cars that it overlaps. */
static void lay_out(struct stop_search *search, uint64_t overlapped[MAX_STOPS])
{
    const struct car_ranges *ranges = search->base.ranges;
    uint64_t covering[MAX_AREA] = {0};
    for (int pass = 0; pass < 2; pass++) {
        uint32_t stop = 0;
        for (const struct mover *mover = ranges->movers; mover < ranges->movers + ranges->count;
             mover++) {
            uint32_t first = search->first_stops[mover - ranges->movers] = stop;
            uint64_t own = ((UINT64_C(2) << (mover->high - mover->low)) - 1) << first;
            search->forward |= own & own << 1;
            search->backward |= own & own >> 1;
            for (int32_t at = mover->low; at <= mover->high; at++, stop++) {
                search->stops[stop].own = own;
                search->stops[stop].first = first;
                for (int32_t offset = 0; offset < mover->piece.length; offset++) {
                    uint64_t *cell = &covering[ranges_cell(ranges, mover->piece, at + offset)];
                    *cell |= UINT64_C(1) << stop;
                    overlapped[stop] |= *cell & ~own;
                }
            }
        }
    }
}

static void fill_tables(struct stop_search *search, const uint64_t overlapped[MAX_STOPS])
{
    for (uint32_t to = 0; to < MAX_STOPS && search->stops[to].own; to++) {
        struct stop *stop = &search->stops[to];
        for (uint32_t from = stop->first; from < MAX_STOPS && stop->own >> from & 1; from++) {
            stop->after[from - stop->first] = UINT64_MAX << stop->first;
            for (uint32_t way = MIN(from, to); way <= MAX(from, to); way++)
                stop->after[from - stop->first] |= overlapped[way];
        }
    }
    for (size_t byte = 0; byte < 8; byte++)
        for (size_t bit = 0; bit < 8; bit++)
            for (size_t rest = 0; rest < (size_t)1 << bit; rest++)
                search->overlaps[byte][rest + ((size_t)1 << bit)] =
                    search->overlaps[byte][rest] | overlapped[8 * byte + bit];
}

struct bfs *stops_bfs_new(struct scope *scope, const struct car_ranges *ranges, enum metric metric)
{
    int32_t count = 0;
    for (const struct mover *mover = ranges->movers; mover < ranges->movers + ranges->count;
         mover++)
        if (mover->high - mover->low >= MAX_SPAN ||
            (count += mover->high - mover->low + 1) > MAX_STOPS)
            return NULL;
    if ((int64_t)ranges->height * ranges->width > MAX_AREA)
        return NULL;
    struct stop_search *search = NEW(scope, struct stop_search, 1);
    uint64_t overlapped[MAX_STOPS] = {0}, start = 0;
    search->base = (struct bfs){&ENGINE, scope, ranges, metric};
    lay_out(search, overlapped);
    fill_tables(search, overlapped);
    for (uint32_t i = 0; i < ranges->count; i++) {
        const struct mover *mover = &ranges->movers[i];
        uint64_t first = UINT64_C(1) << search->first_stops[i];
        start |= first << (mover->piece.position - mover->low);
        if (i == ranges->target && ranges_allow_exit(ranges))
            search->goal = first << (ranges->goal - mover->low);
    }
    make_room(search, FIRST_KEYS);
    search->states.items[search->base.count++] = first_state(search, start);
    key_table_add(search->table, start);
    search->base.looks_ahead =
        search->goal && !((start | search->states.items[0].moves) & search->goal);
    return &search->base;
}
