/* Closeness is the share of the way to the exit that has been gone. The way is the fewest moves if
 * a short breadth-first search finds them, and otherwise a count of what lies before the target.
 * The search is rationed by counted work, so the result is the same on every run. */
#include "puzzles/rush/solver/closeness.h"

#include <stdlib.h>

#include "puzzles/rush/referee.h"
#include "puzzles/rush/solver/bfs/bfs.h"

/* The work is about 50,000 states of a 6x6 board. The second search may do more, so that a board's
 * answers are all but always measured in the same way. */
enum { MAX_SEARCHED_AREA = 256, FIRST_WORK = 1000000, SECOND_WORK = 4 * FIRST_WORK };

/* Lowers `fewest` to the moves that the board needs, if it needs fewer. */
static enum answer find_fewest(struct scope *parent, const struct board *board, int64_t work,
                               uint64_t *fewest)
{
    if ((int64_t)board->height * board->width > MAX_SEARCHED_AREA)
        return ANSWER_UNDECIDED;
    struct scope *scope = scope_open_exempt(parent);
    struct car_ranges ranges = car_ranges_make(scope, board, NO_ID);
    enum answer answer = ANSWER_NO;
    if (ranges_allow_exit(&ranges)) {
        struct bfs *bfs = bfs_new(scope, &ranges, METRIC_MOVES, true, BFS_FASTEST);
        answer = bfs_run(bfs, *fewest, work);
        if (answer == ANSWER_YES)
            *fewest = bfs_path(scope, bfs, bfs->solved).count;
    }
    scope_close(scope);
    return answer;
}

/* The cells between the target and the exit, plus the pieces on them. */
static uint64_t rough_distance(const struct board *board)
{
    struct piece target = board->pieces.items[board->target];
    int32_t gap = goal_position(board) - target.position;
    uint64_t distance = (uint64_t)abs(gap);
    for (size_t i = 0; i < board->pieces.count; i++)
        distance +=
            i != board->target && pieces_meet(piece_sweep(target, gap), board->pieces.items[i]);
    return distance;
}

/* The share of the way that lies behind, and the moves that are known to be `left`. */
static double way_gone(struct scope *scope, const struct board *start, const struct board *now,
                       uint64_t *left)
{
    uint64_t whole = UINT64_MAX;
    enum answer answer = find_fewest(scope, start, FIRST_WORK, &whole);
    if (answer == ANSWER_NO)
        return 0;
    *left = whole;
    if (answer == ANSWER_YES && find_fewest(scope, now, SECOND_WORK, left) != ANSWER_UNDECIDED)
        return share_of((double)whole - (double)*left, (double)whole);
    *left = 1;
    double before = (double)rough_distance(start);
    return share_of(before - (double)rough_distance(now), before);
}

double moves_closeness(struct scope *scope, const struct board *board, move_array moves)
{
    struct referee referee = referee_make(scope, board);
    move_array legal = {moves.items};
    while (legal.count < moves.count && !referee_move(&referee, moves.items[legal.count]))
        legal.count++;
    struct board now = referee_board(&referee);
    uint64_t left = 0;
    double gone = 1;
    if (referee_unsolved(&referee))
        gone = legal.count ? way_gone(scope, board, &now, &left) : 0;
    if (gone <= 0)
        return 0;
    uint64_t needed = moves_cost(legal, METRIC_MOVES) + left;
    return needed > board->max_moves ? gone * share_of((double)board->max_moves, (double)needed)
                                     : gone;
}
