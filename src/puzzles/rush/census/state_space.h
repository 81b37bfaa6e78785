/* For the census: all the states with the same kinds in the same lanes. Choosing a layout for each
 * lane numbers them in mixed radix, so a bitmap can say which have been seen. */
#ifndef RUSH_CENSUS_STATE_SPACE_H
#define RUSH_CENSUS_STATE_SPACE_H

#include "base/containers/bits.h"
#include "puzzles/rush/census/lane_tables.h"

enum { MAX_LANES = 2 * MAX_LANE, BITMAP_BITS = 27 };

/* Lanes are the rows, and from MAX_LANE on the columns. A *choice* is a lane times
 * MAX_KIND_LAYOUTS, plus a layout's place in its kind. */
struct space {
    const struct lanes *ways[2]; /* for the rows, and for the columns */
    uint64_t size;
    int target_row;
    bool has_mirror; /* it also stands for the space that is this one upside down */
    unsigned moving,
        crowded; /* sets of lanes: those with several layouts, and with several pieces */
    uint16_t kinds[MAX_LANES];
    uint16_t first[MAX_LANES];                      /* layout of each lane's kind */
    uint8_t counts[MAX_LANES], shifts[MAX_LANES];   /* its layouts, and its length */
    struct slides moves[MAX_LANES];                 /* from that layout on */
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
    return places >> 4 * lane & 15;
}

static inline unsigned choice_in(uint64_t places, unsigned lane)
{
    return lane * MAX_KIND_LAYOUTS + place_in(places, lane);
}

static inline struct lane_layout layout_in(const struct space *space, uint64_t places,
                                           unsigned lane)
{
    return space->ways[lane / MAX_LANE]->layouts.items[space->first[lane] + place_in(places, lane)];
}

static inline unsigned blocked_in(const struct census_state *state, unsigned lane)
{
    return state->blocked[lane / MAX_LANE] >> 8 * (lane % MAX_LANE) & 0xFF;
}

/* Where the lane's tables have the state's layout, given these crossing cells. */
static inline size_t entry_of(const struct space *space, unsigned lane, unsigned place,
                              unsigned blocked)
{
    return (size_t)(space->first[lane] + place) << space->ways[lane / MAX_LANE]->length | blocked;
}

static inline unsigned fitting_places(const struct space *space, unsigned lane, unsigned blocked)
{
    const struct lanes *way = space->ways[lane / MAX_LANE];
    return way->fitting[(size_t)space->kinds[lane] << way->length | blocked];
}

/* Gives a lane its kind. Then space_number must be called. */
void space_set_kind(struct space *space, unsigned lane, unsigned kind);
void space_number(struct space *space);

struct census_state state_at(const struct space *space, uint64_t places);

ALWAYS_INLINE struct census_state state_after(const struct space *space, struct census_state state,
                                              unsigned choice)
{
    unsigned lane = choice / MAX_KIND_LAYOUTS, old = choice_in(state.places, lane);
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
    uint64_t *table; /* numbers + 1 */
    unsigned table_bits;
    size_t count; /* in the table */
};

struct state_set state_set_make(struct scope *scope);

static inline bool is_hashed(const struct space *space)
{
    return space->size > (uint64_t)1 << BITMAP_BITS;
}

bool state_set_hash(struct state_set *set, uint64_t number);

/* Returns whether it is new. */
ALWAYS_INLINE bool state_set_add(struct state_set *set, uint64_t number, bool hashed)
{
    if (hashed)
        return state_set_hash(set, number);
    uint64_t word = set->bitmap[number / 64], bit = (uint64_t)1 << (number % 64);
    set->bitmap[number / 64] = word | bit;
    return !(word & bit);
}

/* Empties the table. The bitmap is emptied by zeroing the word of each member. */
void state_set_drop_table(struct state_set *set);

#endif
