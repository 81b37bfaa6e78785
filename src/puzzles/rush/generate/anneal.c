#include "puzzles/rush/generate/anneal.h"

#include "base/containers/bits.h"
#include "puzzles/rush/solver/bfs/bfs.h"

enum {
    /* Larger clusters are passed over. The boards that take longer tend to have more states. */
    BASE_STATES = 2000,
    STATES_PER_MOVE = 100,
    EXPLORING_TURN = 10000,
    PATIENCE = 1000, /* changes without a new best, and then it starts again */
    JAM_TRIES = 200,
    TRUCKS = 25, /* in a hundred cars */
};

struct tangle {
    struct generation *generation;
    struct tangle_wish wish;
    struct scope *kept, *trial, *scratch; /* for `board`, for its rival, and for judging that */
    struct board board;                   /* in some state of its cluster */
    struct board start;                   /* the latest that was given out */
    ARRAY(struct piece) reaches;          /* of the cars that move in the board's cluster */
    /* Its moves, less one for each doubling of its states, and a constant: 0 before there is a
     * board. */
    uint32_t worth, best_worth;
    uint32_t idle, most_moves;
};

void board_add(struct scope *scope, struct board *board, struct piece piece)
{
    ARRAY_PUSH(scope, board->pieces, piece);
    if (piece.length > 1) {
        ARRAY_LAST(board->pieces) = board->pieces.items[board->car_count];
        board->pieces.items[board->car_count++] = piece;
    }
}

struct board board_without(struct scope *scope, const struct board *board, const bool *dropped)
{
    struct board smaller = *board;
    ARRAY_DETACH(scope, smaller.pieces);
    smaller.pieces.count = 0;
    for (uint32_t i = 0; i < board->pieces.count; i++) {
        if (!dropped[i])
            smaller.pieces.items[smaller.pieces.count++] = board->pieces.items[i];
        smaller.car_count -= dropped[i] && i < board->car_count;
    }
    return smaller;
}

/* ---- Changes ---- */

/* A board being changed, with its cells. */
struct yard {
    struct tangle *tangle;
    struct board board;
    bool *taken;
};

static bool *cell_of(const struct yard *yard, struct piece piece, int32_t offset)
{
    piece.position += offset;
    return &yard->taken[(size_t)piece_row(piece) * (size_t)yard->board.width +
                        (size_t)piece_column(piece)];
}

static struct yard yard_of(struct tangle *tangle, struct board board)
{
    struct yard yard = {tangle, board,
                        NEW(tangle->trial, bool, (size_t)board.height *(size_t)board.width)};
    for (size_t i = 0; i < board.pieces.count; i++)
        for (int32_t offset = 0; offset < board.pieces.items[i].length; offset++)
            *cell_of(&yard, board.pieces.items[i], offset) = true;
    return yard;
}

/* Nothing else lies along the target's row: it would have to stay behind the target, or bar it. */
static bool park(struct yard *yard, struct piece piece)
{
    if (piece.position < 0 ||
        piece.position + piece.length > lane_length(&yard->board, piece.vertical) ||
        piece.lane < 0 || piece.lane >= lane_length(&yard->board, !piece.vertical) ||
        (!piece.vertical && piece.lane == yard->tangle->wish.target_row))
        return false;
    for (int32_t offset = 0; offset < piece.length; offset++)
        if (*cell_of(yard, piece, offset))
            return false;
    for (int32_t offset = 0; offset < piece.length; offset++)
        *cell_of(yard, piece, offset) = true;
    board_add(yard->tangle->trial, &yard->board, piece);
    return true;
}

static int32_t draw_between(struct generation *generation, int32_t least, int32_t most)
{
    return least + (int32_t)draw(generation, 0, (uint32_t)(most - least));
}

/* A car that covers the cell, which is a piece of length 1. */
static struct piece car_over(struct generation *generation, struct piece cell)
{
    int32_t length = draw_chance(generation, TRUCKS) ? 3 : 2;
    struct piece car = piece_at(cell.lane, cell.position, length, draw_chance(generation, 50));
    car.position -= draw_between(generation, 0, length - 1);
    return car;
}

static struct piece cell_near(struct generation *generation, struct piece piece, int32_t radius)
{
    piece.lane += draw_between(generation, -radius, radius);
    piece.position += draw_between(generation, -radius, piece.length - 1 + radius);
    return piece_at(piece_row(piece), piece_column(piece), 1, false);
}

