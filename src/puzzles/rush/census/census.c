/* Divides a census into units, and finds a solved state of every solvable cluster in a unit.
 *
 * Sliding never changes the kind of a lane (lane_tables.h), so each cluster lies in one space
 * (state_space.h). A *unit* fixes a kind for each row and for the first few columns. For each
 * choice of kinds for the other columns, every solved box of that space is listed. A box that has
 * not been seen starts a search (cluster.c), which marks all the boxes of its cluster as seen.
 * Every solvable cluster has a solved box, so each is searched exactly once.
 *
 * This way of dividing the work is particular to this problem. */
#include "puzzles/rush/census/census.h"

#include <assert.h>

enum { SMALLEST_SIDE = 3, FREE_COLUMNS = 4, MAX_WALLS = 4 };

struct census {
    const struct lane_tables *rows, *columns;
    unsigned height, width, target_row, walls, fixed_columns;
    /* By row and walls left: the ways to give kinds to that row and those below it. */
    uint64_t ways[MAX_LANE + 1][MAX_WALLS + 1];
    uint64_t unit_count;
};

/* Whether a row may have this kind, when so many walls are left to place. */
static bool suits(const struct census *census, unsigned row, struct lane_kind kind, unsigned walls)
{
    return kind.walls <= walls && (row != census->target_row || kind.can_hold_target);
}

const struct census *census_new(struct scope *scope, uint64_t height, uint64_t width,
                                uint64_t walls)
{
    if (MIN(height, width) < SMALLEST_SIDE || MAX(height, width) > MAX_LANE || walls > MAX_WALLS)
        scope_fail(scope, NOWHERE,
                   "a census needs --size, with sides from %d to %d, and may have up to %d walls",
                   SMALLEST_SIDE, MAX_LANE, MAX_WALLS);
    struct census *census = NEW(scope, struct census, 1);
    *census = (struct census){lane_tables_make(scope, (int)width, (int)walls),
                              lane_tables_make(scope, (int)height, 0),
                              (unsigned)height,
                              (unsigned)width,
                              (unsigned)(height - 1) / 2,
                              (unsigned)walls,
                              (unsigned)(MAX(width, FREE_COLUMNS) - FREE_COLUMNS)};
    for (unsigned left = 0; left <= walls; left++)
        census->ways[height][left] = 1;
    for (unsigned row = census->height; row-- > 0;)
        for (unsigned left = 0; left <= walls; left++)
            for (size_t i = 0; i < census->rows->kinds.count; i++)
                if (suits(census, row, census->rows->kinds.items[i], left))
                    census->ways[row][left] +=
                        census->ways[row + 1][left - census->rows->kinds.items[i].walls];
    census->unit_count = census->ways[0][walls];
    for (unsigned column = 0; column < census->fixed_columns; column++)
        census->unit_count *= census->columns->kinds.count;
    return census;
}

uint64_t census_unit_count(const struct census *census)
{
    return census->unit_count;
}

/* A permutation of the numbers below `count`. It must not be linear: then every Nth number, for an
 * N with a factor in common with the count, would have the same kind in some lane, and shards would
 * be far from equal. The rounds permute all the numbers that have as many bits as the count, and
 * they are repeated until the result is below the count, which is known as cycle walking. */
static uint64_t scramble(uint64_t number, uint64_t count)
{
    assert(number < count);
    unsigned bits = 64 - (unsigned)__builtin_clzll(count);
    do {
        for (int round = 0; round < 4; round++) {
            number = (number * UINT64_C(0x9E3779B97F4A7C15) + 1) & UINT64_MAX >> (64 - bits);
            number ^= number >> (bits + 1) / 2;
        }
    } while (number >= count);
    return number;
}

/* Layouts of all the rows together, with the target at the exit. */
struct start {
    uint64_t places;           /* four bits a row */
    uint8_t blocked[MAX_LANE]; /* by column */
};

typedef ARRAY(struct start) start_array;

struct unit {
    const struct census *census;
    struct cluster_search *search;
    struct scope *scope;
    struct space space;
    start_array starts[MAX_LANE + 1]; /* by n: those that leave room for the first n columns */
};

static void list_row_layouts(struct unit *unit, unsigned row, struct start start)
{
    if (row == unit->census->height) {
        ARRAY_PUSH(unit->scope, unit->starts[0], start);
        return;
    }
    unsigned count = unit->space.counts[row];
    assert(count > 0);
    for (unsigned place = row == unit->census->target_row ? count - 1 : 0; place < count; place++) {
        struct start next = start;
        next.places |= (uint64_t)place << 4 * row;
        for (unsigned column = 0; column < MAX_LANE; column++)
            next.blocked[column] |= (uint8_t)blocked_in(
                &unit->space.terms[row * MAX_KIND_LAYOUTS + place], MAX_LANE + column);
        list_row_layouts(unit, row + 1, next);
    }
}

