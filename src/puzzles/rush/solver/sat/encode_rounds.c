/* The clauses for a solution in a fixed number of rounds. Each mover has a position after each
 * round, in the order encoding (see encode_positions.c), and a variable that is true if it moves in
 * the round.
 *
 * Every model is a solution: the cars that move in a round sweep no common cell, and none that a
 * standing car covers, so they can go in any order. Conversely, every solution of at most as many
 * moves as there are rounds is a model, with one move to a round. So if there is no model, there is
 * no such solution.
 *
 * This is planning as satisfiability (Kautz and Selman, 1992) with parallel plans (see Rintanen,
 * Heljanko and Niemela, "Planning as satisfiability: parallel plans and algorithms for plan
 * search"). The cost is counted by a tree of unary adders, the totalizer of Bailleux and Boufkhad
 * (2003). */
#include "puzzles/rush/solver/sat/encode_rounds.h"

#include <assert.h>

static int32_t span_of(const struct mover *mover)
{
    return mover->high - mover->low;
}

int rounds_at_least(const struct rounds *rounds, uint32_t index, uint32_t time, int32_t position)
{
    assert(index < rounds->ranges->count && time <= rounds->count);
    const struct mover *mover = &rounds->ranges->movers[index];
    if (position <= (time ? mover->low : mover->piece.position))
        return LITERAL_TRUE;
    if (position > mover->high || time == 0)
        return LITERAL_FALSE;
    return rounds->first_position[index] + (int)(time - 1) * span_of(mover) +
           (position - mover->low - 1);
}

static int *moved_in(const struct rounds *rounds, uint32_t mover, uint32_t round)
{
    assert(round < rounds->count);
    return &rounds->moved[(size_t)mover * rounds->count + round];
}

/* A car may not move in two rounds running. That loses no solution, since with one move to a round
 * those two slides would be a single move. */
static void encode_mover(struct rounds *rounds, uint32_t index)
{
    const struct mover *mover = &rounds->ranges->movers[index];
    struct cnf *cnf = rounds->cnf;
    rounds->first_position[index] =
        cnf_variables(cnf, (uint64_t)rounds->count * (uint64_t)span_of(mover));
    for (uint32_t round = 0; round < rounds->count; round++) {
        int moved = *moved_in(rounds, index, round) = cnf_variable(cnf);
        if (round > 0)
            CNF_CLAUSE(cnf, -moved, -*moved_in(rounds, index, round - 1));
        for (int32_t position = mover->low + 1; position <= mover->high; position++) {
            int was = rounds_at_least(rounds, index, round, position),
                is = rounds_at_least(rounds, index, round + 1, position);
            CNF_CLAUSE(cnf, -is, rounds_at_least(rounds, index, round + 1, position - 1));
            CNF_CLAUSE(cnf, moved, -was, is);
            CNF_CLAUSE(cnf, moved, was, -is);
        }
    }
}

/* Wherever a car is before or after a round, the next in its lane is clear of it at both times. */
static void encode_lane_order(const struct rounds *rounds, uint32_t index)
{
    const struct mover *back = &rounds->ranges->movers[index];
    for (uint32_t time = 0; back->next != NO_ID && time <= rounds->count; time++)
        for (uint32_t other = time ? time - 1 : 1; other <= MIN(time + 1, rounds->count); other++)
            for (int32_t position = back->low; position <= back->high; position++)
                CNF_CLAUSE(
                    rounds->cnf, -rounds_at_least(rounds, index, time, position),
                    rounds_at_least(rounds, back->next, other, position + back->piece.length));
}

/* Makes a variable for each round, which is true if the mover touches the cell at this coordinate
 * of its lane during the round. They are consecutive, and the first is returned. */
static int encode_sweeps(const struct rounds *rounds, uint32_t index, int32_t coordinate)
{
    int32_t length = rounds->ranges->movers[index].piece.length;
    int first = cnf_variables(rounds->cnf, rounds->count);
    for (uint32_t round = 0; round < rounds->count; round++)
        for (uint32_t ends = 0; ends < 4; ends++)
            CNF_CLAUSE(rounds->cnf,
                       rounds_at_least(rounds, index, round + ends / 2, coordinate + 1),
                       -rounds_at_least(rounds, index, round + ends % 2, coordinate - length + 1),
                       first + (int)round);
    return first;
}

