/* The engine for boards of a middling size. A state is a word of packed positions and a word of
 * occupied cells, in which only cells that two cars can reach have a bit.
 *
 * Most moves lead to a state that is already known, because independent moves commute. Breadth-
 * first search with a fixed order of cars first reaches each state by its lexicographically least
 * shortest path, and that path never has a car followed by an earlier one that it does not touch.
 * So after a move only later cars are tried, and earlier ones going towards a cell that it touched.
 *
 * Skipping moves that commute is a form of partial-order reduction, also known as move pruning. The
 * rule used here is particular to this problem. The tests compare this engine with plain.c. */
#include <assert.h>

#include "puzzles/rush/solver/bfs/bfs.h"
#include "puzzles/rush/solver/bfs/key_table.h"

enum {
    MAX_MOVERS = 27,
    MOVER_BITS = 5,
    MAX_AREA = 4096,
    MAX_STOPS = 256, /* positions of all the movers together */
    EDGE_BIT = 63,   /* always occupied, and ahead of every car at the end of its range */
};

/* One position of one car. */
struct stop {
    uint64_t cells;
    uint64_t ahead[2];  /* the cell that it enters going backward, and forward; 0 if uncontested */
    uint64_t beyond[2]; /* all the cells that it might enter going each way, and the edge */
    uint32_t touching;  /* the movers that can reach any of its cells */
};

struct field {
    const struct stop *stops;
    uint32_t shift, mask;
};

struct state {
    uint64_t key, occupied;
    union {
        uint64_t swept;     /* until it is expanded: the cells that the move to it touched */
        uint64_t open_ways; /* afterwards: the ways in which a car can go from it */
    };
    uint32_t parent;
    uint32_t last; /* the movers that this move may have affected, shifted left, and its own */
};

struct bitboard {
    struct bfs base;
    struct field fields[MAX_MOVERS];
    struct stop stops[MAX_STOPS];
    uint32_t stop_count;
    const struct stop *goal_stop; /* null if the target cannot get there */
    ARRAY(struct state) states;
    struct key_table table;
};

static const uint64_t NEVER_ZERO = (uint64_t)1 << 63, EVERYWHERE = ~(uint64_t)0;

static void add_all_keys(struct bitboard *board)
{
    for (uint32_t i = 0; i < board->base.count; i++) {
        key_table_add(board->table, board->states.items[i].key);
        scope_tick(board->base.scope, 1);
    }
}

/* Makes room for the neighbours of at least one more state. Returns the greatest count of states at
 * which it is still safe to expand one. */
static uint32_t make_room(struct bitboard *board)
{
    size_t needed = (size_t)board->base.count + board->stop_count;
    if (key_table_renew(board->base.scope, &board->table, needed))
        add_all_keys(board);
    ARRAY_RESERVE(board->base.scope, board->states, needed);
    return (uint32_t)MIN(board->states.capacity, key_table_room(board->table)) - board->stop_count;
}

/* A state that no move led to. */
static struct state first_state(const struct car_ranges *ranges, uint64_t key, uint64_t occupied)
{
    assert(ranges->count + MOVER_BITS <= 32);
    return (struct state){
        key, occupied, {EVERYWHERE}, 0, (((uint32_t)1 << ranges->count) - 1) << MOVER_BITS};
}

ALWAYS_INLINE const struct stop *stop_in(struct field field, uint64_t key)
{
    return field.stops + (key >> field.shift & field.mask);
}

/* The ways worth trying. A set of ways has bit 2 * mover for backward, and the next for forward.
 * A car that the last move did not affect can go as it could before. */
ALWAYS_INLINE uint64_t find_ways(const struct bitboard *board, struct state *state, uint64_t open)
{
    uint64_t towards = 0;
    for (uint32_t left = state->last >> MOVER_BITS; left; left &= left - 1) {
        uint32_t mover = (uint32_t)__builtin_ctz(left);
        const struct stop *stop = stop_in(board->fields[mover], state->key);
        uint64_t own =
            !(state->occupied & stop->ahead[0]) + 2U * !(state->occupied & stop->ahead[1]);
        uint64_t meeting =
            !!(state->swept & stop->beyond[0]) + 2U * !!(state->swept & stop->beyond[1]);
        open = (open & ~((uint64_t)3 << 2 * mover)) | own << 2 * mover;
        towards |= meeting << 2 * mover;
    }
    state->open_ways = open;
    return open & towards;
}

/* The cells between the target and the exit. */
ALWAYS_INLINE uint64_t way_out(const struct bitboard *board, uint64_t key)
{
    const struct car_ranges *ranges = board->base.ranges;
    const struct stop *stop = stop_in(board->fields[ranges->target], key);
    return stop->beyond[ranges->goal > 0] ^ (uint64_t)1 << EDGE_BIT;
}