static void add_missing_walls(struct yard *yard, const struct piece *site)
{
    struct tangle *tangle = yard->tangle;
    const struct board *board = &yard->board;
    for (uint32_t tries = 0;
         board->pieces.count - board->car_count < tangle->wish.walls && (!site || tries < 20);
         tries++) {
        scope_tick(tangle->trial, 10);
        int32_t row = draw_between(tangle->generation, 0, board->height - 1);
        struct piece anywhere = piece_at(row, 0, board->width, false);
        park(yard, cell_near(tangle->generation, site ? *site : anywhere, site ? 2 : 0));
    }
}

/* The next 2 or 3 cells of a side, so that no single one is left over. */
static int32_t draw_stretch(struct generation *generation, int32_t left)
{
    if (left <= 4)
        return left == 4 ? 2 : left;
    return draw_chance(generation, TRUCKS) ? 3 : 2;
}

/* Solved, and tiled with blocks of parallel cars, since each hole would multiply the states. */
static struct board crowded_board(struct tangle *tangle)
{
    struct tangle_wish wish = tangle->wish;
    struct board board = {wish.height, wish.width, .max_moves = NO_MOVE_LIMIT};
    board_add(tangle->trial, &board, piece_at(wish.target_row, wish.width - 2, 2, false));
    struct yard yard = yard_of(tangle, board);
    add_missing_walls(&yard, NULL);
    for (int32_t top = 0, height; top < wish.height && wish.height > 1; top += height) {
        scope_tick(tangle->trial, 20 * (size_t)wish.width);
        height = draw_stretch(tangle->generation, wish.height - top);
        bool has_target = top <= wish.target_row && wish.target_row < top + height;
        for (int32_t left = 0, width; left < wish.width; left += width) {
            width = draw_stretch(tangle->generation, wish.width - left);
            bool vertical = has_target || draw_chance(tangle->generation, 50);
            for (int32_t i = 0; i < (vertical ? width : height); i++)
                park(&yard, vertical ? piece_at(top, left + i, height, true)
                                     : piece_at(top + i, left, width, false));
        }
    }
    return yard.board;
}

/* Takes away the pieces on a cell or two, where the cars that move can feel it, and adds others. */
static struct board changed_board(struct tangle *tangle, const struct board *board)
{
    struct generation *generation = tangle->generation;
    struct piece reach =
        tangle->reaches.items[draw(generation, 0, (uint32_t)tangle->reaches.count - 1)];
    struct piece site = cell_near(generation, reach, 1);
    bool *dropped = NEW(tangle->trial, bool, board->pieces.count);
    for (uint32_t left = draw(generation, 0, 2), radius = 0; left > 0; left--, radius = 1) {
        struct piece cell = cell_near(generation, site, (int32_t)radius);
        for (uint32_t i = 1; i < board->pieces.count; i++)
            dropped[i] |= pieces_meet(cell, board->pieces.items[i]);
    }
    struct yard yard = yard_of(tangle, board_without(tangle->trial, board, dropped));
    add_missing_walls(&yard, &site);
    for (uint32_t left = draw(generation, 0, 2), tries = 0; left > 0 && tries < 12; tries++)
        left -= park(&yard, car_over(generation, cell_near(generation, site, tries < 4 ? 0 : 1)));
    return yard.board;
}

/* ---- Judging ---- */

/* Null if the cluster is too large. */
static struct explorer *explore(struct tangle *tangle, const struct board *board)
{
    scope_clear(tangle->scratch);
    struct lot *lot = NEW(tangle->scratch, struct lot, 1);
    *lot = lot_make(tangle->scratch, board, NO_ID);
    struct explorer *explorer = explorer_new(tangle->scratch, lot, METRIC_MOVES, false, false);
    uint32_t most = BASE_STATES + STATES_PER_MOVE * tangle->wish.moves;
    while (explorer->count <= most &&
           explorer_run(explorer, UINT64_MAX, EXPLORING_TURN) == ANSWER_UNDECIDED)
        continue;
    return explorer->count <= most ? explorer : NULL;
}

