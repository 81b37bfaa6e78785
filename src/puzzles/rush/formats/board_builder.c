#include "puzzles/rush/formats/board_builder.h"

#include "framework/direction.h"
#include "puzzles/rush/referee.h"

const char *origin_place(const struct reading *reading, struct origin origin)
{
    if (origin.value)
        return document_find(&reading->document, origin.value);
    return origin.at ? origin.at : reading->start;
}

struct board_builder builder_begin(struct reading *reading)
{
    struct board_builder builder = {reading, NEW(reading->scope, struct board, 1)};
    builder.board->names.scope = reading->scope;
    builder.board->max_moves = NO_MOVE_LIMIT;
    if (RUSH_OPTION(reading->options, target))
        builder.target = text_of(RUSH_OPTION(reading->options, target));
    return builder;
}

void builder_set_size(struct board_builder *builder, uint64_t height, uint64_t width,
                      struct origin origin)
{
    if (MIN(height, width) == 0 || MAX(height, width) > MAX_RUSH_SIDE)
        BUILDER_FAIL(builder, origin, "a board's height and width must be from 1 to %d",
                     MAX_RUSH_SIDE);
    builder->board->height = (int32_t)height;
    builder->board->width = (int32_t)width;
}

void builder_set_exit(struct board_builder *builder, struct text name, struct origin origin)
{
    static const char *const other_names[] = {"east", "west", "down", "up"};
    enum side side = SIDE_RIGHT;
    while (side <= SIDE_TOP && !text_is_name(name, side_name(side)) &&
           !text_is_name(name, other_names[side]))
        side++;
    if (side > SIDE_TOP)
        BUILDER_FAIL(builder, origin, "the exit must be right, left, top or bottom");
    builder->board->exit = side;
    builder->exit_origin = origin;
}

void builder_set_target(struct board_builder *builder, struct text name, struct origin origin)
{
    if (RUSH_OPTION(builder->reading->options, target))
        return;
    builder->target = name;
    builder->target_origin = origin;
}

bool builder_read_direction(struct board_builder *builder, struct text word, struct origin origin)
{
    bool vertical;
    if (!read_direction(word, false, &vertical))
        BUILDER_FAIL(builder, origin,
                     "a car's direction must be h (horizontal) or v (vertical), not \"%.*s\"",
                     TEXT_ARGUMENTS(word));
    return vertical;
}

int32_t builder_read_number(struct board_builder *builder, struct text word, const char *what,
                            int32_t least)
{
    uint64_t number;
    if (!text_to_whole(word, &number) || number < (uint64_t)least || number > MAX_RUSH_SIDE)
        READING_FAIL(builder->reading, word.start,
                     "%s must be a whole number from %d to %d, not \"%.*s\"", what, least,
                     MAX_RUSH_SIDE, TEXT_ARGUMENTS(word));
    return (int32_t)number;
}

/* A name must survive in a list of moves. */
static bool is_valid_name(struct text name)
{
    for (const char *at = name.start; at < name.end; at++)
        if ((unsigned char)*at <= ' ' || text_contains(text_of(",;:\"'#[]{}\x7F"), *at))
            return false;
    struct text rest = name, word;
    return text_take_word(&rest, &word) && text_size(word) == text_size(name);
}

void builder_add_car(struct board_builder *builder, struct text name, struct piece car,
                     struct origin origin)
{
    struct board *board = builder->board;
    struct scope *scope = builder->reading->scope;
    if (!builder->from_picture && !is_valid_name(name))
        BUILDER_FAIL(builder, origin,
                     "a car needs a name, without spaces, quotes, brackets or any of , ; : #");
    if (interner_add(&board->names, name.start, text_size(name)) != board->car_count)
        BUILDER_FAIL(builder, origin, "two cars are named %.*s", TEXT_ARGUMENTS(name));
    if (car.length < 2)
        BUILDER_FAIL(builder, origin, "car %.*s has only one cell; a car needs two or more",
                     TEXT_ARGUMENTS(name));
    ARRAY_PUSH(scope, board->pieces, car);
    ARRAY_PUSH(scope, builder->origins, origin);
    board->car_count++;
    scope_tick(scope, 20);
}

void builder_add_numbered_car(struct board_builder *builder, struct piece car, struct origin origin)
{
    char digits[NUMBER_SIZE];
    builder_add_car(builder, text_of_number(digits, builder->board->car_count), car, origin);
}

void builder_add_wall(struct board_builder *builder, int32_t row, int32_t column,
                      struct origin origin)
{
    ARRAY_PUSH(builder->reading->scope, builder->walls,
               (struct pending_wall){piece_at(row, column, 1, false), origin});
}

static void check_placement(struct board_builder *builder)
{
    const struct board *board = builder->board;
    struct scope *scope = scope_open(builder->reading->scope);
    for (uint32_t i = 0; i < board->pieces.count; i++) {
        struct piece piece = board->pieces.items[i];
        if (piece.lane >= lane_length(board, !piece.vertical) ||
            piece.position > lane_length(board, piece.vertical) - piece.length)
            BUILDER_FAIL(builder, builder->origins.items[i], "%s does not fit on the %dx%d board",
                         piece_description(scope, board, i), board->height, board->width);
    }
    struct referee referee = referee_make(scope, board);
    uint32_t one = referee_overlapping(&referee);
    if (one != NO_ID) {
        uint32_t other = referee_obstacle(&referee, one, 0);
        BUILDER_FAIL(builder, builder->origins.items[MAX(one, other)], "%s overlaps %s",
                     piece_description(scope, board, MAX(one, other)),
                     piece_description(scope, board, MIN(one, other)));
    }
    scope_close(scope);
}

