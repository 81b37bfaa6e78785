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
    size_t entry = (size_t)space->first[lane] << lanes->length;
    space->moves[lane] = (struct slides){lanes->moves.places + entry, lanes->moves.counts + entry};
    space->shifts[lane] = (uint8_t)lanes->length;
    space->kinds[lane] = (uint16_t)kind;
    space->counts[lane] = lanes->kinds.items[kind].count;
    for (unsigned place = 0; place < space->counts[lane]; place++) {
        uint8_t cells = space->cells[lane * MAX_KIND_LAYOUTS + place] =
            lanes->layouts.items[space->first[lane] + place].cells;
        /* The product copies the cells into every byte, and the mask keeps bit i of byte i. */
        uint64_t spread = cells * UINT64_C(0x0101010101010101) & UINT64_C(0x8040201008040201);
        spread = (spread + UINT64_C(0x7F7F7F7F7F7F7F7F)) >> 7 & UINT64_C(0x0101010101010101);
        space->shadows[lane * MAX_KIND_LAYOUTS + place] = spread << lane % MAX_LANE;
    }
}

void space_number(struct space *space)
{
    space->size = 1;
    space->moving = 0;
    for (unsigned lane = MAX_LANES; lane-- > 0;) {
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

struct census_state state_at(const struct space *space, uint64_t places)
{
    struct census_state state = {.places = places};
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        unsigned choice = choice_in(places, lane);
        state.blocked[lane < MAX_LANE] |= space->shadows[choice];
        state.number += space->weights[choice];
    }
    assert(state.number < space->size);
    return state;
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
