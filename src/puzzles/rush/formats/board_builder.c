#include "puzzles/rush/formats/board_builder.h"

#include "framework/direction.h"
#include "puzzles/rush/referee.h"

const char *origin_place(const struct reading *reading, struct origin origin)
{
    if (origin.value)
        return document_find(&reading->document, origin.value);
    return origin.at ? origin.at : reading->start;
}

struct draft draft_begin(struct reading *reading)
{
    struct draft draft = {reading, NEW(reading->scope, struct board, 1)};
    draft.board->names.scope = reading->scope;
    draft.board->max_moves = NO_MOVE_LIMIT;
    if (reading->options->target)
        draft.target = text_of(reading->options->target);
    return draft;
}

void draft_set_size(struct draft *draft, uint64_t height, uint64_t width, struct origin origin)
{
    if (MIN(height, width) == 0 || MAX(height, width) > MAX_RUSH_SIDE)
        DRAFT_FAIL(draft, origin, "a board's height and width must be from 1 to %d", MAX_RUSH_SIDE);
    draft->board->height = (int32_t)height;
    draft->board->width = (int32_t)width;
}

void draft_set_exit(struct draft *draft, struct text name, struct origin origin)
{
    static const char *const other_names[] = {"east", "west", "down", "up"};
    enum side side = SIDE_RIGHT;
    while (side <= SIDE_TOP && !text_is_name(name, side_name(side)) &&
           !text_is_name(name, other_names[side]))
        side++;
    if (side > SIDE_TOP)
        DRAFT_FAIL(draft, origin, "the exit must be right, left, top or bottom");
    draft->board->exit = side;
    draft->exit_origin = origin;
}

void draft_set_target(struct draft *draft, struct text name, struct origin origin)
{
    if (draft->reading->options->target)
        return;
    draft->target = name;
    draft->target_origin = origin;
}

bool draft_read_direction(struct draft *draft, struct text word, struct origin origin)
{
    bool vertical;
    if (!read_direction(word, false, &vertical))
        DRAFT_FAIL(draft, origin,
                   "a car's direction must be h (horizontal) or v (vertical), not \"%.*s\"",
                   TEXT_ARGUMENTS(word));
    return vertical;
}

