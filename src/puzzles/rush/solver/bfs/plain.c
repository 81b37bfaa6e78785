/* The plain engine, for a board of any size. It paints each state on a grid and tries every move,
 * so it plainly misses none. Only the movers are painted, because their ranges (car_ranges.h)
 * already keep them off the frozen pieces. This is textbook breadth-first search, and the twin
 * against which bitboard.c is tested. */
#include <assert.h>
#include <string.h>

#include "base/containers/bits.h"
#include "puzzles/rush/solver/bfs/bfs.h"

/* Where a mover's position is in a key. No field straddles two words. */
struct field {
    uint32_t word, shift;
    uint64_t mask;
};

struct plain {
    struct bfs base;
    struct field *fields;
    size_t key_bytes;
    struct interner keys;
    index_array parents;
    uint64_t *key;  /* of the state in hand */
    bool *occupied; /* by cell; all false between states */
};

static int32_t position_in(const struct plain *plain, const uint64_t *key, uint32_t mover)
{
    struct field field = plain->fields[mover];
    return plain->base.ranges->movers[mover].low +
           (int32_t)(key[field.word] >> field.shift & field.mask);
}

static void set_position(struct plain *plain, uint32_t mover, int32_t position)
{
    struct field field = plain->fields[mover];
    plain->key[field.word] &= ~(field.mask << field.shift);
    assert((uint64_t)(position - plain->base.ranges->movers[mover].low) <= field.mask);
    plain->key[field.word] |= (uint64_t)(position - plain->base.ranges->movers[mover].low)
                              << field.shift;
}

static void paint(struct plain *plain, bool occupied)
{
    const struct car_ranges *ranges = plain->base.ranges;
    for (uint32_t i = 0; i < ranges->count; i++) {
        struct piece piece = ranges->movers[i].piece;
        int32_t position = position_in(plain, plain->key, i);
        assert(position <= ranges->movers[i].high);
        assert(plain->occupied[ranges_cell(ranges, piece, position)] != occupied);
        for (int32_t offset = 0; offset < piece.length; offset++)
            plain->occupied[ranges_cell(ranges, piece, position + offset)] = occupied;
    }
}

/* Adds the state in hand to the search. If `known` is given, it adds nothing, and instead lists the
 * state there if the search already has it. */
static void visit(struct plain *plain, uint32_t parent, index_array *known)
{
    struct bfs *bfs = &plain->base;
    scope_tick(bfs->scope, 30 + plain->key_bytes / 8);
    if (known) {
        uint32_t state = interner_find(&plain->keys, plain->key, plain->key_bytes);
        if (state != NO_ID)
            ARRAY_PUSH(bfs->scope, *known, state);
    } else if (interner_add(&plain->keys, plain->key, plain->key_bytes) == bfs->count) {
        assert(plain->parents.count == bfs->count);
        ARRAY_PUSH(bfs->scope, plain->parents, parent);
        if (bfs->seeking && bfs->solved == NO_ID &&
            position_in(plain, plain->key, bfs->ranges->target) == bfs->ranges->goal)
            bfs->solved = bfs->count;
        bfs->count++;
    }
}

static void visit_neighbours(struct plain *plain, uint32_t state, index_array *known)
{
    const struct car_ranges *ranges = plain->base.ranges;
    memcpy(plain->key, interner_key(&plain->keys, state), plain->key_bytes);
    scope_tick(plain->base.scope, 10 * (size_t)ranges->count);
    paint(plain, true);
    for (uint32_t i = 0; i < ranges->count; i++) {
        const struct mover *mover = &ranges->movers[i];
        int32_t from = position_in(plain, plain->key, i);
        for (int32_t way = -1; way <= 1; way += 2) {
            int32_t front = way > 0 ? mover->piece.length - 1 : 0;
            for (int32_t to = from + way;
                 to >= mover->low && to <= mover->high &&
                 !plain->occupied[ranges_cell(ranges, mover->piece, to + front)];
                 to += way) {
                set_position(plain, i, to);
                visit(plain, state, known);
                if (plain->base.metric == METRIC_STEPS)
                    break;
            }
        }
        set_position(plain, i, from);
    }
    paint(plain, false);
}

void plain_bfs_neighbours(struct bfs *bfs, uint32_t state, index_array *neighbours)
{
    assert(state < bfs->count);
    neighbours->count = 0;
    visit_neighbours((struct plain *)bfs, state, neighbours);
}

static void expand(struct bfs *bfs, uint32_t end)
{
    while (bfs->next < end && bfs->solved == NO_ID)
        visit_neighbours((struct plain *)bfs, bfs->next++, NULL);
}

static void restart(struct bfs *bfs, const uint32_t *states, size_t count)
{
    struct plain *plain = (struct plain *)bfs;
    char *kept = scope_alloc(bfs->scope, count, plain->key_bytes);
    for (size_t i = 0; i < count; i++)
        memcpy(kept + i * plain->key_bytes, interner_key(&plain->keys, states[i]),
               plain->key_bytes);
    interner_reset(&plain->keys);
    plain->parents.count = bfs->count = 0;
    for (size_t i = 0; i < count; i++) {
        memcpy(plain->key, kept + i * plain->key_bytes, plain->key_bytes);
        visit(plain, 0, NULL);
    }
    scope_free(bfs->scope, kept);
}

static int32_t position(const struct bfs *bfs, uint32_t state, uint32_t mover)
{
    assert(state < bfs->count && mover < bfs->ranges->count);
    const struct plain *plain = (const struct plain *)bfs;
    return position_in(plain, interner_key(&plain->keys, state), mover);
}

static uint32_t parent(const struct bfs *bfs, uint32_t state)
{
    return ((const struct plain *)bfs)->parents.items[state];
}

static const struct engine ENGINE = {restart, expand, position, parent};

struct bfs *plain_bfs_new(struct scope *scope, const struct car_ranges *ranges)
{
    struct plain *plain = NEW(scope, struct plain, 1);
    plain->base = (struct bfs){&ENGINE, scope, ranges};
    plain->keys.scope = scope;
    plain->fields = NEW(scope, struct field, ranges->count);
    plain->occupied = NEW(scope, bool, (size_t)ranges->height *(size_t)ranges->width);
    uint32_t word = 0, shift = 0;
    for (uint32_t i = 0; i < ranges->count; i++) {
        uint32_t width = bit_length((uint32_t)(ranges->movers[i].high - ranges->movers[i].low) | 1);
        if (shift + width > 64) {
            word++;
            shift = 0;
        }
        plain->fields[i] = (struct field){word, shift, ((uint64_t)1 << width) - 1};
        shift += width;
    }
    plain->key = NEW(scope, uint64_t, word + 1);
    plain->key_bytes = (word + 1) * sizeof *plain->key;
    for (uint32_t i = 0; i < ranges->count; i++)
        set_position(plain, i, ranges->movers[i].piece.position);
    visit(plain, 0, NULL);
    return &plain->base;
}
