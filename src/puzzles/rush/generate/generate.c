/* Generates a board. anneal.c supplies a crowded one with enough moves. For a solvable puzzle that
 * is thinned out until it is *minimal*, which means that taking away any piece would shorten the
 * solution. For an unsolvable one it is changed a little, until its cluster has no solved state.
 *
 * Taking a piece away never lengthens the solution. So a piece that is needed stays needed as
 * others go, and one pass over the pieces is enough. Only the lengths of solutions are used, and
 * those do not depend on which solver finds them, so a seed always gives the same board. The method
 * is particular to this problem. */
#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "puzzles/rush/generate/anneal.h"
#include "puzzles/rush/solver/portfolio.h"
#include "puzzles/rush/tile/builtin/tile_puzzle.h"
#include "puzzles/rush/type.h"

enum {
    MAX_SIDE = 1000,
    USUAL_SIDE = 6,
    /* On a larger board the cars are laid out in a part of this size, beside the exit. */
    MAX_ANNEALED_SIDE = 20,
    MOST_MOVES_BY_WALL = 6,
    WALL_TRIES = 60,
    CHOOSY_JAMS = 30,
    TOY_CARS = 12,
    TOY_TRUCKS = 4,
};

/* The fewest and the most moves, on a board of 6x6 or more. */
static const uint32_t MOVES[DIFFICULTY_COUNT][2] = {{5, 9}, {12, 19}, {25, 33}};

static uint64_t most_moves(const struct generation *generation)
{
    struct number_option bound = RUSH_OPTION(generation->options, max_moves);
    return bound.given ? bound.value : NO_MOVE_LIMIT;
}

/* The moves of the shortest solution, or `bound` if none is shorter than that. With `any`, the
 * moves of the first shorter one that is found. */
static uint64_t moves_below(struct scope *scope, const struct board *board, uint64_t bound,
                            bool any)
{
    scope = scope_open(scope);
    struct search search = {board, METRIC_MOVES, any, NO_ID, bound};
    search_finish(scope, &search);
    scope_close(scope);
    return search.cost;
}

/* Whether no solution has fewer than this many moves. */
static bool takes_at_least(struct scope *scope, const struct board *board, uint64_t moves)
{
    return moves_below(scope, board, moves, true) == moves;
}

/* Drops the unneeded cars, or the unneeded walls. It goes from the last piece to the first, so that
 * the others keep their numbers. It costs much more to prove that pieces can go than to find that
 * they cannot, so they are tried in blocks, which double after a success and halve after a
 * failure. */
static void drop_unneeded(struct scope *scope, struct board *board, uint64_t moves, bool walls)
{
    assert(board->target == 0);
    uint32_t first = walls ? board->car_count : 1;
    uint32_t end = walls ? (uint32_t)board->pieces.count : board->car_count;
    for (uint32_t block = MAX((end - first) / 4, 1); end > first;) {
        block = MIN(block, end - first);
        assert(block > 0 && end <= board->pieces.count);
        bool *dropped = NEW(scope, bool, board->pieces.count);
        for (uint32_t piece = end - block; piece < end; piece++)
            dropped[piece] = true;
        struct board rest = board_without(scope, board, dropped);
        bool can_go = takes_at_least(scope, &rest, moves);
        *board = can_go ? rest : *board;
        end -= can_go || block == 1 ? block : 0;
        block = can_go ? 2 * block : MAX(block / 2, 1);
    }
}

struct ranked_car {
    struct piece car;
    uint32_t distance, number;
};

static int compare_ranks(const void *first, const void *second)
{
    const struct ranked_car *a = first, *b = second;
    return a->distance != b->distance ? (int)a->distance - (int)b->distance
                                      : (int)a->number - (int)b->number;
}

/* Puts the cars furthest from the target's way last, so that they are the first to be dropped. */
static void sort_by_distance(struct scope *scope, struct board *board)
{
    struct piece target = board->pieces.items[board->target];
    struct ranked_car *ranks = NEW(scope, struct ranked_car, board->car_count);
    for (uint32_t i = 1; i < board->car_count; i++) {
        struct piece car = board->pieces.items[i];
        int32_t distance =
            abs(piece_row(car) - target.lane) + MAX(target.position - piece_column(car), 0);
        ranks[i] = (struct ranked_car){car, (uint32_t)distance, i};
    }
    qsort(ranks + 1, board->car_count - 1, sizeof *ranks, compare_ranks);
    for (uint32_t i = 1; i < board->car_count; i++)
        board->pieces.items[i] = ranks[i].car;
}

/* Cars go first, which makes it likelier that the walls are needed. */
static void thin_out(struct scope *scope, struct board *board, uint64_t moves)
{
    drop_unneeded(scope, board, moves, false);
    drop_unneeded(scope, board, moves, true);
}

static uint32_t wall_count(const struct board *board)
{
    return (uint32_t)board->pieces.count - board->car_count;
}

