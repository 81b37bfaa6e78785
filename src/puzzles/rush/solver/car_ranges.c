/* Finds for each car a range of positions that no play can leave.
 *
 * Ranges start as single positions and grow to a fixed point. A car's *core* is the cells that it
 * covers everywhere in its range. A range grows by one if the next cell is in no core, and the car
 * ahead in the same lane could still make way. Suppose that every car is in its range. Then every
 * core is covered, so a legal step passes both tests, and its end is in the range too. By induction
 * on steps, no play leaves the ranges. So if the target's range stops short of the exit, the board
 * is unsolvable. The converse is false, because a range may be too wide.
 *
 * This is a reachability analysis that over-approximates with intervals, computed with a worklist.
 * The two tests are particular to this problem. */
#include "puzzles/rush/solver/car_ranges.h"

#include <assert.h>

/* An attempt to widen a range is 2 * piece + 1 to go forward, or 2 * piece to go backward. */
struct widening {
    struct car_ranges ranges; /* with every piece as a mover */
    uint32_t *core;           /* by cell: its piece + 1, or 0 */
    uint32_t *ahead;          /* by attempt: the next car that way in the lane, or NO_ID */
    /* An attempt that is stuck waits in a linked list of the piece that blocks it, until that
     * piece's range grows. A link is an attempt + 1, or 0 at the end. */
    uint32_t *first_waiting, *next_waiting;
    uint32_t *ready, ready_count;
};

static void find_neighbours(struct scope *scope, struct widening *widening)
{
    const struct car_ranges *ranges = &widening->ranges;
    uint32_t *latest =
        NEW(scope, uint32_t, (size_t)ranges->height + (size_t)ranges->width); /* + 1 */
    for (uint32_t i = 0; i < 2 * ranges->count; i++)
        widening->ahead[i] = NO_ID;
    for (size_t cell = 0; cell < (size_t)ranges->height * (size_t)ranges->width; cell++) {
        if (!widening->core[cell])
            continue;
        uint32_t index = widening->core[cell] - 1;
        struct piece piece = ranges->movers[index].piece;
        uint32_t *before = &latest[piece.lane + (piece.vertical ? ranges->height : 0)];
        if (*before && *before - 1 != index) {
            widening->ahead[2 * (*before - 1) + 1] = index;
            widening->ahead[2 * index] = *before - 1;
        }
        *before = index + 1;
    }
}

/* The piece that stops the attempt, NO_ID if none does, or the piece itself at the board's edge. */
static uint32_t find_blocker(const struct widening *widening, uint32_t attempt)
{
    const struct car_ranges *ranges = &widening->ranges;
    const struct mover *mover = &ranges->movers[attempt / 2];
    bool forward = attempt % 2;
    int32_t next = forward ? mover->high + mover->piece.length : mover->low - 1;
    if (next < 0 || next >= (mover->piece.vertical ? ranges->height : ranges->width))
        return attempt / 2;
    uint32_t ahead = widening->ahead[attempt];
    if (ahead != NO_ID &&
        (forward ? next >= ranges->movers[ahead].high
                 : next < ranges->movers[ahead].low + ranges->movers[ahead].piece.length))
        return ahead;
    return widening->core[ranges_cell(ranges, mover->piece, next)] - 1;
}

static void widen(struct scope *scope, struct widening *widening, uint32_t attempt)
{
    uint32_t index = attempt / 2, blocker;
    struct mover *mover = &widening->ranges.movers[index];
    while ((blocker = find_blocker(widening, attempt)) == NO_ID) {
        if (mover->high - mover->low < mover->piece.length)
            widening->core[ranges_cell(&widening->ranges, mover->piece,
                                       attempt % 2 ? mover->high
                                                   : mover->low + mover->piece.length - 1)] = 0;
        if (attempt % 2)
            mover->high++;
        else
            mover->low--;
        for (uint32_t *first = &widening->first_waiting[index]; *first;
             *first = widening->next_waiting[*first - 1])
            widening->ready[widening->ready_count++] = *first - 1;
        assert(widening->ready_count <= 2 * widening->ranges.count);
        scope_tick(scope, 5);
    }
    if (blocker != index) {
        assert(blocker < widening->ranges.count);
        widening->next_waiting[attempt] = widening->first_waiting[blocker];
        widening->first_waiting[blocker] = attempt + 1;
    }
}