/* The board in some state at that distance from a solved one. */
static struct board board_at(struct tangle *tangle, struct scope *scope, const struct board *board,
                             const struct explorer *explorer, uint32_t distance)
{
    const uint32_t *layers = explorer->layers.items;
    uint32_t state =
        draw(tangle->generation, distance ? layers[distance - 1] : 0, layers[distance] - 1);
    struct board moved = *board;
    ARRAY_DETACH(scope, moved.pieces);
    for (uint32_t i = 0; i < explorer->lot->count; i++)
        moved.pieces.items[explorer->lot->movers[i].car].position =
            explorer->engine->position(explorer, state, i);
    return moved;
}

/* Keeps a better rival, and a worse one with a chance that halves with each point. Returns its
 * cluster if it was kept, by distance from a solved state. */
static const struct explorer *challenge(struct tangle *tangle, const struct board *rival)
{
    bool has_walls = rival->pieces.count - rival->car_count == tangle->wish.walls;
    struct explorer *explorer = has_walls ? explore(tangle, rival) : NULL;
    if (!explorer || !explorer_restart_from_solved(explorer))
        return NULL;
    explorer_run(explorer, UINT64_MAX, UNLIMITED_WORK);
    uint32_t moves = (uint32_t)explorer->layers.count - 1;
    uint32_t worth = MIN(moves, tangle->wish.moves) + 33 - MAX(bit_length(explorer->count), 8),
             tolerance = 0;
    while (draw_chance(tangle->generation, 50))
        tolerance++;
    if (worth + tolerance < tangle->worth)
        return NULL;

    scope_clear(tangle->kept);
    tangle->board =
        board_at(tangle, tangle->kept, rival, explorer, draw(tangle->generation, 0, moves));
    tangle->reaches.items = NEW(tangle->kept, struct piece, explorer->lot->count);
    tangle->reaches.count = explorer->lot->count;
    for (uint32_t i = 0; i < explorer->lot->count; i++)
        tangle->reaches.items[i] = mover_reach(&explorer->lot->movers[i]);
    tangle->worth = worth;
    tangle->idle = worth > tangle->best_worth ? 0 : tangle->idle;
    tangle->best_worth = MAX(tangle->best_worth, worth);
    tangle->most_moves = MAX(tangle->most_moves, moves);
    return explorer;
}

struct tangle *tangle_new(struct generation *generation, struct scope *scope,
                          struct tangle_wish wish)
{
    struct tangle *tangle = NEW(scope, struct tangle, 1);
    *tangle = (struct tangle){generation, wish, scope_open(scope), scope_open(scope)};
    tangle->scratch = scope_open(scope);
    return tangle;
}

struct board tangle_next(struct tangle *tangle, struct scope *scope)
{
    for (;; tangle->idle++) {
        scope_clear(tangle->trial);
        scope_tick(scope, 2000);
        if (tangle->idle > PATIENCE)
            tangle->worth = tangle->best_worth = 0;
        struct board rival =
            tangle->worth ? changed_board(tangle, &tangle->board) : crowded_board(tangle);
        const struct explorer *explorer = challenge(tangle, &rival);
        if (explorer && explorer->layers.count > tangle->wish.moves) {
            tangle->idle += PATIENCE / 100;
            return tangle->start = board_at(tangle, scope, &rival, explorer, tangle->wish.moves);
        }
        if (explorer && tangle->most_moves < tangle->wish.moves)
            note_standing(tangle->generation, "the hardest board so far takes %u move%s",
                          tangle->most_moves, plural(tangle->most_moves));
    }
}

bool tangle_jam(struct tangle *tangle, struct scope *scope, bool content, struct board *board)
{
    for (int tries = 0; tries < JAM_TRIES; tries++) {
        scope_clear(tangle->trial);
        *board = changed_board(tangle, &tangle->start);
        struct explorer *explorer = explore(tangle, board);
        if (!explorer || board->pieces.count - board->car_count != tangle->wish.walls ||
            (!content &&
             (!lot_may_be_solvable(explorer->lot) || explorer->count < 4 * tangle->wish.moves)))
            continue;
        bool is_solvable = false;
        for (uint32_t state = 0; state < explorer->count && !is_solvable; state++)
            is_solvable = explorer_is_solved(explorer, state);
        if (!is_solvable) {
            ARRAY_DETACH(scope, board->pieces);
            return true;
        }
    }
    return false;
}
