/* A local search for a crowded board that takes many moves. Each candidate differs from the present
 * board in a few pieces. A crowded board has few states, so a candidate is judged by its whole
 * cluster: a breadth-first search from the solved states gives every state its exact fewest moves,
 * and a state at the distance asked for is the result. The search is a heuristic, but that distance
 * is not.
 *
 * A change is made in a random state of the cluster. Most changes open a short cut from there,
 * which a small search finds, and those are dropped at once.
 *
 * A better candidate is always accepted, and a worse one with a chance that halves for each move
 * that it loses. This is the Metropolis rule of simulated annealing (Kirkpatrick, Gelatt and
 * Vecchi, 1983), at a fixed temperature and with restarts in place of cooling. */
#include "puzzles/rush/generate/anneal.h"

#include <assert.h>

#include "base/containers/hash.h"
#include "puzzles/rush/solver/bfs/bfs.h"

enum {
    /* Larger clusters are passed over. The boards that take longer tend to have more states. */
    BASE_STATES = 2000,
    STATES_PER_MOVE = 100,
    SEARCH_TURN = 2000,
    PATIENCE = 600,   /* changes without a new best, and then it starts again */
    MOST_CHANGED = 3, /* pieces taken away at once, and cars added */
    POINTS_PER_MOVE = 4,
    POINT_CHANCE = 85, /* in a hundred, that the loss of one more point is borne */
    JAM_TRIES = 200,
    FIRST_TRUCKS = 25, /* in a hundred cars of a first board */
};