/* Fogleman's target and ThinkFun's are both horizontal in the middle row, or the upper of two. */
static bool is_in_usual_place(const struct board *board, uint32_t piece)
{
    return piece != NO_ID && !board->pieces.items[piece].vertical &&
           board->pieces.items[piece].lane == (board->height - 1) / 2;
}

bool could_be_thinkfun(const struct board *board)
{
    return board->exit == SIDE_RIGHT && !is_in_usual_place(board, car_named(board, text_of("A"))) &&
           is_in_usual_place(board, car_named(board, text_of("X")));
}

/* For a file that names no target. Our own formats have A. So has a bare picture, unless the car in
 * the usual place is ThinkFun's X, or R for red. */
static const char *default_target(struct board_builder *builder)
{
    static const char *const names[] = {"A", "X", "R", "r"};
    const struct board *board = builder->board;
    uint32_t a = car_named(board, text_of("A"));
    bool is_bare = reading_is_bare(builder->reading) && !builder->exit_origin.at;
    const char *chosen = NULL, *rival = NULL;
    for (size_t i = 0; is_bare && i < COUNT_OF(names); i++)
        if (is_in_usual_place(board, car_named(board, text_of(names[i]))))
            *(chosen ? &rival : &chosen) = rival ? rival : names[i];
    /* What we write in Fogleman's format has o for an empty cell, and A wherever the target is. */
    if (chosen && *chosen != 'A' && !rival && a != NO_ID && !board->pieces.items[a].vertical &&
        (*chosen != 'X' || !text_contains(builder->reading->text, '.')))
        rival = "A";
    if (!chosen && a != NO_ID &&
        (is_bare ? car_named(board, text_of("X")) != NO_ID : could_be_thinkfun(board)))
        rival = "X";
    for (uint32_t car = 0; is_bare && !chosen && a != NO_ID && !rival && car < board->car_count;
         car++)
        if (is_in_usual_place(board, car))
            rival =
                scope_print(builder->reading->scope, "%.*s", TEXT_ARGUMENTS(car_name(board, car)));
    chosen = chosen ? chosen : "A";
    if (rival)
        reading_warn(builder->reading, builder->reading->start,
                     "car %s is taken as the target; if it is car %s, use --target %s", chosen,
                     rival, rival);
    return chosen;
}

static void find_target(struct board_builder *builder)
{
    struct board *board = builder->board;
    struct text name =
        text_is_empty(builder->target) ? text_of(default_target(builder)) : builder->target;
    board->target = car_named(board, name);
    if (board->target != NO_ID)
        return;
    for (uint32_t car = 0; car < board->car_count; car++)
        if (text_size(name) == 1 && text_is_name(car_name(board, car), (char[]){*name.start, '\0'}))
            BUILDER_FAIL(builder, builder->origins.items[car],
                         "there is no target: it must be named %.*s, and case counts",
                         TEXT_ARGUMENTS(name));
    BUILDER_FAIL(builder, builder->target_origin, "there is no target: no car is named %.*s%s",
                 TEXT_ARGUMENTS(name),
                 text_is_empty(builder->target) ? "; name it with --target" : "");
}

struct board *builder_finish(struct board_builder *builder)
{
    struct board *board = builder->board;
    for (size_t i = 0; i < builder->walls.count; i++) {
        ARRAY_PUSH(builder->reading->scope, board->pieces, builder->walls.items[i].piece);
        ARRAY_PUSH(builder->reading->scope, builder->origins, builder->walls.items[i].origin);
    }
    scope_free(builder->reading->scope, builder->walls.items);
    if (!builder->from_picture)
        check_placement(builder);
    if (builder->needs_no_target) {
        board->target = text_is_empty(builder->target) ? NO_ID : car_named(board, builder->target);
        if (board->target != NO_ID && board->pieces.items[board->target].vertical)
            board->exit = SIDE_BOTTOM;
        return board;
    }
    find_target(builder);
    bool vertical = board->pieces.items[board->target].vertical;
    bool exit_given = builder->exit_origin.at || builder->exit_origin.value;
    if (vertical != (board->exit >= SIDE_BOTTOM))
        BUILDER_FAIL(builder,
                     exit_given ? builder->exit_origin : builder->origins.items[board->target],
                     "the exit, at the %s, is out of line with the target, %s, which is %s",
                     side_name(board->exit),
                     piece_description(builder->reading->scope, board, board->target),
                     vertical ? "vertical" : "horizontal");
    const struct options *options = builder->reading->options;
    if (RUSH_OPTION(options, max_moves).given)
        board->max_moves = RUSH_OPTION(options, max_moves).value;
    if (RUSH_OPTION(options, steps) && board->max_moves != NO_MOVE_LIMIT)
        PUZZLE_FAIL(builder->reading,
                    "the board has a bound on its moves, so --steps does not apply");
    scope_free(builder->reading->scope, builder->origins.items);
    return board;
}