/* Visits every box that has this layout of the rows, by choosing a reach for each column from
 * `lane` on. With the rows fixed, the columns are independent. */
static void list_solved(struct unit *unit, const struct start *rows, unsigned lane, uint64_t places,
                        uint64_t number)
{
    const struct space *space = &unit->space;
    unsigned blocked = rows->blocked[lane - MAX_LANE];
    assert(fitting_places(space, lane, blocked) != 0);
    for (unsigned left = fitting_places(space, lane, blocked), place; left;
         left &= ~(unsigned)space->lanes[lane].reaches[place << MAX_LANE | blocked]) {
        place = (unsigned)__builtin_ctz(left);
        uint64_t own_places = places | (uint64_t)place << 4 * lane,
                 own_number = number + space->weights[lane * MAX_KIND_LAYOUTS + place];
        if (lane + 1 < MAX_LANE + unit->census->width) {
            list_solved(unit, rows, lane + 1, own_places, own_number);
        } else if (state_set_add(&unit->search->boxes.seen, own_number, is_hashed(space))) {
            cluster_search_run(unit->search, space, own_places);
        }
    }
}

static void search_space(struct unit *unit)
{
    assert(unit->search->boxes.count == 0);
    const start_array *starts = &unit->starts[unit->census->width];
    space_number(&unit->space);
    for (const struct start *start = starts->items; start < starts->items + starts->count;
         start++) {
        uint64_t number = 0;
        for (unsigned row = 0; row < unit->census->height; row++)
            number += unit->space.weights[row * MAX_KIND_LAYOUTS + (start->places >> 4 * row & 15)];
        list_solved(unit, start, MAX_LANE, start->places, number);
    }
    cluster_search_leave(unit->search, &unit->space);
}

/* Gives a kind to each column from this one on, and searches each space that has a solved state.
 * `choices` holds the kinds of the columns that the unit fixes, as the digits of a number. */
static void choose_columns(struct unit *unit, unsigned column, uint64_t choices)
{
    const struct census *census = unit->census;
    if (column == census->width) {
        search_space(unit);
        return;
    }
    unsigned count = (unsigned)census->columns->kinds.count;
    bool is_fixed = column < census->fixed_columns;
    const start_array *before = &unit->starts[column];
    start_array *after = &unit->starts[column + 1];
    ARRAY_RESERVE(unit->scope, *after, before->count);
    for (unsigned kind = 0; kind < count; kind++) {
        if (is_fixed && kind != choices % count)
            continue;
        after->count = 0;
        scope_tick(unit->scope, before->count);
        for (size_t i = 0; i < before->count; i++) {
            after->items[after->count] = before->items[i];
            after->count +=
                census->columns
                    ->fitting[kind << census->height | before->items[i].blocked[column]] != 0;
        }
        if (after->count == 0)
            continue;

        space_set_kind(&unit->space, MAX_LANE + column, kind);
        choose_columns(unit, column + 1, choices / count);
    }
}

/* With an odd height, a board turned upside down keeps its target's row. Of two lists of row kinds
 * that mirror each other, only the lesser is searched, and it stands for both. Returns a negative
 * number for the lesser, a positive one for the greater, and 0 if the rows have no such partner. */
static int compare_with_mirror(const struct census *census, const struct space *space)
{
    int order = 0;
    for (unsigned row = 0; census->height % 2 && order == 0 && row < census->target_row; row++)
        order = space->kinds[row] - space->kinds[census->height - 1 - row];
    return order;
}

void census_run_unit(const struct census *census, struct cluster_search *search, uint64_t number)
{
    struct scope *scope = scope_open(search->boxes.scope);
    struct unit *unit = NEW(scope, struct unit, 1);
    *unit = (struct unit){census, search, scope, {{census->rows, census->columns}}};
    unit->space.target_row = (int)census->target_row;
    unit->space.bitmap_limit = search->bitmap_limit;
    assert(unit->space.bitmap_limit <= (uint64_t)1 << BITMAP_BITS);
    number = scramble(number, census->unit_count);
    uint64_t rank = number % census->ways[0][census->walls];
    for (unsigned row = 0, left = census->walls; row < census->height; row++) {
        for (unsigned kind = 0;; kind++) {
            assert(kind < census->rows->kinds.count);
            struct lane_kind own = census->rows->kinds.items[kind];
            uint64_t ways =
                suits(census, row, own, left) ? census->ways[row + 1][left - own.walls] : 0;
            if (rank < ways) {
                space_set_kind(&unit->space, row, kind);
                left -= own.walls;
                break;
            }
            rank -= ways;
        }
    }

    assert(rank == 0);
    int order = compare_with_mirror(census, &unit->space);
    unit->space.has_mirror = order < 0;
    if (order <= 0) {
        list_row_layouts(unit, 0, (struct start){0});
        choose_columns(unit, 0, number / census->ways[0][census->walls]);
    }
    scope_close(scope);
}
