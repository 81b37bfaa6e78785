/* Builds the tables of lane_tables.h by trying everything: each order of pieces, each position of
 * them, and each set of blocked cells. A lane has at most eight cells, so the tables are small, and
 * the searches never have to slide a piece cell by cell. */
#include "puzzles/rush/census/lane_tables.h"

#include <assert.h>

/* What is the same in all the layouts of a kind: the pieces in order, with each wall's cell. */
struct lineup {
    int count, walls;
    int lengths[MAX_LANE], wall_cells[MAX_LANE];
};

static void add_layouts(struct scope *scope, struct lane_tables *lanes, const struct lineup *lineup,
                        int piece, int from, struct lane_layout layout)
{
    if (piece == lineup->count) {
        assert(lanes->layouts.count <= UINT16_MAX);
        layout.kind = (uint16_t)lanes->kinds.count;
        lanes->layout_of[layout.cells << lanes->length | layout.starts] =
            (uint16_t)lanes->layouts.count;
        ARRAY_PUSH(scope, lanes->layouts, layout);
        return;
    }
    int length = lineup->lengths[piece];
    for (int at = from; at + length <= lanes->length; at++)
        if (length > 1 || at == lineup->wall_cells[piece])
            add_layouts(scope, lanes, lineup, piece + 1, at + length,
                        (struct lane_layout){(uint8_t)(layout.cells | ((1 << length) - 1) << at),
                                             (uint8_t)(layout.starts | 1 << at)});
}

/* Adds the kind with these pieces, and every kind that has more pieces after them. The next piece
 * can start at cell `used` at the earliest, and the pieces so far cover `covered` cells. */
static void add_kinds(struct scope *scope, struct lane_tables *lanes, struct lineup lineup,
                      int used, int covered, int most_walls)
{
    if (covered == lanes->length)
        return;
    size_t first = lanes->layouts.count;
    add_layouts(scope, lanes, &lineup, 0, 0, (struct lane_layout){0});
    assert(lanes->layouts.count > first && lanes->layouts.count - first <= MAX_KIND_LAYOUTS);
    for (size_t i = first; i < lanes->layouts.count; i++)
        lanes->layouts.items[i].place = (uint8_t)(i - first);
    bool can_hold_target = lineup.count == lineup.walls + 1 && lineup.lengths[lineup.walls] == 2;
    ARRAY_PUSH(scope, lanes->kinds,
               (struct lane_kind){(uint16_t)first, (uint8_t)(lanes->layouts.count - first),
                                  (uint8_t)lineup.walls, can_hold_target});
    int piece = lineup.count++;
    for (int length = 2; length <= 3 && used + length <= lanes->length; length++) {
        lineup.lengths[piece] = length;
        add_kinds(scope, lanes, lineup, used + length, covered + length, most_walls);
    }
    lineup.lengths[piece] = 1;
    lineup.walls++;
    for (int at = used; lineup.walls <= most_walls && at < lanes->length; at++) {
        lineup.wall_cells[piece] = at;
        add_kinds(scope, lanes, lineup, at + 1, covered + 1, most_walls);
    }
}

/* The next index of the tables, leaving out those that block a cell past the lane's end. */
static size_t next_entry(const struct lane_tables *lanes, size_t entry)
{
    return (entry + 1) >> lanes->length & 1 && lanes->length < MAX_LANE ? (entry | 0xFF) + 1
                                                                        : entry + 1;
}

static struct slides list_slides(struct scope *scope, const struct lane_tables *lanes)
{
    size_t size = lanes->layouts.count << MAX_LANE;
    struct slides slides = {NEW(scope, uint64_t, size), NEW(scope, uint8_t, size)};
    for (size_t i = 0; i < size; i = next_entry(lanes, i)) {
        struct lane_layout layout = lanes->layouts.items[i >> MAX_LANE];
        for (unsigned starts = layout.starts; starts; starts &= starts - 1) {
            unsigned start = starts & -starts, own = piece_cells(layout, start),
                     others = layout.cells ^ own;
            unsigned blocked = others | (i & 0xFF);
            for (int forward = 0; own != start && forward < 2; forward++) {
                for (unsigned cells = own; forward || !(cells & 1);) {
                    cells = forward ? cells << 1 : cells >> 1;
                    if (cells >> lanes->length || cells & blocked)
                        break;
                    uint16_t moved = layout_with(lanes, others | cells,
                                                 (layout.starts ^ start) | (cells & -cells));
                    assert(lanes->layouts.items[moved].kind == layout.kind);
                    assert(slides.counts[i] < sizeof *slides.places);
                    slides.places[i] |= (uint64_t)lanes->layouts.items[moved].place
                                        << 8 * slides.counts[i]++;
                }
            }
        }
    }
    return slides;
}

