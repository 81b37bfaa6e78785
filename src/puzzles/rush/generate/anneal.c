/* A local search for a crowded board that takes many moves. Each candidate differs from the present
 * board in a few pieces. A crowded board has few states, so a candidate is judged by its whole
 * cluster: a breadth-first search from the solved states gives every state its exact fewest moves,
 * and a state at the distance asked for is the result. The search is a heuristic, but that distance
 * is not.
 *
 * A better candidate is always accepted, and a worse one with a chance that halves for each point
 * that it loses. This is the Metropolis rule of simulated annealing (Kirkpatrick, Gelatt and
 * Vecchi, 1983), at a fixed temperature and with restarts in place of cooling. */
#include "puzzles/rush/generate/anneal.h"

#include <assert.h>

#include "base/containers/bits.h"
#include "puzzles/rush/solver/bfs/bfs.h"

enum {
    /* Larger clusters are passed over. The boards that take longer tend to have more states. */
    BASE_STATES = 2000,
    STATES_PER_MOVE = 100,
    SEARCH_TURN = 10000,
    PATIENCE = 1000, /* changes without a new best, and then it starts again */
    JAM_TRIES = 200,
    TRUCKS = 25, /* in a hundred cars */
};

struct annealer {
    struct generation *generation;
    struct board_spec spec;
    struct scope *kept, *trial, *scratch; /* for `board`, a candidate, and its search */
    struct board board;                   /* in some state of its cluster */
    struct board start;                   /* the latest that was given out */
    ARRAY(struct piece) reaches;          /* of the cars that move in the board's cluster */
    /* The score is the cluster's most moves, less one for each doubling of its states, plus a
     * constant that keeps it positive. It is 0 while there is no board. */
    uint32_t score, best_score;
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
    assert(!dropped[board->target]);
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
struct work_board {
    struct annealer *annealer;
    struct board board;
    bool *taken;
};

static bool *cell_of(const struct work_board *work, struct piece piece, int32_t offset)
{
    piece.position += offset;
    assert(piece_row(piece) >= 0 && piece_row(piece) < work->board.height);
    assert(piece_column(piece) >= 0 && piece_column(piece) < work->board.width);
    return &work->taken[(size_t)piece_row(piece) * (size_t)work->board.width +
                        (size_t)piece_column(piece)];
}

static struct work_board work_board_of(struct annealer *annealer, struct board board)
{
    struct work_board work = {
        annealer, board, NEW(annealer->trial, bool, (size_t)board.height *(size_t)board.width)};
    for (size_t i = 0; i < board.pieces.count; i++)
        for (int32_t offset = 0; offset < board.pieces.items[i].length; offset++)
            *cell_of(&work, board.pieces.items[i], offset) = true;
    return work;
}

/* Adds the piece if it fits, and returns whether it did. No other piece may lie along the target's
 * row, since it would have to stay behind the target or bar it for ever. */
static bool try_add(struct work_board *work, struct piece piece)
{
    if (piece.position < 0 ||
        piece.position + piece.length > lane_length(&work->board, piece.vertical) ||
        piece.lane < 0 || piece.lane >= lane_length(&work->board, !piece.vertical) ||
        (!piece.vertical && piece.lane == work->annealer->spec.target_row))
        return false;
    for (int32_t offset = 0; offset < piece.length; offset++)
        if (*cell_of(work, piece, offset))
            return false;
    for (int32_t offset = 0; offset < piece.length; offset++)
        *cell_of(work, piece, offset) = true;
    board_add(work->annealer->trial, &work->board, piece);
    return true;
}

static int32_t draw_between(struct generation *generation, int32_t least, int32_t most)
{
    assert(least <= most);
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

static void add_missing_walls(struct work_board *work, const struct piece *site)
{
    struct annealer *annealer = work->annealer;
    const struct board *board = &work->board;
    for (uint32_t tries = 0;
         board->pieces.count - board->car_count < annealer->spec.walls && (!site || tries < 20);
         tries++) {
        scope_tick(annealer->trial, 10);
        int32_t row = draw_between(annealer->generation, 0, board->height - 1);
        struct piece anywhere = piece_at(row, 0, board->width, false);
        try_add(work, cell_near(annealer->generation, site ? *site : anywhere, site ? 2 : 0));
    }
}

/* Draws a length of 2 or 3 out of the `left` cells of a side, so that no single cell is left
 * over. */
static int32_t draw_stretch(struct generation *generation, int32_t left)
{
    assert(left >= 2);
    if (left <= 4)
        return left == 4 ? 2 : left;
    return draw_chance(generation, TRUCKS) ? 3 : 2;
}

/* A solved board, tiled with blocks of parallel cars. It has few holes, since each would multiply
 * the states. */
static struct board crowded_board(struct annealer *annealer)
{
    struct board_spec spec = annealer->spec;
    struct board board = {spec.height, spec.width, .max_moves = NO_MOVE_LIMIT};
    board_add(annealer->trial, &board, piece_at(spec.target_row, spec.width - 2, 2, false));
    struct work_board work = work_board_of(annealer, board);
    add_missing_walls(&work, NULL);
    for (int32_t top = 0, height; top < spec.height && spec.height > 1; top += height) {
        scope_tick(annealer->trial, 20 * (size_t)spec.width);
        height = draw_stretch(annealer->generation, spec.height - top);
        bool has_target = top <= spec.target_row && spec.target_row < top + height;
        for (int32_t left = 0, width; left < spec.width; left += width) {
            width = draw_stretch(annealer->generation, spec.width - left);
            bool vertical = has_target || draw_chance(annealer->generation, 50);
            for (int32_t i = 0; i < (vertical ? width : height); i++)
                try_add(&work, vertical ? piece_at(top, left + i, height, true)
                                        : piece_at(top + i, left, width, false));
        }
    }
    return work.board;
}

/* Takes away the pieces on up to two cells near the range of some car that can move, and adds
 * others. */
static struct board changed_board(struct annealer *annealer, const struct board *board)
{
    assert(annealer->reaches.count > 0);
    struct generation *generation = annealer->generation;
    struct piece reach =
        annealer->reaches.items[draw(generation, 0, (uint32_t)annealer->reaches.count - 1)];
    struct piece site = cell_near(generation, reach, 1);
    bool *dropped = NEW(annealer->trial, bool, board->pieces.count);
    for (uint32_t left = draw(generation, 0, 2), radius = 0; left > 0; left--, radius = 1) {
        struct piece cell = cell_near(generation, site, (int32_t)radius);
        for (uint32_t i = 1; i < board->pieces.count; i++)
            dropped[i] |= pieces_meet(cell, board->pieces.items[i]);
    }
    struct work_board work =
        work_board_of(annealer, board_without(annealer->trial, board, dropped));
    add_missing_walls(&work, &site);
    for (uint32_t left = draw(generation, 0, 2), tries = 0; left > 0 && tries < 12; tries++)
        left -=
            try_add(&work, car_over(generation, cell_near(generation, site, tries < 4 ? 0 : 1)));
    return work.board;
}

/* ---- Judging ---- */

/* Searches the board's whole cluster. Returns null if that is too large. */
static struct bfs *search_cluster(struct annealer *annealer, const struct board *board)
{
    scope_clear(annealer->scratch);
    struct car_ranges *ranges = NEW(annealer->scratch, struct car_ranges, 1);
    *ranges = car_ranges_make(annealer->scratch, board, NO_ID);
    struct bfs *bfs = bfs_new(annealer->scratch, ranges, METRIC_MOVES, false, false);
    uint32_t most = BASE_STATES + STATES_PER_MOVE * annealer->spec.moves;
    while (bfs->count <= most && bfs_run(bfs, UINT64_MAX, SEARCH_TURN) == ANSWER_UNDECIDED)
        continue;
    return bfs->count <= most ? bfs : NULL;
}

/* The board in some state at that distance from a solved one. */
static struct board board_at(struct annealer *annealer, struct scope *scope,
                             const struct board *board, const struct bfs *bfs, uint32_t distance)
{
    assert(distance < bfs->layers.count);
    const uint32_t *layers = bfs->layers.items;
    uint32_t state =
        draw(annealer->generation, distance ? layers[distance - 1] : 0, layers[distance] - 1);
    return bfs_board(scope, bfs, board, state);
}

/* Judges a candidate, and perhaps makes it the present board. If so, it returns the candidate's
 * cluster, in layers by distance from a solved state. */
static const struct bfs *consider(struct annealer *annealer, const struct board *candidate)
{
    bool has_walls = candidate->pieces.count - candidate->car_count == annealer->spec.walls;
    struct bfs *bfs = has_walls ? search_cluster(annealer, candidate) : NULL;
    if (!bfs || !bfs_restart_from_solved(bfs))
        return NULL;
    bfs_run(bfs, UINT64_MAX, UNLIMITED_WORK);
    uint32_t moves = (uint32_t)bfs->layers.count - 1;
    uint32_t score = MIN(moves, annealer->spec.moves) + 33 - MAX(bit_length(bfs->count), 8),
             tolerance = 0;
    while (draw_chance(annealer->generation, 50))
        tolerance++;
    if (score + tolerance < annealer->score)
        return NULL;

    scope_clear(annealer->kept);
    annealer->board =
        board_at(annealer, annealer->kept, candidate, bfs, draw(annealer->generation, 0, moves));
    annealer->reaches.items = NEW(annealer->kept, struct piece, bfs->ranges->count);
    annealer->reaches.count = bfs->ranges->count;
    for (uint32_t i = 0; i < bfs->ranges->count; i++)
        annealer->reaches.items[i] = mover_reach(&bfs->ranges->movers[i]);
    assert(score > 0);
    annealer->score = score;
    annealer->idle = score > annealer->best_score ? 0 : annealer->idle;
    annealer->best_score = MAX(annealer->best_score, score);
    annealer->most_moves = MAX(annealer->most_moves, moves);
    return bfs;
}

struct annealer *annealer_new(struct generation *generation, struct scope *scope,
                              struct board_spec spec)
{
    struct annealer *annealer = NEW(scope, struct annealer, 1);
    *annealer = (struct annealer){generation, spec, scope_open(scope), scope_open(scope)};
    annealer->scratch = scope_open(scope);
    return annealer;
}

struct board annealer_next(struct annealer *annealer, struct scope *scope)
{
    for (;; annealer->idle++) {
        scope_clear(annealer->trial);
        scope_tick(scope, 2000);
        if (annealer->idle > PATIENCE)
            annealer->score = annealer->best_score = 0;
        struct board candidate =
            annealer->score ? changed_board(annealer, &annealer->board) : crowded_board(annealer);
        const struct bfs *bfs = consider(annealer, &candidate);
        if (bfs && bfs->layers.count > annealer->spec.moves) {
            annealer->idle += PATIENCE / 100;
            return annealer->start =
                       board_at(annealer, scope, &candidate, bfs, annealer->spec.moves);
        }
        if (bfs && annealer->most_moves < annealer->spec.moves)
            note_standing(annealer->generation, "the hardest board so far takes %u move%s",
                          annealer->most_moves, plural(annealer->most_moves));
    }
}

bool annealer_jam(struct annealer *annealer, struct scope *scope, bool accepts_any,
                  struct board *board)
{
    for (int tries = 0; tries < JAM_TRIES; tries++) {
        scope_clear(annealer->trial);
        *board = changed_board(annealer, &annealer->start);
        struct bfs *bfs = search_cluster(annealer, board);
        if (!bfs || board->pieces.count - board->car_count != annealer->spec.walls ||
            (!accepts_any &&
             (!ranges_allow_exit(bfs->ranges) || bfs->count < 4 * annealer->spec.moves)))
            continue;
        bool is_solvable = false;
        for (uint32_t state = 0; state < bfs->count && !is_solvable; state++)
            is_solvable = bfs_is_solved(bfs, state);
        if (!is_solvable) {
            ARRAY_DETACH(scope, board->pieces);
            return true;
        }
    }
    return false;
}
