/* Checks moves against a list of the pieces sorted by direction, lane and position.
 *
 * A sliding car can hit only its neighbour in its own lane, or a piece in one of the lanes that it
 * crosses. The neighbour is next to it in the list, and a binary search in each crossed lane finds
 * any piece there. A legal move passes no piece, so the list stays sorted.
 *
 * A board of up to 8x8 also has a bit for each cell, which shows at once that a move hits nothing.
 */
#include "puzzles/rush/referee.h"

#include <assert.h>
#include <stdlib.h>

#include "base/containers/sorted_set.h"

static int compare_placed(const void *first, const void *second)
{
    const struct placed *a = first, *b = second;
    if (a->piece.vertical != b->piece.vertical)
        return a->piece.vertical ? 1 : -1;
    if (a->piece.lane != b->piece.lane)
        return a->piece.lane < b->piece.lane ? -1 : 1;
    if (a->piece.position != b->piece.position)
        return a->piece.position < b->piece.position ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

/* A large picture gives its pieces in reading order, so a counting sort by lane is enough. Any
 * other list falls back on qsort. */
static void sort_pieces(struct scope *scope, const struct board *board, struct placed *sorted)
{
    size_t count = board->pieces.count, lanes = (size_t)board->height + (size_t)board->width;
    uint32_t *starts = lanes <= count ? NEW(scope, uint32_t, lanes + 1) : NULL;
    for (uint32_t i = 0; starts && i < count; i++)
        starts[board->pieces.items[i].lane + (board->pieces.items[i].vertical ? board->height : 0) +
               1]++;
    for (size_t lane = 1; starts && lane < lanes; lane++)
        starts[lane] += starts[lane - 1];
    for (uint32_t i = 0; i < count; i++) {
        struct piece piece = board->pieces.items[i];
        sorted[starts ? starts[piece.lane + (piece.vertical ? board->height : 0)]++ : i] =
            (struct placed){piece, i};
    }
    scope_free(scope, starts);
    size_t at = 1;
    while (at < count && compare_placed(&sorted[at - 1], &sorted[at]) < 0)
        at++;
    if (at < count)
        qsort(sorted, count, sizeof *sorted, compare_placed);
}

/* Eight bits to a row. */
static uint64_t cell_bits(struct piece piece)
{
    uint64_t down = UINT64_C(0x0101010101010101) >> (64 - 8 * piece.length),
             across = UINT64_C(0xFF) >> (8 - piece.length);
    return (piece.vertical ? down : across) << (8 * piece_row(piece) + piece_column(piece));
}

struct referee referee_make(struct scope *scope, const struct board *board)
{
    uint32_t count = (uint32_t)board->pieces.count;
    struct referee referee = {scope, board, NEW(scope, struct placed, count),
                              NEW(scope, uint32_t, count)};
    sort_pieces(scope, board, referee.sorted);
    uint32_t at = 0;
    for (int vertical = 0; vertical < 2; vertical++) {
        for (uint32_t first = at; at < count && referee.sorted[at].piece.vertical == vertical;
             at++) {
            assert(at == 0 || compare_placed(&referee.sorted[at - 1], &referee.sorted[at]) < 0);
            referee.rank[referee.sorted[at].index] = at;
            if (at == first || referee.sorted[at].piece.lane != referee.sorted[at - 1].piece.lane)
                ARRAY_PUSH(scope, referee.lane_starts[vertical], at);
        }
        ARRAY_PUSH(scope, referee.lane_starts[vertical], at);
    }
    assert(at == count);
    referee.taken = MAX(board->height, board->width) <= 8 ? NEW(scope, uint64_t, 1) : NULL;
    for (uint32_t i = 0; referee.taken && i < count; i++)
        *referee.taken |= cell_bits(board->pieces.items[i]);
    return referee;
}

/* The piece of sorted[low] to sorted[high - 1], all in one lane, that covers a coordinate. */
static const struct placed *find_cover(const struct referee *referee, uint32_t low, uint32_t high,
                                       int32_t coordinate)
{
    size_t after;
    BINARY_SEARCH(after, low + 1, high, referee->sorted[after].piece.position > coordinate);
    const struct placed *last = &referee->sorted[after - 1];
    return piece_covers(last->piece, coordinate) ? last : NULL;
}

/* Among the lanes of one direction that have pieces: the first that is not before this one. */
static size_t lane_rank(const struct referee *referee, bool vertical, int32_t lane)
{
    const index_array *lanes = &referee->lane_starts[vertical];
    size_t rank;
    BINARY_SEARCH(rank, 0, lanes->count - 1,
                  referee->sorted[lanes->items[rank]].piece.lane >= lane);
    return rank;
}

/* The piece that lies across the sweep: the last one if `backward`, else the first. */
static const struct placed *find_crossing(const struct referee *referee, struct piece sweep,
                                          bool backward)
{
    const index_array *lanes = &referee->lane_starts[!sweep.vertical];
    size_t low = lane_rank(referee, !sweep.vertical, sweep.position);
    const struct placed *found = NULL;
    for (; low + 1 < lanes->count && (backward || !found) &&
           piece_covers(sweep, referee->sorted[lanes->items[low]].piece.lane);
         low++) {
        const struct placed *cover =
            find_cover(referee, lanes->items[low], lanes->items[low + 1], sweep.lane);
        found = cover ? cover : found;
        scope_tick(referee->scope, 10);
    }
    return found;
}

uint32_t referee_obstacle(const struct referee *referee, uint32_t piece, int32_t distance)
{
    bool backward = distance < 0;
    struct piece own = referee_piece(referee, piece), sweep = piece_sweep(own, distance);
    /* Nothing can lie across the cells that a moving car already has, however many those are. */
    struct piece entered = sweep;
    entered.position += distance > 0 ? own.length : 0;
    entered.length -= distance ? own.length : 0;
    const struct placed *found = find_crossing(referee, entered, backward);
    uint32_t next = backward ? referee->rank[piece] - 1 : referee->rank[piece] + 1;
    if (next < referee->board->pieces.count) {
        const struct placed *neighbour = &referee->sorted[next];
        if (neighbour->piece.vertical == sweep.vertical && pieces_meet(sweep, neighbour->piece) &&
            (!found || (neighbour->piece.position > found->piece.lane) == backward))
            found = neighbour;
    }
    return found ? found->index : NO_ID;
}

static int compare_positions(const void *first, const void *second)
{
    int32_t a = ((const struct piece *)first)->position,
            b = ((const struct piece *)second)->position;
    return (a > b) - (a < b);
}

/* The greatest of the leaves from `low` to before `high`, in a tree of maxima. */
static int32_t tree_maximum(const int32_t *tree, size_t low, size_t high)
{
    assert(low <= high);
    int32_t most = 0;
    for (; low < high; low = (low + 1) / 2, high /= 2)
        most = MAX(most, MAX(tree[low], tree[high - 1]));
    return most;
}

/* Overlaps within a lane are between neighbours. For the others, a sweep line goes down the rows,
 * with a segment tree of how far down the cars that have begun in each column reach. Looking along
 * every piece instead would take time for each pair of a long car and a column. */
uint32_t referee_overlapping(const struct referee *referee)
{
    const struct placed *sorted = referee->sorted;
    size_t count = referee->board->pieces.count, across = referee->lane_starts[true].items[0];
    for (size_t i = 0; i + 1 < count; i++)
        if (i + 1 != across && pieces_meet(sorted[i].piece, sorted[i + 1].piece))
            return sorted[i].index;

    struct scope *scope = scope_open(referee->scope);
    size_t columns = referee->lane_starts[true].count - 1;
    int32_t *reach = NEW(scope, int32_t, 2 * columns);
    struct piece *down = NEW(scope, struct piece, count - across), *end = down + (count - across);
    for (size_t i = across; i < count; i++)
        down[i - across] = sorted[i].piece;
    qsort(down, count - across, sizeof *down, compare_positions);
    uint32_t found = NO_ID;
    for (size_t i = 0; i < across && found == NO_ID; i++) {
        struct piece piece = sorted[i].piece;
        for (; down < end && down->position <= piece.lane; down++)
            for (size_t node = columns + lane_rank(referee, true, down->lane); node; node /= 2)
                reach[node] = MAX(reach[node], down->position + down->length);
        scope_tick(scope, 50);
        if (tree_maximum(reach, columns + lane_rank(referee, true, piece.position),
                         columns + lane_rank(referee, true, piece.position + piece.length)) >
            piece.lane)
            found = sorted[i].index;
    }
    scope_close(scope);
    return found;
}

/* It looks twice as far each time, since on a crowded board the obstacle is near. */
int32_t referee_room(const struct referee *referee, uint32_t car, bool backward)
{
    struct piece own = referee_piece(referee, car);
    int32_t to_edge = backward
                          ? own.position
                          : lane_length(referee->board, own.vertical) - own.length - own.position;
    assert(to_edge >= 0);
    for (int32_t far = MIN(to_edge, 1); far > 0; far = far == to_edge ? 0 : MIN(2 * far, to_edge)) {
        uint32_t obstacle = referee_obstacle(referee, car, backward ? -far : far);
        if (obstacle == NO_ID)
            continue;
        struct piece other = referee_piece(referee, obstacle);
        int32_t start = other.vertical == own.vertical ? other.position : other.lane;
        int32_t length = other.vertical == own.vertical ? other.length : 1;
        return backward ? own.position - start - length : start - own.position - own.length;
    }
    return to_edge;
}

const char *referee_move(struct referee *referee, struct move move)
{
    assert(move.car < referee->board->car_count);
    const struct board *board = referee->board;
    struct piece *car = &referee->sorted[referee->rank[move.car]].piece;
    int32_t room = move.distance < 0
                       ? car->position
                       : lane_length(board, car->vertical) - car->length - car->position;
    assert(room >= 0);
    int32_t distance = MAX(MIN(move.distance, room), -room);
    uint64_t others = referee->taken ? *referee->taken & ~cell_bits(*car) : 0;
    bool is_clear =
        !distance || (referee->taken && !(others & cell_bits(piece_sweep(*car, distance))));
    uint32_t obstacle = is_clear ? NO_ID : referee_obstacle(referee, move.car, distance);
    scope_tick(referee->scope, 5);
    if (obstacle == NO_ID && distance == move.distance && distance) {
        car->position += distance;
        if (referee->taken)
            *referee->taken = others | cell_bits(*car);
        return NULL;
    }
    const char *name = piece_description(referee->scope, board, move.car);
    if (obstacle != NO_ID)
        return scope_print(referee->scope, "%s runs into %s", name,
                           piece_description(referee->scope, board, obstacle));
    return scope_print(referee->scope, "%s %s", name,
                       move.distance ? "would leave the board" : "does not move");
}

const char *referee_play(struct referee *referee, move_array moves)
{
    for (size_t i = 0; i < moves.count; i++) {
        struct move move = moves.items[i];
        const char *fault = referee_move(referee, move);
        if (fault)
            return scope_print(referee->scope, "move %zu, %.*s%+d: %s", i + 1,
                               TEXT_ARGUMENTS(car_name(referee->board, move.car)), move.distance,
                               fault);
    }
    return NULL;
}

struct board referee_board(const struct referee *referee)
{
    struct board board = *referee->board;
    ARRAY_DETACH(referee->scope, board.pieces);
    for (uint32_t car = 0; car < board.car_count; car++)
        board.pieces.items[car] = referee_piece(referee, car);
    return board;
}

const char *referee_unsolved(const struct referee *referee)
{
    const struct board *board = referee->board;
    int32_t gap = abs(referee_piece(referee, board->target).position - goal_position(board));
    if (gap == 0)
        return NULL;
    return scope_print(
        referee->scope, "after the last move the target, %s, is still %d cell%s from the exit",
        piece_description(referee->scope, board, board->target), gap, plural((uint64_t)gap));
}

const char *bound_fault(struct scope *scope, const struct board *board, move_array moves)
{
    unsigned long long count = moves_cost(moves, METRIC_MOVES), most = board->max_moves;
    return count <= most ? NULL
                         : scope_print(scope, "that is %llu move%s, and the puzzle allows %llu",
                                       count, plural(count), most);
}

const char *solution_fault(struct scope *scope, const struct board *board, move_array moves)
{
    struct referee referee = referee_make(scope, board);
    const char *fault = referee_play(&referee, moves);
    fault = fault ? fault : referee_unsolved(&referee);
    return fault ? fault : bound_fault(scope, board, moves);
}
