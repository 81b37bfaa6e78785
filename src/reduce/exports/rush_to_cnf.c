/* A board with a bound on its moves, as a formula that is satisfiable exactly if the board has a
 * solution within the bound.
 *
 * It is the planner's own encoding (puzzles/rush/solver/sat/encode_rounds.c, which gives the
 * argument and the sources), with as many rounds as moves are allowed. A round can hold several
 * moves, so a counter keeps their total within the bound too. Each fact of the export says that
 * after some round a car is at some position or beyond it. In the plain export, a round is one
 * move, and a fact says that the car is just there. */
#include <assert.h>

#include "puzzles/rush/solver/sat/encode_rounds.h"
#include "puzzles/rush/type.h"
#include "reduce/exports/plain/encoders.h"

enum { ROUND, CAR, POSITION };
enum { LITERALS_PER_POSITION = 50 };

static const struct board *bounded_board(const struct link *link)
{
    const struct board *board = link->source.puzzle;
    if (board->max_moves == NO_MOVE_LIMIT)
        LINK_FAIL(link, "a board's solutions may be exponentially long, "
                        "so it needs \"max_moves\", or --max-moves N, to become a formula");
    return board;
}

static struct formula *export_plainly(struct link *link)
{
    struct formula *formula = formula_new(link->scope);
    bounded_board(link);
    encode_plain_rush(link, &formula->cnf);
    return formula;
}

static struct formula *export(struct link *link)
{
    const struct board *board = bounded_board(link);
    struct formula *formula = formula_new(link->scope);
    struct car_ranges ranges = car_ranges_make(link->scope, board, NO_ID);
    if (!ranges_allow_exit(&ranges)) {
        cnf_add_clause(&formula->cnf, NULL, 0);
        return formula;
    }
    double count = (double)board->max_moves, positions = 0;
    for (uint32_t i = 0; i < ranges.count; i++)
        positions += ranges.movers[i].high - ranges.movers[i].low + 1;
    link_check_size(link, count * (LITERALS_PER_POSITION * positions + 4 * count * ranges.count),
                    MAX_REDUCED_SIZE, "literals");

    assert(board->max_moves <= UINT32_MAX);
    struct rounds rounds =
        rounds_encode(link->scope, &formula->cnf, &ranges, (uint32_t)board->max_moves);
    literal_array costs = rounds_count_cost(&rounds, METRIC_MOVES, (size_t)rounds.count + 1);
    if (costs.count > rounds.count)
        CNF_CLAUSE(&formula->cnf, -costs.items[rounds.count]);
    for (uint32_t round = 1; round <= rounds.count; round++)
        for (uint32_t i = 0; i < ranges.count; i++)
            for (int32_t position = ranges.movers[i].low; position <= ranges.movers[i].high;
                 position++)
                add_fact(link,
                         (struct fact){rounds_at_least(&rounds, i, round, position),
                                       {(int32_t)round, (int32_t)ranges.movers[i].car, position}});
    return formula;
}

static int32_t *start_positions(const struct link *link)
{
    const struct board *board = link->source.puzzle;
    int32_t *positions = NEW(link->scope, int32_t, board->car_count);
    for (uint32_t car = 0; car < board->car_count; car++)
        positions[car] = board->pieces.items[car].position;
    FOR_EACH_FACT (fact, link)
        check_fact(link, fact->about[CAR], board->car_count);
    return positions;
}

/* Makes one move in each round. A car may not move in two rounds running, so its consecutive slides
 * are joined first. */
static const void *embed(const struct link *link, const void *solution)
{
    const move_array *given = solution;
    move_array moves = {0};
    for (size_t i = 0; i < given->count; i++) {
        if (moves.count && ARRAY_LAST(moves).car == given->items[i].car)
            ARRAY_LAST(moves).distance += given->items[i].distance;
        else
            ARRAY_PUSH(link->scope, moves, given->items[i]);
        moves.count -= ARRAY_LAST(moves).distance == 0;
    }
    int32_t *positions = start_positions(link);
    bool *truths = NEW(link->scope, bool, link->facts.count);
    size_t made = 0;
    FOR_EACH_FACT (fact, link) {
        for (; made < MIN((size_t)fact->about[ROUND], moves.count); made++)
            positions[moves.items[made].car] += moves.items[made].distance;
        int32_t beyond = positions[fact->about[CAR]] - fact->about[POSITION];
        truths[fact - link->facts.items] = is_plain(link) ? beyond == 0 : beyond >= 0;
    }
    return model_with_facts(link, truths);
}