/* Adds the state in which the target has driven out from this one. */
static void drive_out(struct bitboard *board, uint32_t from)
{
    struct field field = board->fields[board->base.ranges->target];
    struct state state = board->states.items[from];
    assert(board->goal_stop && !(state.occupied & way_out(board, state.key)));
    assert(board->base.count < board->states.capacity);
    state.key += (uint64_t)(board->goal_stop - stop_in(field, state.key)) << field.shift;
    state.parent = from;
    board->states.items[board->base.solved = board->base.count++] = state;
}

/* Expands states until `end`, until there are more than `room`, or until one is solved. */
ALWAYS_INLINE void expand_states(struct bitboard *board, uint32_t end, uint32_t room, bool steps)
{
    struct state *restrict states = board->states.items;
    const struct key_table table = board->table;
    const bool looks_ahead = board->base.looks_ahead;
    const struct stop *goal = board->base.seeking ? board->goal_stop : NULL;
    uint32_t index = board->base.next, count = board->base.count, solved = NO_ID;
    for (; index < end && count <= room && solved == NO_ID; index++) {
        const struct state state = states[index];
        uint64_t blocking = looks_ahead ? way_out(board, state.key) : EVERYWHERE;
        uint64_t inherited = state.swept == EVERYWHERE ? 0 : states[state.parent].open_ways;
        uint64_t ways = find_ways(board, &states[index], inherited);
        uint64_t from_last = ~(uint64_t)0 << 2 * (state.last % (1 << MOVER_BITS));
        ways |= states[index].open_ways & from_last;
        /* The same car again would make no new move, though it would make a new step. */
        if (!steps && state.swept != EVERYWHERE)
            ways &= ~(from_last ^ from_last << 2);
        for (; ways; ways &= ways - 1) {
            uint32_t way = (uint32_t)__builtin_ctzll(ways), mover = way / 2, forward = way % 2;
            struct field field = board->fields[mover];
            const struct stop *stop = stop_in(field, state.key);
            assert(mover < board->base.ranges->count);
            assert((state.occupied & stop->cells) == stop->cells);
            ptrdiff_t direction = 2 * (ptrdiff_t)forward - 1;
            uint64_t key = state.key, others = state.occupied ^ stop->cells, swept = stop->cells;
            uint32_t affected = stop->touching | (uint32_t)1 << mover;
            do {
                stop += direction;
                key += (uint64_t)direction << field.shift;
                assert(stop == stop_in(field, key)); /* no carry into another field */
                assert(!(others & stop->cells));
                assert(count < board->states.capacity);
                swept |= stop->cells;
                affected |= stop->touching;
                states[count] = (struct state){
                    key, others | stop->cells, {swept}, index, affected << MOVER_BITS | mover};
                if (stop == goal || !((others | stop->cells) & blocking))
                    solved = count;
                count += key_table_add(table, key);
            } while (!steps && !(others & stop->ahead[forward]));
        }
    }
    assert(solved == NO_ID || solved < count);
    board->base.next = index;
    board->base.count = count;
    board->base.solved = solved;
    if (looks_ahead && solved != NO_ID)
        drive_out(board, solved);
}

FOR_EACH_PROCESSOR static void expand(struct bfs *bfs, uint32_t end)
{
    struct bitboard *board = (struct bitboard *)bfs;
    scope_tick(bfs->scope,
               (size_t)(end - bfs->next) * (key_table_is_small(board->table) ? 20 : 80));
    while (bfs->next < end && bfs->solved == NO_ID) {
        uint32_t room = make_room(board);
        if (bfs->metric == METRIC_STEPS)
            expand_states(board, end, room, true);
        else
            expand_states(board, end, room, false);
    }
}

static void restart(struct bfs *bfs, const uint32_t *states, size_t count)
{
    struct bitboard *board = (struct bitboard *)bfs;
    for (size_t i = 0; i < count; i++) {
        assert(i == 0 || states[i - 1] < states[i]);
        struct state kept = board->states.items[states[i]];
        board->states.items[i] = first_state(bfs->ranges, kept.key, kept.occupied);
    }
    bfs->count = (uint32_t)count;
    key_table_clear(board->table);
    add_all_keys(board);
}

static int32_t position(const struct bfs *bfs, uint32_t state, uint32_t mover)
{
    assert(state < bfs->count && mover < bfs->ranges->count);
    const struct bitboard *board = (const struct bitboard *)bfs;
    struct field field = board->fields[mover];
    return bfs->ranges->movers[mover].low +
           (int32_t)(board->states.items[state].key >> field.shift & field.mask);
}

