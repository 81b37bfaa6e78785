#include "puzzles/rush/model.h"

#include <stdlib.h>

uint64_t moves_cost(move_array moves, enum metric metric)
{
    uint64_t cost = 0;
    for (size_t i = 0; i < moves.count; i++)
        cost += metric == METRIC_STEPS ? (uint64_t)abs(moves.items[i].distance)
                                       : i == 0 || moves.items[i].car != moves.items[i - 1].car;
    return cost;
}

int32_t goal_position(const struct board *board)
{
    struct piece target = board->pieces.items[board->target];
    bool far = board->exit == SIDE_RIGHT || board->exit == SIDE_BOTTOM;
    return far ? lane_length(board, target.vertical) - target.length : 0;
}

const char *side_name(enum side side)
{
    static const char *const names[] = {"right", "left", "bottom", "top"};
    return names[side];
}

const char *piece_description(struct scope *scope, const struct board *board, uint32_t piece)
{
    if (piece < board->car_count)
        return scope_print(scope, "car %.*s", TEXT_ARGUMENTS(car_name(board, piece)));
    struct piece wall = board->pieces.items[piece];
    if (board->frame && is_in_frame(board, wall))
        return "the next tile";
    return scope_print(scope, "the wall at row %d, column %d", piece_row(wall) + 1 - board->frame,
                       piece_column(wall) + 1 - board->frame);
}