static void encode_crossings(const struct rounds *rounds)
{
    const struct car_ranges *ranges = rounds->ranges;
    struct scope *scope = scope_open(rounds->scope);
    crossing_array crossings = ranges_crossings(scope, ranges);
    size_t visits = 0;
    for (size_t i = 0; i < crossings.count; i++)
        visits = MAX(visits, crossings.items[i].visit + 1);
    int *down_sweeps = NEW(scope, int, visits), sweeps = 0;
    for (size_t i = 0; i < crossings.count; i++) {
        const struct crossing *crossing = &crossings.items[i];
        assert(i == 0 || crossing[-1].across <= crossing->across);
        int32_t column = ranges->movers[crossing->down].piece.lane;
        if (i == 0 || crossing[-1].across != crossing->across ||
            ranges->movers[crossing[-1].down].piece.lane != column)
            sweeps = encode_sweeps(rounds, crossing->across, column);
        int *others = &down_sweeps[crossing->visit];
        if (!*others)
            *others =
                encode_sweeps(rounds, crossing->down, ranges->movers[crossing->across].piece.lane);
        for (int round = 0; round < (int)rounds->count; round++)
            CNF_CLAUSE(rounds->cnf, -(sweeps + round), -(*others + round));
    }
    scope_close(scope);
}

struct rounds rounds_encode(struct scope *scope, struct cnf *cnf, const struct car_ranges *ranges,
                            uint32_t count)
{
    assert(ranges_allow_exit(ranges));
    struct rounds rounds = {scope,
                            cnf,
                            ranges,
                            count,
                            NEW(scope, int, ranges->count),
                            NEW(scope, int, (size_t)ranges->count *count)};
    for (uint32_t i = 0; i < ranges->count; i++)
        encode_mover(&rounds, i);
    for (uint32_t i = 0; i < ranges->count; i++)
        encode_lane_order(&rounds, i);
    encode_crossings(&rounds);
    CNF_CLAUSE(cnf, rounds_at_least(&rounds, ranges->target, count, ranges->goal));
    CNF_CLAUSE(cnf, -rounds_at_least(&rounds, ranges->target, count, ranges->goal + 1));
    return rounds;
}

/* A unary count over all the rounds: of a car's moves or, for steps, of the times that it passes
 * between `position` and the one before. It moves at most every other round, which limits the
 * count. */
static literal_array count_over_time(const struct rounds *rounds, uint32_t mover,
                                     enum metric metric, int32_t position, size_t most)
{
    struct cnf *cnf = rounds->cnf;
    literal_array total = {0};
    for (uint32_t round = 0; round < rounds->count; round++) {
        int counted = *moved_in(rounds, mover, round);
        if (metric == METRIC_STEPS) {
            int was = rounds_at_least(rounds, mover, round, position),
                is = rounds_at_least(rounds, mover, round + 1, position);
            counted = cnf_variable(cnf);
            CNF_CLAUSE(cnf, -was, is, counted);
            CNF_CLAUSE(cnf, was, -is, counted);
        }
        literal_array sum =
            cnf_add_counts(cnf, total, (literal_array){&counted, 1}, MIN(most, round / 2 + 1));
        scope_free(cnf->scope, total.items);
        total = sum;
    }
    return total;
}

literal_array rounds_count_cost(const struct rounds *rounds, enum metric metric, size_t most)
{
    ARRAY(literal_array) sums = {0};
    for (uint32_t i = 0; i < rounds->ranges->count; i++) {
        const struct mover *mover = &rounds->ranges->movers[i];
        for (int32_t position = metric == METRIC_STEPS ? mover->low + 1 : mover->high;
             position <= mover->high; position++)
            ARRAY_PUSH(rounds->scope, sums, count_over_time(rounds, i, metric, position, most));
    }
    for (size_t next = 0; next + 1 < sums.count; next += 2)
        ARRAY_PUSH(rounds->scope, sums,
                   cnf_add_counts(rounds->cnf, sums.items[next], sums.items[next + 1], most));
    return sums.count ? ARRAY_LAST(sums) : (literal_array){0};
}

static int32_t position_at(const struct rounds *rounds, struct sat *sat, uint32_t mover,
                           uint32_t time)
{
    int32_t position = rounds->ranges->movers[mover].low;
    while (sat_is_true(sat, rounds_at_least(rounds, mover, time, position + 1)))
        position++;
    return position;
}

move_array rounds_decode(struct scope *scope, const struct rounds *rounds, struct sat *sat)
{
    assert(position_at(rounds, sat, rounds->ranges->target, rounds->count) == rounds->ranges->goal);
    move_array moves = {0};
    for (uint32_t round = 0; round < rounds->count; round++) {
        for (uint32_t i = 0; i < rounds->ranges->count; i++) {
            int32_t distance =
                position_at(rounds, sat, i, round + 1) - position_at(rounds, sat, i, round);
            assert(distance == 0 || sat_is_true(sat, *moved_in(rounds, i, round)));
            if (distance)
                ARRAY_PUSH(scope, moves, (struct move){rounds->ranges->movers[i].car, distance});
        }
    }
    return moves;
}