static void list_reaches(struct scope *scope, struct lane_tables *lanes)
{
    size_t size = lanes->layouts.count << MAX_LANE;
    lanes->reaches = NEW(scope, uint16_t, size);
    lanes->fitting = NEW(scope, uint16_t, lanes->kinds.count << lanes->length);
    for (size_t i = 0; i < size; i = next_entry(lanes, i)) {
        struct lane_layout layout = lanes->layouts.items[i >> MAX_LANE];
        size_t covered = i & 0xFF, first = lanes->kinds.items[layout.kind].first;
        if (layout.cells & covered)
            continue;
        unsigned reached = 1U << layout.place;
        lanes->fitting[(size_t)layout.kind << lanes->length | covered] |= (uint16_t)reached;
        for (unsigned done = 0; done != reached;) {
            unsigned place = (unsigned)__builtin_ctz(reached & ~done);
            size_t entry = (first + place) << MAX_LANE | covered;
            done |= 1U << place;
            for (unsigned step = 0; step < lanes->moves.counts[entry]; step++)
                reached |= 1U << (lanes->moves.places[entry] >> 8 * step & 0xFF);
        }
        assert(reached >> lanes->kinds.items[layout.kind].count == 0);
        lanes->reaches[i] = (uint16_t)reached;
    }
}

static void list_splits(struct scope *scope, struct lane_tables *lanes)
{
    size_t size = lanes->layouts.count << MAX_LANE;
    lanes->splits = scope_resize(scope, NULL, size, sizeof *lanes->splits);
    for (size_t i = 0; i < size; i = next_entry(lanes, i)) {
        size_t kind = lanes->layouts.items[i >> MAX_LANE].kind,
               first = lanes->kinds.items[kind].first;
        for (int cell = 0; cell < lanes->length; cell++) {
            size_t blocked = (i & 0xFF) | 1U << cell;
            unsigned left = lanes->reaches[i] & lanes->fitting[kind << lanes->length | blocked],
                     firsts = 0;
            while (left) {
                firsts |= left & -left;
                left &= ~(unsigned)lanes
                             ->reaches[(first + (size_t)__builtin_ctz(left)) << MAX_LANE | blocked];
            }
            lanes->splits[i][cell] = (uint16_t)firsts;
        }
    }
}

static void list_steps(struct scope *scope, struct lane_tables *lanes)
{
    lanes->steps = NEW(scope, struct steps, lanes->layouts.count);
    for (size_t i = 0; i < lanes->layouts.count; i++) {
        struct lane_layout from = lanes->layouts.items[i];
        struct steps *steps = &lanes->steps[i];
        for (unsigned slide = 0; slide < lanes->moves.counts[i << MAX_LANE]; slide++) {
            unsigned place = lanes->moves.places[i << MAX_LANE] >> 8 * slide & 0xFF;
            unsigned cells = lanes->layouts.items[i - from.place + place].cells;
            if (__builtin_popcount(cells ^ from.cells) == 2)
                steps->items[steps->count++] =
                    place | (unsigned)__builtin_ctz(from.cells & ~cells) << 8 |
                    (unsigned)__builtin_ctz(cells & ~(unsigned)from.cells) << 16;
        }
    }
}

const struct lane_tables *lane_tables_make(struct scope *scope, int length, int most_walls)
{
    assert(length > 0 && length <= MAX_LANE);
    struct lane_tables *lanes = NEW(scope, struct lane_tables, 1);
    lanes->length = length;
    lanes->layout_of = NEW(scope, uint16_t, (size_t)1 << 2 * length);
    add_kinds(scope, lanes, (struct lineup){0}, 0, 0, most_walls);
    lanes->moves = list_slides(scope, lanes);
    list_steps(scope, lanes);
    list_reaches(scope, lanes);
    list_splits(scope, lanes);
    for (unsigned set = 1; set < COUNT_OF(lanes->members); set++)
        lanes->members[set] = lanes->members[set & (set - 1)] << 8 | (unsigned)__builtin_ctz(set);
    return lanes;
}
