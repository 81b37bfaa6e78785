/* Parking asks a SAT solver where the cars could stand (encode_positions.h), and not how they get
 * there. It has two phases.
 *
 * 1. The target must pass through each position on its way to the exit. If for one of those the
 *    other cars cannot stand anywhere at all, the board is unsolvable. This is the only "no" that
 *    parking gives.
 * 2. Given an arrangement with the target at the exit, it tries to get there with at most one slide
 *    for each car. Only the cars that the target needs out of the way, directly or not, are moved.
 *    Car b must go before car a if a sweeps over b's start, and after it if a sweeps over b's end.
 *    If that order has no cycle, a topological sort of it is a solution. If it has one, the ends of
 *    the cars on the cycle are forbidden together, and the solver is asked again. Running out of
 *    arrangements proves nothing, since a solution may need a car to slide twice.
 *
 * Adding clauses only when a model breaks them is known as lazy clause generation, or
 * counterexample-guided refinement. The method is otherwise particular to this problem. */
#include <assert.h>
#include <string.h>

#include "puzzles/rush/solver/methods.h"
#include "puzzles/rush/solver/sat/encode_positions.h"

enum visit { UNNEEDED, NEEDED, ON_PATH, DONE };

struct path_entry {
    uint32_t mover, next; /* its next neighbour to look at */
};

struct parking {
    struct scope *scope;
    const struct car_ranges *ranges;
    struct sat *sat; /* null until it is first run */
    struct position_bits bits;
    uint32_t *first_neighbour, *neighbours; /* the movers that each may touch */
    int32_t checked;                        /* the target can be parked up to here */
    bool is_finished;                       /* it has nothing more to try */
    int32_t *ends;                          /* by needed mover: its position in the model */
    uint8_t *visits;
    index_array needed;
    ARRAY(struct path_entry) path;
    literal_array clause;
    move_array moves;
};

struct parking *parking_new(struct scope *scope, const struct car_ranges *ranges)
{
    assert(ranges_allow_exit(ranges));
    assert(ranges->movers[ranges->target].piece.position != ranges->goal);
    struct parking *parking = NEW(scope, struct parking, 1);
    *parking = (struct parking){scope_open(scope), ranges,
                                .checked = ranges->movers[ranges->target].piece.position};
    return parking;
}

/* Builds the adjacency lists by a counting sort: the first pass counts, and the second places. */
static void list_neighbours(struct parking *parking)
{
    const struct car_ranges *ranges = parking->ranges;
    const crossing_array *crossings = &parking->bits.crossings;
    uint32_t *first = parking->first_neighbour = NEW(parking->scope, uint32_t, ranges->count + 2);
    parking->neighbours = NEW(parking->scope, uint32_t, 2 * (crossings->count + ranges->count));
    for (int placing = 0; placing < 2; placing++) {
        for (uint32_t i = 0; i < crossings->count + ranges->count; i++) {
            uint32_t pair[2] = {i < ranges->count ? i : crossings->items[i - ranges->count].across,
                                i < ranges->count ? ranges->movers[i].next
                                                  : crossings->items[i - ranges->count].down};
            for (int side = 0; pair[1] != NO_ID && side < 2; side++) {
                if (placing)
                    parking->neighbours[first[pair[side] + 1]++] = pair[!side];
                else
                    first[pair[side] + 2]++;
            }
        }
        for (uint32_t i = 2; !placing && i < ranges->count + 2; i++)
            first[i] += first[i - 1];
    }
}

static void begin(struct parking *parking)
{
    parking->sat = sat_new(parking->scope);
    sat_set(parking->sat, "phase", 0);
    parking->bits = encode_positions(parking->scope, sat_cnf(parking->sat), parking->ranges);
    parking->ends = NEW(parking->scope, int32_t, parking->ranges->count);
    parking->visits = NEW(parking->scope, uint8_t, parking->ranges->count);
    list_neighbours(parking);
}

static struct piece sweep_of(const struct parking *parking, uint32_t mover)
{
    assert(parking->visits[mover] != UNNEEDED);
    struct piece start = parking->ranges->movers[mover].piece;
    return piece_sweep(start, parking->ends[mover] - start.position);
}

static bool goes_before(const struct parking *parking, uint32_t first, uint32_t second)
{
    struct piece end = parking->ranges->movers[second].piece;
    end.position = parking->ends[second];
    return pieces_meet(sweep_of(parking, second), parking->ranges->movers[first].piece) ||
           pieces_meet(sweep_of(parking, first), end);
}

static void add_needed(struct parking *parking, uint32_t mover)
{
    assert(parking->visits[mover] == UNNEEDED);
    int32_t *end = &parking->ends[mover];
    for (*end = parking->ranges->movers[mover].low;
         sat_is_true(parking->sat, position_at_least(&parking->bits, mover, *end + 1));)
        ++*end;
    assert(*end <= parking->ranges->movers[mover].high);
    parking->visits[mover] = NEEDED;
    ARRAY_PUSH(parking->scope, parking->needed, mover);
    scope_tick(parking->scope, 100);
}

