/* Numbers the states of a space, and keeps sets of those numbers. state_space.h has the terms. */
#include "puzzles/rush/census/state_space.h"

#include <assert.h>

enum { FIRST_TABLE_BITS = 8 };

void space_set_kind(struct space *space, unsigned lane, unsigned kind)
{
    const struct lane_tables *lanes = space->tables[lane / MAX_LANE];
    assert(kind < lanes->kinds.count);
    space->first[lane] = lanes->kinds.items[kind].first;
    unsigned starts = lanes->layouts.items[space->first[lane]].starts;
    space->crowded &= ~(1U << lane);
    space->crowded |= starts & (starts - 1) ? 1U << lane : 0;
    size_t entry = (size_t)space->first[lane] << MAX_LANE;
    space->lanes[lane] =
        (struct kind_tables){{lanes->moves.places + entry, lanes->moves.counts + entry},
                             lanes->reaches + entry,
                             lanes->splits + entry};
    space->kinds[lane] = (uint16_t)kind;
    space->counts[lane] = lanes->kinds.items[kind].count;
    for (unsigned place = 0; place < space->counts[lane]; place++) {
        unsigned choice = lane * MAX_KIND_LAYOUTS + place,
                 cells = lanes->layouts.items[space->first[lane] + place].cells;
        space->cells[choice] = (uint8_t)cells;
        uint16_t *entries = space->terms[choice].entries,
                 *crossing = entries + (lane < MAX_LANE ? MAX_LANE : 0);
        entries[lane] = (uint16_t)(choice << MAX_LANE);
        for (unsigned cell = 0; cell < MAX_LANE; cell++)
            crossing[cell] = (uint16_t)((cells >> cell & 1) << lane % MAX_LANE);
    }
}

void space_number(struct space *space)
{
    space->size = 1;
    space->moving = 0;
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        space->weights[lane * MAX_KIND_LAYOUTS] = 0;
        if (space->counts[lane] < 2)
            continue;
        for (unsigned place = 1; place < space->counts[lane]; place++)
            space->weights[lane * MAX_KIND_LAYOUTS + place] = place * space->size;
        assert(space->size < UINT64_MAX / space->counts[lane]);
        space->size *= space->counts[lane];
        space->moving |= 1U << lane;
    }
}

uint64_t state_at(const struct space *space, uint64_t places, struct census_state *state)
{
    struct census_state sum = {{0}};
    uint64_t number = 0;
    for (unsigned lane = 0; lane < MAX_LANES; lane++, places >>= 4) {
        unsigned choice = lane * MAX_KIND_LAYOUTS + (places & 15);
        for (unsigned i = 0; i < MAX_LANES; i++)
            sum.entries[i] |= space->terms[choice].entries[i];
        number += space->weights[choice];
    }
    *state = sum;
    return number;
}

struct state_set state_set_make(struct scope *scope)
{
    return (struct state_set){scope, NEW(scope, uint64_t, bits_words((size_t)1 << BITMAP_BITS)),
                              NEW(scope, uint64_t, 1 << FIRST_TABLE_BITS), FIRST_TABLE_BITS};
}

static bool insert(uint64_t *table, unsigned bits, uint64_t key)
{
    assert(key != 0);
    size_t at = (size_t)(key * 0x9E3779B97F4A7C15 >> (64 - bits));
    while (table[at] && table[at] != key)
        at = (at + 1) & (((size_t)1 << bits) - 1);
    bool is_new = !table[at];
    table[at] = key;
    return is_new;
}

bool state_set_hash(struct state_set *set, uint64_t number)
{
    size_t size = (size_t)1 << set->table_bits;
    if (4 * set->count > size) {
        uint64_t *larger = NEW(set->scope, uint64_t, 4 * size);
        for (size_t i = 0; i < size; i++)
            if (set->table[i])
                insert(larger, set->table_bits + 2, set->table[i]);
        scope_free(set->scope, set->table);
        set->table = larger;
        set->table_bits += 2;
    }
    assert(2 * set->count < (size_t)1 << set->table_bits);
    bool is_new = insert(set->table, set->table_bits, number + 1);
    set->count += is_new;
    return is_new;
}

void state_set_drop_table(struct state_set *set)
{
    set->table_bits = FIRST_TABLE_BITS;
    set->count = 0;
    bits_clear(set->table, 1 << FIRST_TABLE_BITS);
}
