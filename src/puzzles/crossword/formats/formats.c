#include "puzzles/crossword/formats/formats.h"

const struct direction DIRECTIONS[DIRECTION_COUNT] = {
    {"rows", "every row", AXIS_ROW, false, false},
    {"columns", "every column", AXIS_COLUMN, false, false},
    {"down_left", "every down-left", AXIS_COLUMN, true, false},
    {"up_right", "every up-right", AXIS_COLUMN, true, true},
    {"down_right", "every down-right", AXIS_DIAGONAL, true, false},
    {"up_left", "every up-left", AXIS_DIAGONAL, true, true},
};

const struct direction *direction_of(const struct crossword *puzzle, enum axis axis)
{
    const struct direction *direction = DIRECTIONS;
    while (direction->axis != axis ||
           (axis != AXIS_ROW && (direction->hexagon != puzzle->hexagon ||
                                 direction->upward != puzzle->families[axis].upward)))
        direction++;
    return direction;
}

void crossword_use_direction(struct reading *reading, struct crossword *puzzle,
                             const struct direction *direction, const char *at)
{
    struct family *family = &puzzle->families[direction->axis];
    bool has_columns = puzzle->families[AXIS_COLUMN].lists.count && !puzzle->hexagon;
    if (direction->axis != AXIS_ROW && (direction->hexagon ? has_columns : puzzle->hexagon))
        READING_FAIL(reading, at,
                     "a grid has columns or, if it is a hexagon, slanting lines; not both");
    if (family->lists.count)
        READING_FAIL(reading, at, "these lines already have their clues, as \"%s\"",
                     direction_of(puzzle, direction->axis)->member);
    puzzle->hexagon |= direction->hexagon;
    family->upward = direction->upward;
}

void crossword_check_fits(const struct writing *writing, const char *format, bool columns_upward,
                          bool diagonals_upward)
{
    const struct crossword *puzzle = writing->puzzle;
    if (!puzzle->height || !puzzle->width)
        PUZZLE_FAIL(writing->reading, "the %s format needs a size; give one with --size", format);
    if (puzzle->hexagon && (puzzle->families[AXIS_COLUMN].upward != columns_upward ||
                            puzzle->families[AXIS_DIAGONAL].upward != diagonals_upward))
        PUZZLE_FAIL(writing->reading,
                    "the %s format cannot hold a hexagon whose lines are read %s and %s", format,
                    axis_name(puzzle, AXIS_COLUMN), axis_name(puzzle, AXIS_DIAGONAL));
    if (puzzle->marked.count)
        reading_warn(writing->reading, writing->reading->start,
                     "the %s format has no marked cells, so the marks are left out", format);
    if (!text_is_empty(puzzle->given_alphabet))
        reading_warn(writing->reading, writing->reading->start,
                     "the %s format has no alphabet; give it with --alphabet when you solve",
                     format);
}