static void find_needed(struct parking *parking)
{
    memset(parking->visits, UNNEEDED, parking->ranges->count);
    parking->needed.count = 0;
    add_needed(parking, parking->ranges->target);
    assert(parking->ends[parking->ranges->target] == parking->ranges->goal);
    for (size_t at = 0; at < parking->needed.count; at++) {
        uint32_t mover = parking->needed.items[at];
        for (uint32_t i = parking->first_neighbour[mover]; i < parking->first_neighbour[mover + 1];
             i++) {
            uint32_t other = parking->neighbours[i];
            if (!parking->visits[other] &&
                pieces_meet(sweep_of(parking, mover), parking->ranges->movers[other].piece))
                add_needed(parking, other);
        }
    }
}

static void forbid_end(struct parking *parking, uint32_t mover)
{
    ARRAY_PUSH(parking->scope, parking->clause,
               -position_at_least(&parking->bits, mover, parking->ends[mover]));
    ARRAY_PUSH(parking->scope, parking->clause,
               position_at_least(&parking->bits, mover, parking->ends[mover] + 1));
}

static void end_clause(struct parking *parking)
{
    assert(parking->clause.count >= 4); /* a cycle has two cars or more */
    cnf_add_clause(sat_cnf(parking->sat), parking->clause.items, parking->clause.count);
    parking->clause.count = 0;
}

/* Forbids every cycle of two cars, and returns whether there was one. These give the shortest
 * clauses, and can all be found in one pass. */
static bool forbid_pairs(struct parking *parking)
{
    bool found = false;
    for (size_t at = 0; at < parking->needed.count; at++) {
        uint32_t mover = parking->needed.items[at];
        for (uint32_t i = parking->first_neighbour[mover]; i < parking->first_neighbour[mover + 1];
             i++) {
            uint32_t other = parking->neighbours[i];
            if (other < mover && parking->visits[other] && goes_before(parking, mover, other) &&
                goes_before(parking, other, mover)) {
                forbid_end(parking, mover);
                forbid_end(parking, other);
                end_clause(parking);
                found = true;
            }
        }
    }
    return found;
}

/* A depth-first search that lists the mover's slide after all those that must precede it. At a
 * cycle it forbids that cycle and returns false. */
static bool order_from(struct parking *parking, uint32_t start)
{
    parking->path.count = 0;
    for (uint32_t enter = start; enter != NO_ID || parking->path.count;) {
        if (enter != NO_ID) {
            assert(parking->visits[enter] == NEEDED);
            parking->visits[enter] = ON_PATH;
            ARRAY_PUSH(parking->scope, parking->path,
                       (struct path_entry){enter, parking->first_neighbour[enter]});
            enter = NO_ID;
        }
        struct path_entry *top = &ARRAY_LAST(parking->path);
        if (top->next == parking->first_neighbour[top->mover + 1]) {
            const struct mover *mover = &parking->ranges->movers[top->mover];
            assert(parking->ends[top->mover] != mover->piece.position);
            ARRAY_PUSH(
                parking->scope, parking->moves,
                (struct move){mover->car, parking->ends[top->mover] - mover->piece.position});
            parking->visits[top->mover] = DONE;
            parking->path.count--;
            continue;
        }
        uint32_t other = parking->neighbours[top->next++];
        enum visit visit = parking->visits[other];
        if (visit == UNNEEDED || visit == DONE || !goes_before(parking, other, top->mover))
            continue;
        if (visit == ON_PATH) {
            do
                forbid_end(parking, ARRAY_LAST(parking->path).mover);
            while (parking->path.items[--parking->path.count].mover != other);
            end_clause(parking);
            return false;
        }
        enter = other;
    }
    return true;
}

enum answer parking_run(struct parking *parking, int64_t work, move_array *moves)
{
    const struct car_ranges *ranges = parking->ranges;
    const struct task *task = parking->scope->task;
    if (!parking->sat)
        begin(parking);
    for (int64_t limit = task->work + work; !parking->is_finished && task->work < limit;) {
        bool is_checking = parking->checked != ranges->goal;
        int32_t direction = ranges->goal > parking->checked ? 1 : -1;
        int32_t position = parking->checked + (is_checking ? direction : 0);
        int there[] = {position_at_least(&parking->bits, ranges->target, position),
                       -position_at_least(&parking->bits, ranges->target, position + 1)};
        size_t first = there[0] == LITERAL_TRUE, end = there[1] == LITERAL_TRUE ? 1 : 2;
        enum answer answer =
            sat_solve(parking->sat, there + first, end - first, limit - task->work);
        if (answer == ANSWER_UNDECIDED || (answer == ANSWER_NO && is_checking))
            return answer;
        parking->checked = position;
        parking->is_finished = answer == ANSWER_NO;
        if (parking->is_finished || position != ranges->goal)
            continue;
        find_needed(parking);
        parking->moves.count = 0;
        if (!forbid_pairs(parking) && order_from(parking, ranges->target)) {
            *moves = parking->moves;
            parking->is_finished = true;
            return ANSWER_YES;
        }
    }
    return ANSWER_UNDECIDED;
}
