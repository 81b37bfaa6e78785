#include "puzzles/rush/formats/formats.h"

#include "puzzles/rush/formats/ascii_board.h"

bool must_name_target(const struct board *board)
{
    return picture_style(board) != PICTURE_ARROWS &&
           (car_named(board, text_of("A")) != board->target || could_be_thinkfun(board));
}

void require_square_board(const struct writing *writing, const char *format, bool may_exit_down)
{
    const struct board *board = writing->puzzle;
    if (board->height != board->width)
        PUZZLE_FAIL(writing->reading, "the %s format holds only square boards", format);
    if (board->exit != SIDE_RIGHT && !(may_exit_down && board->exit == SIDE_BOTTOM))
        PUZZLE_FAIL(writing->reading, "the %s format cannot hold an exit at the %s", format,
                    side_name(board->exit));
}

void require_no_walls(const struct writing *writing, const char *format)
{
    const struct board *board = writing->puzzle;
    if (board->pieces.count > board->car_count)
        PUZZLE_FAIL(writing->reading, "the %s format cannot hold walls", format);
}

void warn_of_lost_bound(const struct writing *writing, const char *format)
{
    if (((const struct board *)writing->puzzle)->max_moves != NO_MOVE_LIMIT)
        reading_warn(writing->reading, writing->reading->start,
                     "the %s format has no bound on moves; give it with --max-moves when you solve",
                     format);
}