struct car_ranges car_ranges_make(struct scope *scope, const struct board *board, uint32_t without)
{
    bool has_target = board->target != NO_ID;
    assert(!has_target || without != board->target);
    uint32_t count = (uint32_t)board->pieces.count;
    uint64_t area = (uint64_t)board->height * (uint64_t)board->width;
    if (area > MAX_SEARCH_CELLS)
        scope_fail(scope, NOWHERE, "a board can be searched only if it has at most %d cells",
                   MAX_SEARCH_CELLS);
    struct car_ranges ranges = {board->height, board->width, NEW(scope, struct mover, count), count,
                                .goal = has_target ? goal_position(board) : 0};
    struct scope *scratch = scope_open(scope);
    uint32_t *lists = NEW(scratch, uint32_t, 7 * (size_t)count);
    struct widening widening = {ranges,
                                NEW(scratch, uint32_t, area),
                                lists,
                                lists + 2 * (size_t)count,
                                lists + 3 * (size_t)count,
                                lists + 5 * (size_t)count};
    for (uint32_t i = 0; i < count; i++) {
        struct piece piece = board->pieces.items[i];
        ranges.movers[i] = (struct mover){piece, piece.position, piece.position, i};
        for (int32_t offset = 0; i != without && offset < piece.length; offset++)
            widening.core[ranges_cell(&ranges, piece, piece.position + offset)] = i + 1;
        for (uint32_t way = 0; i != without && i < board->car_count && way < 2; way++)
            widening.ready[widening.ready_count++] = 2 * i + way;
    }
    find_neighbours(scratch, &widening);
    while (widening.ready_count)
        widen(scratch, &widening, widening.ready[--widening.ready_count]);

    uint32_t *mover_of = widening.ready;
    ranges.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool kept = i == board->target || ranges.movers[i].low < ranges.movers[i].high;
        mover_of[i] = kept ? ranges.count : NO_ID;
        if (kept)
            ranges.movers[ranges.count++] = ranges.movers[i];
    }
    for (struct mover *mover = ranges.movers; mover < ranges.movers + ranges.count; mover++) {
        uint32_t ahead = widening.ahead[2 * mover->car + 1];
        mover->next = ahead == NO_ID ? NO_ID : mover_of[ahead];
        /* The encodings rely on there being room for the next mover, wherever this one is. */
        assert(mover->next == NO_ID ||
               mover->high + mover->piece.length <= ranges.movers[mover->next].high);
        assert(mover->low <= mover->piece.position && mover->piece.position <= mover->high);
    }
    ranges.target = has_target ? mover_of[board->target] : NO_ID;
    scope_close(scratch);
    ranges.movers = scope_resize(scope, ranges.movers, ranges.count, sizeof *ranges.movers);
    return ranges;
}

/* A vertical mover that can reach some cell, in that cell's list. */
struct visitor {
    uint32_t mover, next; /* + 1 */
};

crossing_array ranges_crossings(struct scope *scope, const struct car_ranges *ranges)
{
    struct scope *scratch = scope_open(scope);
    uint32_t *first_visitor =
        NEW(scratch, uint32_t, (size_t)ranges->height * (size_t)ranges->width); /* + 1 */
    ARRAY(struct visitor) visitors = {0};
    for (uint32_t i = 0; i < ranges->count; i++) {
        struct piece reach = mover_reach(&ranges->movers[i]);
        for (int32_t row = reach.position; reach.vertical && piece_covers(reach, row); row++) {
            uint32_t *first = &first_visitor[ranges_cell(ranges, reach, row)];
            ARRAY_PUSH(scratch, visitors, (struct visitor){i, *first});
            *first = (uint32_t)visitors.count;
        }
    }
    crossing_array crossings = {0};
    for (uint32_t i = 0; i < ranges->count && visitors.count; i++) {
        struct piece reach = mover_reach(&ranges->movers[i]);
        scope_tick(scope, (size_t)reach.length);
        for (int32_t column = reach.position; !reach.vertical && piece_covers(reach, column);
             column++)
            for (uint32_t next = first_visitor[ranges_cell(ranges, reach, column)]; next;
                 next = visitors.items[next - 1].next)
                ARRAY_PUSH(scope, crossings,
                           (struct crossing){i, visitors.items[next - 1].mover, next - 1});
    }
    scope_close(scratch);
    return crossings;
}