/* The facts come by round, by car, and by rising position. */
static const void *lift(const struct link *link, const void *solution)
{
    int32_t *positions = start_positions(link), reached = 0;
    move_array *moves = NEW(link->scope, move_array, 1);
    FOR_EACH_FACT (fact, link) {
        uint32_t car = (uint32_t)fact->about[CAR];
        reached = fact_holds(fact, solution) ? fact->about[POSITION] : reached;
        bool is_last = fact == &ARRAY_LAST(link->facts) || fact[1].about[CAR] != fact->about[CAR] ||
                       fact[1].about[ROUND] != fact->about[ROUND];
        if (is_last && reached != positions[car]) {
            ARRAY_PUSH(link->scope, *moves, (struct move){car, reached - positions[car]});
            positions[car] = reached;
        }
    }
    return moves;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct board *board = link->source.puzzle;
    explain(explanation,
            "The solution is cut into %llu rounds. "
            "For each round and each car that can move at all, "
            "variables say how far along its lane it is. "
            "Cars may slide in the same round if they touch no common cell, "
            "a counter allows no more slides than there are rounds, "
            "and the target must end at the exit.%s",
            (unsigned long long)board->max_moves,
            exported_formula(link)->shown ? "" : " Here the answer is plain without any variable.");
    FOR_EACH_FACT (fact, link) {
        struct piece car = board->pieces.items[fact->about[CAR]];
        car.position = fact->about[POSITION];
        if (fact->literal)
            explain_region(
                explanation,
                (struct region){"cell", {piece_row(car), piece_column(car), 1, 1}, fact->literal},
                "variable %d says that after round %d, car %.*s starts here or beyond",
                fact->literal, fact->about[ROUND],
                TEXT_ARGUMENTS(car_name(board, (uint32_t)fact->about[CAR])));
    }
}

const struct reduction RUSH_TO_CNF = {
    .name = "rush-hour-to-cnf",
    .from = &RUSH_TYPE,
    .to = &CNF_TYPE,
    .summary = "At most max_moves moves, for outside solvers",
    .is_first_only = true, /* no board that we make has a bound on its moves */
    .export = export,
    .embed = embed,
    .lift = lift,
    .explain = explain_link,
};

static void write_fact(const struct link *link, const struct fact *fact, struct buffer *out)
{
    const struct board *board = link->source.puzzle;
    struct piece car = board->pieces.items[fact->about[CAR]];
    car.position = fact->about[POSITION];
    buffer_print(out, "after %d move%s, car ", fact->about[ROUND],
                 plural((uint64_t)fact->about[ROUND]));
    buffer_add_printable(out, car_name(board, (uint32_t)fact->about[CAR]));
    buffer_print(out, " starts at row %d, column %d", piece_row(car) + 1, piece_column(car) + 1);
}

static void explain_plainly(const struct link *link, struct explanation *explanation)
{
    (void)link;
    explain(explanation,
            "After each move, each car has exactly one of the positions in its lane. "
            "At most one car changes its position at a time. "
            "It touches every cell from where it was to where it is, "
            "and no other car or wall may touch those. The target must end at the exit.");
}

const struct reduction RUSH_TO_PLAIN = {
    .name = "rush-hour-to-plain-cnf",
    .from = &RUSH_TYPE,
    .to = &CNF_TYPE,
    .summary = "A variable for each car, position and move, with nothing deduced",
    .variant = PLAIN_VARIANT,
    .export = export_plainly,
    .write_fact = write_fact,
    .embed = embed,
    .lift = lift,
    .explain = explain_plainly,
};
