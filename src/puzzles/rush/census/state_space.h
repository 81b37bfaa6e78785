/* A *space* is all the states that have the same kind (lane_tables.h) in each lane. A state is then
 * just a place for each lane. Read as the digits of a mixed-radix number, those places give every
 * state a number of its own, so a bitmap can say which states have been seen. This is a perfect
 * hash function. Numbers whose layouts overlap belong to no state, and are never reached. */
#ifndef RUSH_CENSUS_STATE_SPACE_H
#define RUSH_CENSUS_STATE_SPACE_H

#include <assert.h>
#include <string.h>

#include "base/containers/bits.h"
#include "puzzles/rush/census/lane_tables.h"

enum { MAX_LANES = 2 * MAX_LANE, BITMAP_BITS = 27 };

/* The rows are the lanes from 0, and the columns are those from MAX_LANE. A *choice* names one
 * layout of one lane: it is the lane times MAX_KIND_LAYOUTS, plus the layout's place.
 *
 * A lane's *entry* has its choice in the high byte, and in the low byte the cells that crossing
 * pieces cover. A state is the sum of a term for each choice, so a slide is one vector subtraction
 * and one addition. */
struct census_state {
    uint16_t entries[MAX_LANES];
};

/* A lane's tables, from the first layout of its kind on. They go by index_of an entry. */
struct kind_tables {
    struct slides moves;
    const uint16_t *reaches;
    uint16_t (*splits)[MAX_LANE];
};

struct space {
    const struct lane_tables *tables[2]; /* for the rows, and for the columns */
    uint64_t size;                       /* how many numbers it has */
    uint64_t bitmap_limit;               /* it is hashed if its size is more than this */
    int target_row;
    bool has_mirror;          /* it also stands for the space that is this one upside down */
    unsigned moving, crowded; /* the sets of lanes with several layouts, and with several pieces */
    uint16_t kinds[MAX_LANES];
    uint16_t first[MAX_LANES]; /* by lane: the first layout of its kind */
    uint8_t counts[MAX_LANES]; /* by lane: how many layouts it has */
    struct kind_tables lanes[MAX_LANES];
    /* These go by choice. A weight is its part of a state's number. */
    uint8_t cells[MAX_LANES * MAX_KIND_LAYOUTS];
    uint64_t weights[MAX_LANES * MAX_KIND_LAYOUTS];
    struct census_state terms[MAX_LANES * MAX_KIND_LAYOUTS];
};

static inline unsigned index_of(unsigned entry)
{
    return entry % (MAX_KIND_LAYOUTS << MAX_LANE);
}

static inline unsigned choice_in(const struct census_state *state, unsigned lane)
{
    assert(lane < MAX_LANES);
    return state->entries[lane] >> MAX_LANE;
}

static inline unsigned place_in(const struct census_state *state, unsigned lane)
{
    return choice_in(state, lane) % MAX_KIND_LAYOUTS;
}

static inline unsigned blocked_in(const struct census_state *state, unsigned lane)
{
    return state->entries[lane] & 0xFF;
}

static inline struct lane_layout layout_in(const struct space *space,
                                           const struct census_state *state, unsigned lane)
{
    return space->tables[lane / MAX_LANE]
        ->layouts.items[space->first[lane] + place_in(state, lane)];
}

/* The set of places that a lane can slide to while the crossing lanes stand still. */
static inline unsigned reach_in(const struct space *space, const struct census_state *state,
                                unsigned lane)
{
    return space->lanes[lane].reaches[index_of(state->entries[lane])];
}

static inline unsigned fitting_places(const struct space *space, unsigned lane, unsigned blocked)
{
    const struct lane_tables *tables = space->tables[lane / MAX_LANE];
    return tables->fitting[(size_t)space->kinds[lane] << tables->length | blocked];
}

/* Gives a lane its kind. Then space_number must be called. */
void space_set_kind(struct space *space, unsigned lane, unsigned kind);
void space_number(struct space *space);

/* Makes the state that has these places, at four bits a lane, and returns its number. */
uint64_t state_at(const struct space *space, uint64_t places, struct census_state *state);

/* Copies a state with one choice in place of another. It does not check for overlaps. */
ALWAYS_INLINE void state_change(const struct space *space, const struct census_state *from,
                                unsigned old, unsigned choice, struct census_state *to)
{
    assert(old == choice_in(from, choice / MAX_KIND_LAYOUTS));
    assert(choice % MAX_KIND_LAYOUTS < space->counts[choice / MAX_KIND_LAYOUTS]);
    uint16_t __attribute__((vector_size(sizeof *from))) sum, taken, given;
    memcpy(&sum, from, sizeof sum);
    memcpy(&taken, &space->terms[old], sizeof sum);
    memcpy(&given, &space->terms[choice], sizeof sum);
    sum += given - taken;
    memcpy(to, &sum, sizeof sum);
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