/* Puts a wall in some car's way, in place of any car that is there. Keeps it if the board takes no
 * fewer moves, and has no fewer walls once it is thinned out again. */
static void try_wall(struct generation *generation, struct scope *scope, struct board *board,
                     uint64_t *moves)
{
    struct piece wall = board->pieces.items[draw(generation, 0, board->car_count - 1)];
    wall.position += (int32_t)draw(generation, 0, (uint32_t)wall.length + 3) - 2;
    if (wall.position < 0 || wall.position >= lane_length(board, wall.vertical))
        return;
    wall = piece_at(piece_row(wall), piece_column(wall), 1, false);
    bool *dropped = NEW(scope, bool, board->pieces.count), replaces = false;
    for (uint32_t i = 0; i < board->pieces.count; i++) {
        dropped[i] = pieces_meet(wall, board->pieces.items[i]);
        replaces |= dropped[i];
        if (dropped[i] && (i == board->target || i >= board->car_count))
            return;
    }
    struct board trial = board_without(scope, board, dropped);
    board_add(scope, &trial, wall);
    uint64_t more = generation->options->deck ? 0 : MOST_MOVES_BY_WALL; /* a deck is in order */
    uint64_t bound = MIN(*moves + more, most_moves(generation)) + 1;
    uint64_t after = moves_below(scope, &trial, bound, false);
    assert(after <= bound);
    if (after == bound || after < *moves + !replaces)
        return;
    thin_out(scope, &trial, after);
    if (wall_count(&trial) >= wall_count(board)) {
        *board = trial;
        *moves = after;
    }
}

static bool make_minimal(struct generation *generation, struct scope *scope, struct board *board,
                         struct board_spec spec)
{
    uint64_t moves = spec.moves;
    if (!takes_at_least(scope, board, moves))
        return false;
    sort_by_distance(scope, board);
    thin_out(scope, board, moves);
    for (uint32_t tries = 0;
         tries < WALL_TRIES * (wall_count(board) + 1) && wall_count(board) < spec.walls; tries++)
        try_wall(generation, scope, board, &moves);
    assert(moves >= spec.moves && moves <= most_moves(generation));
    if (wall_count(board) < spec.walls)
        note_standing(generation, "the last board had a use for %u of the walls",
                      wall_count(board));
    return wall_count(board) == spec.walls;
}

/* Puts a smaller board beside the exit of one of this size. */
static void enlarge(struct board *board, struct size_option size)
{
    int32_t down = ((int32_t)size.height - 1) / 2 - board->pieces.items[board->target].lane;
    int32_t across = (int32_t)size.width - board->width;
    assert(down >= 0 && across >= 0 && down + board->height <= (int32_t)size.height);
    for (struct piece *piece = board->pieces.items;
         piece < board->pieces.items + board->pieces.count; piece++)
        *piece = piece_at(piece_row(*piece) + down, piece_column(*piece) + across, piece->length,
                          piece->vertical);
    board->height = (int32_t)size.height;
    board->width = (int32_t)size.width;
}

static int compare_places(const void *first, const void *second)
{
    struct piece a = *(const struct piece *)first, b = *(const struct piece *)second;
    return piece_row(a) != piece_row(b) ? piece_row(a) - piece_row(b)
                                        : piece_column(a) - piece_column(b);
}

/* Names the cars in reading order: with letters if there are enough, and otherwise with numbers. */
static void name_cars(struct scope *scope, struct board *board)
{
    static const char LETTERS[] = "BCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz";
    struct piece target = board->pieces.items[board->target];
    qsort(board->pieces.items, board->car_count, sizeof target, compare_places);
    board->names = (struct interner){.scope = scope};
    const char *letter = LETTERS;
    for (uint32_t car = 0; car < board->car_count; car++) {
        bool is_target = compare_places(&board->pieces.items[car], &target) == 0;
        char digits[NUMBER_SIZE];
        struct text name = text_of_number(digits, car);
        if (board->car_count <= sizeof LETTERS) {
            assert(is_target || *letter);
            name.start = is_target ? "A" : letter++;
            name.end = name.start + 1;
        }
        interner_add(&board->names, name.start, text_size(name));
        board->target = is_target ? car : board->target;
    }
}

static bool fits_the_toy(const struct board *board)
{
    uint32_t trucks = 0;
    for (uint32_t car = 0; car < board->car_count; car++)
        trucks += board->pieces.items[car].length == 3;
    return trucks <= TOY_TRUCKS && board->car_count - trucks <= TOY_CARS;
}

/* They rise evenly through all the levels, or through the one that is asked for. */
static uint32_t moves_in_deck(const struct generation *generation)
{
    const struct options *options = generation->options;
    uint64_t first = MOVES[options->difficulty ? generation->difficulty : EASY][0],
             last = MIN(MOVES[options->difficulty ? generation->difficulty : HARD][1],
                        most_moves(generation));
    first = MIN(first, last);
    return (uint32_t)(first +
                      (last - first) * generation->place / MAX(options->count.value - 1, 1));
}

