/* A *space* is all the states that have the same kind (lane_tables.h) in each lane. A state is then
 * just a place for each lane. Read as the digits of a mixed-radix number, those places give every
 * state a number of its own, so a bitmap can say which states have been seen. This is a perfect
 * hash function. Numbers whose layouts overlap belong to no state, and are never reached. */
#ifndef RUSH_CENSUS_STATE_SPACE_H
#define RUSH_CENSUS_STATE_SPACE_H

#include <assert.h>

#include "base/containers/bits.h"
#include "puzzles/rush/census/lane_tables.h"

enum { MAX_LANES = 2 * MAX_LANE, BITMAP_BITS = 27 };

/* The rows are the lanes from 0, and the columns are those from MAX_LANE. A *choice* names one
 * layout of one lane: it is the lane times MAX_KIND_LAYOUTS, plus the layout's place. */
struct space {
    const struct lane_tables *tables[2]; /* for the rows, and for the columns */
    uint64_t size;                       /* how many numbers it has */
    uint64_t bitmap_limit;               /* it is hashed if its size is more than this */
    int target_row;
    bool has_mirror;          /* it also stands for the space that is this one upside down */
    unsigned moving, crowded; /* the sets of lanes with several layouts, and with several pieces */
    uint16_t kinds[MAX_LANES];
    uint16_t first[MAX_LANES];                      /* by lane: the first layout of its kind */
    uint8_t counts[MAX_LANES], shifts[MAX_LANES];   /* by lane: how many layouts, and its length */
    struct slides moves[MAX_LANES];                 /* by lane: the table, from its first layout */
    uint8_t cells[MAX_LANES * MAX_KIND_LAYOUTS];    /* by choice */
    uint64_t weights[MAX_LANES * MAX_KIND_LAYOUTS]; /* by choice: its part of the number */
    uint64_t shadows[MAX_LANES * MAX_KIND_LAYOUTS]; /* by choice: its part of `blocked` */
};

struct census_state {
    /* A byte for each row, and one for each column: the cells that crossing pieces cover. */
    uint64_t blocked[2];
    uint64_t places; /* four bits a lane */
    uint64_t number;
};

static inline unsigned place_in(uint64_t places, unsigned lane)
{
    assert(lane < MAX_LANES);
    return places >> 4 * lane & 15;
}

static inline unsigned choice_in(uint64_t places, unsigned lane)
{
    return lane * MAX_KIND_LAYOUTS + place_in(places, lane);
}

static inline struct lane_layout layout_in(const struct space *space, uint64_t places,
                                           unsigned lane)
{
    return space->tables[lane / MAX_LANE]
        ->layouts.items[space->first[lane] + place_in(places, lane)];
}

static inline unsigned blocked_in(const struct census_state *state, unsigned lane)
{
    return state->blocked[lane / MAX_LANE] >> 8 * (lane % MAX_LANE) & 0xFF;
}

/* The index, in the lane's tables, of the layout at a place with these cells blocked. */
static inline size_t entry_of(const struct space *space, unsigned lane, unsigned place,
                              unsigned blocked)
{
    assert(place < space->counts[lane]);
    assert(blocked >> space->shifts[lane] == 0);
    return (size_t)(space->first[lane] + place) << space->tables[lane / MAX_LANE]->length | blocked;
}

static inline unsigned fitting_places(const struct space *space, unsigned lane, unsigned blocked)
{
    const struct lane_tables *tables = space->tables[lane / MAX_LANE];
    return tables->fitting[(size_t)space->kinds[lane] << tables->length | blocked];
}

/* Gives a lane its kind. Then space_number must be called. */
void space_set_kind(struct space *space, unsigned lane, unsigned kind);
void space_number(struct space *space);

struct census_state state_at(const struct space *space, uint64_t places);

/* The state with one lane changed to another layout. It does not check for overlaps. */
ALWAYS_INLINE struct census_state state_after(const struct space *space, struct census_state state,
                                              unsigned choice)
{
    unsigned lane = choice / MAX_KIND_LAYOUTS, old = choice_in(state.places, lane);
    assert(choice % MAX_KIND_LAYOUTS < space->counts[lane]);
    uint64_t change = space->shadows[old] ^ space->shadows[choice],
             of_row = -(uint64_t)(lane < MAX_LANE);
    state.blocked[0] ^= change & ~of_row;
    state.blocked[1] ^= change & of_row;
    state.places ^= (uint64_t)(old ^ choice) << 4 * lane;
    state.number += space->weights[choice] - space->weights[old];
    return state;
}

/* A set of states' numbers: a bitmap in a small space, and otherwise a hash table. */
struct state_set {
    struct scope *scope;
    uint64_t *bitmap;
    uint64_t *table; /* with linear probing; a slot holds a number + 1, or 0 if it is empty */
    unsigned table_bits;
    size_t count; /* in the table */
};

struct state_set state_set_make(struct scope *scope);

static inline bool is_hashed(const struct space *space)
{
    return space->size > space->bitmap_limit;
}

bool state_set_hash(struct state_set *set, uint64_t number);

/* Returns whether the number is new. `hashed` must be what `is_hashed` says of the space. */
ALWAYS_INLINE bool state_set_add(struct state_set *set, uint64_t number, bool hashed)
{
    if (hashed)
        return state_set_hash(set, number);
    assert(number >> BITMAP_BITS == 0);
    uint64_t word = set->bitmap[number / 64], bit = (uint64_t)1 << (number % 64);
    set->bitmap[number / 64] = word | bit;
    return !(word & bit);
}

/* Empties the table. The bitmap is emptied by zeroing the word of each member. */
void state_set_drop_table(struct state_set *set);

#endif