struct annealer {
    struct generation *generation;
    struct board_spec spec;
    struct scope *kept, *trial; /* for `board` and `cluster`, and for a candidate and its search */
    struct board board;
    const struct bfs *cluster; /* the board's, in layers by distance from a solved state */
    struct board start;        /* the latest that was given out */
    /* The score is the points for the cluster's most moves, less a move's worth for each doubling
     * of its states, plus a constant that keeps it positive. It is 0 while there is no board. */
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
static struct piece car_over(const struct annealer *annealer, struct piece cell)
{
    struct generation *generation = annealer->generation;
    int32_t length = draw_chance(generation, annealer->spec.trucks) ? 3 : 2;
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
    return draw_chance(generation, FIRST_TRUCKS) ? 3 : 2;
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

/* Takes away the pieces on a few cells in or near the range of some car that can move, and adds
 * others. */
static struct board changed_board(struct annealer *annealer, const struct board *board)
{
    struct generation *generation = annealer->generation;
    const struct car_ranges *ranges = annealer->cluster->ranges;
    struct piece reach = mover_reach(&ranges->movers[draw(generation, 0, ranges->count - 1)]);
    struct piece site = cell_near(generation, reach, 0);
    bool *dropped = NEW(annealer->trial, bool, board->pieces.count);
    for (uint32_t left = draw(generation, 1, MOST_CHANGED), radius = 0; left > 0;
         left--, radius = 1) {
        struct piece cell = cell_near(generation, site, (int32_t)radius);
        for (uint32_t i = 1; i < board->pieces.count; i++)
            dropped[i] |= pieces_meet(cell, board->pieces.items[i]);
    }
    struct work_board work =
        work_board_of(annealer, board_without(annealer->trial, board, dropped));
    add_missing_walls(&work, &site);
    for (uint32_t left = draw(generation, 0, MOST_CHANGED), tries = 0; left > 0 && tries < 20;
         tries++)
        left -= try_add(&work, car_over(annealer, cell_near(generation, site, tries < 4 ? 0 : 2)));
    return work.board;
}

/* ---- Judging ---- */

/* The same for the same pieces in any order. */
static uint64_t fingerprint(const struct board *board)
{
    uint64_t sum = 0;
    for (const struct piece *piece = board->pieces.items;
         piece < board->pieces.items + board->pieces.count; piece++)
        sum += hash_mix((uint64_t)piece->lane << 32 |
                        (uint64_t)(piece->position << 3 | piece->length << 1 | piece->vertical));
    return sum;
}

/* Searches the board's whole cluster. Returns null if that is too large. If `least` is not 0, it
 * also does so if the board takes fewer moves than that, or plainly has no solution. */
static struct bfs *search_cluster(struct annealer *annealer, const struct board *board,
                                  uint32_t least)
{
    struct car_ranges *ranges = NEW(annealer->trial, struct car_ranges, 1);
    *ranges = car_ranges_make(annealer->trial, board, NO_ID);
    if (least && !ranges_allow_exit(ranges))
        return NULL;
    struct bfs *bfs = bfs_new(annealer->trial, ranges, METRIC_MOVES, least > 0, BFS_FASTEST);
    uint32_t most = BASE_STATES + STATES_PER_MOVE * annealer->spec.moves;
    while (bfs->count <= most) {
        enum answer answer = bfs_run(bfs, bfs->seeking ? least : UINT64_MAX, SEARCH_TURN);
        if (answer == ANSWER_YES)
            return NULL;
        if (answer == ANSWER_NO && !bfs->seeking)
            break;
        if (answer == ANSWER_NO)
            bfs->seeking = bfs->looks_ahead = false;
    }
    return bfs->count <= most ? bfs : NULL;
}

/* The present board in some state at that distance from a solved one. */
static struct board board_at(struct annealer *annealer, struct scope *scope, uint32_t distance)
{
    const struct bfs *bfs = annealer->cluster;
    assert(distance < bfs->layers.count);
    const uint32_t *layers = bfs->layers.items;
    uint32_t state =
        draw(annealer->generation, distance ? layers[distance - 1] : 0, layers[distance] - 1);
    return bfs_board(scope, bfs, &annealer->board, state);
}

/* Judges a candidate that should take `least` moves or more. Returns whether it has become the
 * present board. */
static bool consider(struct annealer *annealer, const struct board *candidate, uint32_t least)
{
    bool has_walls = candidate->pieces.count - candidate->car_count == annealer->spec.walls;
    struct bfs *bfs = has_walls ? search_cluster(annealer, candidate, least) : NULL;
    if (!bfs || !bfs_restart_from_solved(bfs))
        return false;
    bfs_run(bfs, UINT64_MAX, UNLIMITED_WORK);
    uint32_t moves = (uint32_t)bfs->layers.count - 1;
    uint32_t half_doublings =
        64 - (uint32_t)__builtin_clzll(MAX((uint64_t)bfs->count * bfs->count, 1 << 15));
    uint32_t score =
                 POINTS_PER_MOVE * (2 * MIN(moves, annealer->spec.moves) + 66 - half_doublings) / 2,
             tolerance = 0;
    while (draw_chance(annealer->generation, POINT_CHANCE))
        tolerance++;
    if (score + tolerance < annealer->score && moves < annealer->spec.moves)
        return false;

    struct scope *spare = annealer->kept;
    annealer->kept = annealer->trial;
    annealer->trial = spare;
    annealer->board = *candidate;
    annealer->cluster = bfs;
    assert(score > 0);
    annealer->score = score;
    annealer->idle = score > annealer->best_score ? 0 : annealer->idle;
    annealer->best_score = MAX(annealer->best_score, score);
    annealer->most_moves = MAX(annealer->most_moves, moves);
    return true;
}

/* Tries one candidate, and returns whether it was accepted. */
static bool take_step(struct annealer *annealer)
{
    if (!annealer->score) {
        struct board first = crowded_board(annealer);
        return consider(annealer, &first, 0);
    }
    uint32_t distance =
        draw(annealer->generation, 0, (uint32_t)annealer->cluster->layers.count - 1);
    struct board board = board_at(annealer, annealer->trial, distance);
    struct board candidate = changed_board(annealer, &board);
    return fingerprint(&candidate) != fingerprint(&board) &&
           consider(annealer, &candidate, distance);
}

struct annealer *annealer_new(struct generation *generation, struct scope *scope,
                              struct board_spec spec)
{
    struct annealer *annealer = NEW(scope, struct annealer, 1);
    *annealer = (struct annealer){generation, spec, scope_open(scope), scope_open(scope)};
    return annealer;
}

struct board annealer_next(struct annealer *annealer, struct scope *scope)
{
    for (;; annealer->idle++) {
        scope_clear(annealer->trial);
        scope_tick(scope, 2000);
        if (annealer->idle > PATIENCE)
            annealer->score = annealer->best_score = 0;
        if (!take_step(annealer))
            continue;
        if (annealer->cluster->layers.count > annealer->spec.moves) {
            annealer->idle += PATIENCE / 60;
            return annealer->start = board_at(annealer, scope, annealer->spec.moves);
        }
        if (annealer->most_moves < annealer->spec.moves)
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
        struct bfs *bfs = search_cluster(annealer, board, 0);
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