static uint32_t parent(const struct bfs *bfs, uint32_t state)
{
    return ((const struct bitboard *)bfs)->states.items[state].parent;
}

static const struct engine ENGINE = {restart, expand, position, parent};

/* Gives each contested cell a bit. False if there are too many. */
static bool number_cells(const struct car_ranges *ranges, uint32_t *reachers, uint64_t *bit_of)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < ranges->count; i++) {
        struct piece reach = mover_reach(&ranges->movers[i]);
        for (int32_t offset = 0; offset < reach.length; offset++) {
            size_t cell = ranges_cell(ranges, reach, reach.position + offset);
            if (reachers[cell] && !bit_of[cell]) {
                if (bits == EDGE_BIT)
                    return false;
                bit_of[cell] = (uint64_t)1 << bits++;
            }
            reachers[cell] |= (uint32_t)1 << i;
        }
    }
    return true;
}

static void add_stops(struct bitboard *board, const struct mover *mover, const uint32_t *reachers,
                      const uint64_t *bit_of)
{
    const struct car_ranges *ranges = board->base.ranges;
    struct piece piece = mover->piece;
    for (int32_t at = mover->low; at <= mover->high; at++) {
        struct stop stop = {.ahead = {at > mover->low ? bit_of[ranges_cell(ranges, piece, at - 1)]
                                                      : (uint64_t)1 << EDGE_BIT,
                                      at < mover->high
                                          ? bit_of[ranges_cell(ranges, piece, at + piece.length)]
                                          : (uint64_t)1 << EDGE_BIT}};
        for (int32_t offset = 0; offset < piece.length; offset++) {
            stop.cells |= bit_of[ranges_cell(ranges, piece, at + offset)];
            stop.touching |= reachers[ranges_cell(ranges, piece, at + offset)];
        }
        if (mover == &ranges->movers[ranges->target] && at == ranges->goal)
            board->goal_stop = &board->stops[board->stop_count];
        assert(board->stop_count < MAX_STOPS);
        board->stops[board->stop_count++] = stop;
    }
    struct stop *stops = board->stops + board->stop_count - 1 - (mover->high - mover->low);
    for (int32_t i = 0, last = mover->high - mover->low; i <= last; i++) {
        stops[i].beyond[0] = stops[i].ahead[0] | (i ? stops[i - 1].beyond[0] : 0);
        stops[last - i].beyond[1] =
            stops[last - i].ahead[1] | (i ? stops[last - i + 1].beyond[1] : 0);
    }
}

/* Gives each mover its field and its stops. Returns the board's own state, or one with a key of 0
 * if the board does not fit. */
static struct state lay_out(struct scope *scope, struct bitboard *board)
{
    const struct car_ranges *ranges = board->base.ranges;
    size_t area = (size_t)ranges->height * (size_t)ranges->width;
    uint32_t *reachers = NEW(scope, uint32_t, area), shift = 0;
    uint64_t *bit_of = NEW(scope, uint64_t, area);
    struct state start = first_state(ranges, NEVER_ZERO, (uint64_t)1 << EDGE_BIT);
    if (!number_cells(ranges, reachers, bit_of))
        return (struct state){0};
    for (uint32_t i = 0; i < ranges->count; i++) {
        const struct mover *mover = &ranges->movers[i];
        uint32_t span = (uint32_t)(mover->high - mover->low), width = bit_length(span | 1);
        uint32_t offset = (uint32_t)(mover->piece.position - mover->low);
        if (shift + width > 63 || board->stop_count + span >= MAX_STOPS)
            return (struct state){0};
        board->fields[i] =
            (struct field){&board->stops[board->stop_count], shift, ((uint32_t)1 << width) - 1};
        add_stops(board, mover, reachers, bit_of);
        assert(offset <= span && span <= board->fields[i].mask);
        assert(!(start.occupied & board->fields[i].stops[offset].cells));
        start.key |= (uint64_t)offset << shift;
        start.occupied |= board->fields[i].stops[offset].cells;
        shift += width;
    }
    return start;
}

struct bfs *bitboard_bfs_new(struct scope *scope, const struct car_ranges *ranges)
{
    if (ranges->count > MAX_MOVERS || (int64_t)ranges->height * ranges->width > MAX_AREA)
        return NULL;
    struct bitboard *board = NEW(scope, struct bitboard, 1);
    board->base = (struct bfs){&ENGINE, scope, ranges, .count = 1};

    struct state start = lay_out(scope, board);
    if (!start.key)
        return NULL;
    ARRAY_RESERVE(scope, board->states, FIRST_KEYS);
    board->states.items[0] = start;
    board->base.looks_ahead = board->goal_stop && (start.occupied & way_out(board, start.key));
    make_room(board);
    return &board->base;
}