/* Draws a number of moves for the difficulty. A smaller board has room for fewer. */
static uint32_t usual_moves(struct generation *generation, struct size_option size)
{
    const uint32_t *range = MOVES[generation->difficulty];
    uint32_t moves = generation->options->deck ? moves_in_deck(generation)
                                               : draw(generation, range[0], range[1]),
             walls = (uint32_t)RUSH_OPTION(generation->options, walls).value;
    uint32_t room =
        (uint32_t)((MIN(size.height, USUAL_SIDE) - 1) * (MIN(size.width, USUAL_SIDE) - 2));
    room -= MIN(room, walls - MIN(walls, 2));
    return size.height < 4 ? 1 : MAX(moves * room * (room + 4) / (20 * 24), 1);
}

static struct board_spec spec_for(struct generation *generation, struct size_option size)
{
    const struct options *options = generation->options;
    if (size.width < 3)
        scope_fail(generation->scope, NOWHERE, "a board needs a width of 3 or more");
    if (RUSH_OPTION(options, moves).given && generation->wanted != WANT_YES)
        scope_fail(generation->scope, NOWHERE, "a board with --moves must have the answer yes");
    settle_answer(generation);
    /* An unsolvable board has to be crowded all over, or its cars would find a way. */
    uint64_t most = generation->wanted == WANT_YES ? MAX_ANNEALED_SIDE : MAX_SIDE;
    struct board_spec spec = {(int32_t)MIN(size.height, most), (int32_t)MIN(size.width, most),
                              .walls = (uint32_t)RUSH_OPTION(options, walls).value};
    spec.trucks = RUSH_OPTION(options, toy) ? 100 * TOY_TRUCKS / (TOY_CARS + TOY_TRUCKS) : 50;
    spec.target_row = (spec.height - 1) / 2;
    spec.moves = given_or(RUSH_OPTION(options, moves), usual_moves(generation, size));
    if (generation->wanted == WANT_YES && spec.moves > most_moves(generation)) {
        if (RUSH_OPTION(options, moves).given || most_moves(generation) == 0)
            scope_fail(generation->scope, NOWHERE, "--max-moves must be at least %s",
                       RUSH_OPTION(options, moves).given ? "--moves" : "1");
        spec.moves = (uint32_t)most_moves(generation);
    }
    if (size.height < 4 && generation->wanted == WANT_YES && (spec.moves > 1 || spec.walls))
        scope_fail(generation->scope, NOWHERE,
                   "with fewer than 4 rows no car can leave the target's way, so a minimal board "
                   "has no walls and takes 1 move");
    if (spec.walls > (uint32_t)((spec.height - 1) * spec.width))
        scope_fail(generation->scope, NOWHERE, "there is no room for %u wall%s", spec.walls,
                   plural(spec.walls));
    return spec;
}

void generate_rush(struct generation *generation)
{
    const char *tile = RUSH_OPTION(generation->options, tile);
    if (tile) {
        tile_puzzle_write(generation->scope, tile, generation->puzzle);
        return;
    }
    struct size_option size = generated_size(generation, USUAL_SIDE, USUAL_SIDE, MAX_SIDE);
    struct board_spec spec = spec_for(generation, size);
    struct annealer *annealer = annealer_new(generation, generation->scope, spec);
    struct scope *scope = scope_open(generation->scope);
    struct board board;
    bool done = false;
    for (uint64_t tries = 0; !done; tries++) {
        scope_clear(scope);
        board = annealer_next(annealer, scope);
        enlarge(&board, size);
        done = generation->wanted == WANT_YES
                   ? make_minimal(generation, scope, &board, spec)
                   : annealer_jam(annealer, scope, tries > CHOOSY_JAMS, &board);
        if (done && RUSH_OPTION(generation->options, toy) && !(done = fits_the_toy(&board)))
            note_standing(generation, "the last board had more cars or trucks than the toy");
    }
    if (generation->wanted == WANT_YES && generation->options->solutions)
        grade_by(generation, moves_below(scope, &board, MOVES[HARD][0], false), MOVES[MEDIUM][0],
                 MOVES[HARD][0]);
    name_cars(scope, &board);
    board.max_moves = most_moves(generation);
    put_puzzle(generation, &board);
}

const char *rush_grade(const struct request *request)
{
    uint64_t moves = request->reading->labels.origin
                         ? NO_SOLUTION
                         : moves_below(request->scope, request->puzzle, NO_SOLUTION, false);
    enum difficulty level = moves >= MOVES[HARD][0]     ? HARD
                            : moves >= MOVES[MEDIUM][0] ? MEDIUM
                                                        : EASY;
    return moves == NO_SOLUTION ? NULL
                                : scope_print(request->scope, "%s, %" PRIu64 " move%s",
                                              DIFFICULTY_NAMES[level], moves, plural(moves));
}