int32_t draft_read_number(struct draft *draft, struct text word, const char *what, int32_t least)
{
    uint64_t number;
    if (!text_to_whole(word, &number) || number < (uint64_t)least || number > MAX_RUSH_SIDE)
        READING_FAIL(draft->reading, word.start,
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

void draft_add_car(struct draft *draft, struct text name, struct piece car, struct origin origin)
{
    struct board *board = draft->board;
    struct scope *scope = draft->reading->scope;
    if (!draft->from_picture && !is_valid_name(name))
        DRAFT_FAIL(draft, origin,
                   "a car needs a name, without spaces, quotes, brackets or any of , ; : #");
    if (interner_add(&board->names, name.start, text_size(name)) != board->car_count)
        DRAFT_FAIL(draft, origin, "two cars are named %.*s", TEXT_ARGUMENTS(name));
    if (car.length < 2)
        DRAFT_FAIL(draft, origin, "car %.*s has only one cell; a car needs two or more",
                   TEXT_ARGUMENTS(name));
    ARRAY_PUSH(scope, board->pieces, car);
    ARRAY_PUSH(scope, draft->origins, origin);
    board->car_count++;
    scope_tick(scope, 20);
}

void draft_add_numbered_car(struct draft *draft, struct piece car, struct origin origin)
{
    char digits[NUMBER_SIZE];
    draft_add_car(draft, text_of_number(digits, draft->board->car_count), car, origin);
}

void draft_add_wall(struct draft *draft, int32_t row, int32_t column, struct origin origin)
{
    ARRAY_PUSH(draft->reading->scope, draft->walls,
               (struct drafted){piece_at(row, column, 1, false), origin});
}

static void check_placement(struct draft *draft)
{
    const struct board *board = draft->board;
    struct scope *scope = scope_open(draft->reading->scope);
    for (uint32_t i = 0; i < board->pieces.count; i++) {
        struct piece piece = board->pieces.items[i];
        if (piece.lane >= lane_length(board, !piece.vertical) ||
            piece.position > lane_length(board, piece.vertical) - piece.length)
            DRAFT_FAIL(draft, draft->origins.items[i], "%s does not fit on the %dx%d board",
                       piece_description(scope, board, i), board->height, board->width);
    }
    struct traffic traffic = traffic_make(scope, board);
    uint32_t one = traffic_overlapping(&traffic);
    if (one != NO_ID) {
        uint32_t other = traffic_obstacle(&traffic, one, 0);
        DRAFT_FAIL(draft, draft->origins.items[MAX(one, other)], "%s overlaps %s",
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
static const char *default_target(struct draft *draft)
{
    static const char *const names[] = {"A", "X", "R", "r"};
    const struct board *board = draft->board;
    uint32_t a = car_named(board, text_of("A"));
    bool is_bare = reading_is_bare(draft->reading) && !draft->exit_origin.at;
    const char *chosen = NULL, *rival = NULL;
    for (size_t i = 0; is_bare && i < COUNT_OF(names); i++)
        if (is_in_usual_place(board, car_named(board, text_of(names[i]))))
            *(chosen ? &rival : &chosen) = rival ? rival : names[i];
    /* What we write in Fogleman's format has o for an empty cell, and A wherever the target is. */
    if (chosen && *chosen != 'A' && !rival && a != NO_ID && !board->pieces.items[a].vertical &&
        (*chosen != 'X' || !text_contains(draft->reading->text, '.')))
        rival = "A";
    if (!chosen && a != NO_ID &&
        (is_bare ? car_named(board, text_of("X")) != NO_ID : could_be_thinkfun(board)))
        rival = "X";
    for (uint32_t car = 0; is_bare && !chosen && a != NO_ID && !rival && car < board->car_count;
         car++)
        if (is_in_usual_place(board, car))
            rival =
                scope_print(draft->reading->scope, "%.*s", TEXT_ARGUMENTS(car_name(board, car)));
    chosen = chosen ? chosen : "A";
    if (rival)
        reading_warn(draft->reading, draft->reading->start,
                     "car %s is taken as the target; if it is car %s, use --target %s", chosen,
                     rival, rival);
    return chosen;
}

static void find_target(struct draft *draft)
{
    struct board *board = draft->board;
    struct text name =
        text_is_empty(draft->target) ? text_of(default_target(draft)) : draft->target;
    board->target = car_named(board, name);
    if (board->target != NO_ID)
        return;
    for (uint32_t car = 0; car < board->car_count; car++)
        if (text_size(name) == 1 && text_is_name(car_name(board, car), (char[]){*name.start, '\0'}))
            DRAFT_FAIL(draft, draft->origins.items[car],
                       "there is no target: it must be named %.*s, and case counts",
                       TEXT_ARGUMENTS(name));
    DRAFT_FAIL(draft, draft->target_origin, "there is no target: no car is named %.*s%s",
               TEXT_ARGUMENTS(name), text_is_empty(draft->target) ? "; name it with --target" : "");
}

struct board *draft_finish(struct draft *draft)
{
    struct board *board = draft->board;
    for (size_t i = 0; i < draft->walls.count; i++) {
        ARRAY_PUSH(draft->reading->scope, board->pieces, draft->walls.items[i].piece);
        ARRAY_PUSH(draft->reading->scope, draft->origins, draft->walls.items[i].origin);
    }
    if (!draft->from_picture)
        check_placement(draft);
    find_target(draft);
    bool vertical = board->pieces.items[board->target].vertical;
    bool exit_given = draft->exit_origin.at || draft->exit_origin.value;
    if (vertical != (board->exit >= SIDE_BOTTOM))
        DRAFT_FAIL(draft, exit_given ? draft->exit_origin : draft->origins.items[board->target],
                   "the exit, at the %s, is out of line with the target, %s, which is %s",
                   side_name(board->exit),
                   piece_description(draft->reading->scope, board, board->target),
                   vertical ? "vertical" : "horizontal");
    const struct options *options = draft->reading->options;
    if (options->max_moves.given)
        board->max_moves = options->max_moves.value;
    if (options->steps && board->max_moves != NO_MOVE_LIMIT)
        PUZZLE_FAIL(draft->reading,
                    "the board has a bound on its moves, so --steps does not apply");
    scope_free(draft->reading->scope, draft->origins.items);
    return board;
}
