/* Rush Hour's rules, for a solution of at most `max_moves` moves.
 *
 * - At each time, from 0 to that bound, each car has exactly one of the positions in its lane.
 * - The cars start where the board has them, and the target ends at the exit.
 * - From one time to the next at most one car moves. So a shorter solution just waits at the end.
 * - During that move a car *touches* every cell from where it was to where it is, whether it moves
 *   or not. No two cars touch one cell, and none touches a wall. */
#include "puzzles/rush/model.h"
#include "reduce/exports/plain/encoders.h"

struct rush_encoder {
    struct scope *scope;
    const struct board *board;
    struct cnf *cnf;
    int *first_position; /* by car: its variable for position 0, at time 0 */
    int per_time;        /* the number of such variables */
};

static int32_t position_count(const struct board *board, uint32_t car)
{
    struct piece piece = board->pieces.items[car];
    return lane_length(board, piece.vertical) - piece.length + 1;
}

static int is_at(const struct rush_encoder *encoder, uint32_t car, int32_t position, int time)
{
    return encoder->first_position[car] + position + time * encoder->per_time;
}

static size_t cell_of(const struct board *board, struct piece lane, int32_t coordinate)
{
    lane.position = coordinate;
    return (size_t)piece_row(lane) * (size_t)board->width + (size_t)piece_column(lane);
}

static void encode_one_position(const struct rush_encoder *encoder, uint32_t car, int time)
{
    size_t count = (size_t)position_count(encoder->board, car);
    int *positions = NEW(encoder->scope, int, count);
    for (size_t i = 0; i < count; i++)
        positions[i] = is_at(encoder, car, (int32_t)i, time);
    cnf_add_clause(encoder->cnf, positions, count);
    cnf_at_most_one(encoder->cnf, positions, count);
    scope_free(encoder->scope, positions);
}

/* Adds the car's variables for touching to the lists of their cells, and returns that for moving.
 */
static int encode_slide(const struct rush_encoder *encoder, struct scope *scope, uint32_t car,
                        int time, literal_array *touchers)
{
    const struct board *board = encoder->board;
    struct piece piece = board->pieces.items[car];
    int32_t cells = lane_length(board, piece.vertical), positions = position_count(board, car);
    int moves = cnf_variable(encoder->cnf), touches = cnf_variables(encoder->cnf, (uint64_t)cells);
    for (int32_t from = 0; from < positions; from++) {
        int was = is_at(encoder, car, from, time);
        CNF_CLAUSE(encoder->cnf, -was, moves, is_at(encoder, car, from, time + 1));
        CNF_CLAUSE(encoder->cnf, was, moves, -is_at(encoder, car, from, time + 1));
        for (int32_t cell = from; cell < from + piece.length; cell++) {
            CNF_CLAUSE(encoder->cnf, -was, touches + cell);
            CNF_CLAUSE(encoder->cnf, -is_at(encoder, car, from, time + 1), touches + cell);
        }
        for (int32_t to = 0; to < positions; to++)
            for (int32_t cell = MIN(from, to) + piece.length; cell < MAX(from, to); cell++)
                CNF_CLAUSE(encoder->cnf, -was, -is_at(encoder, car, to, time + 1), touches + cell);
    }
    for (int32_t cell = 0; cell < cells; cell++)
        ARRAY_PUSH(scope, touchers[cell_of(board, piece, cell)], touches + cell);
    return moves;
}

static void encode_move(const struct rush_encoder *encoder, int time)
{
    const struct board *board = encoder->board;
    struct scope *scope = scope_open(encoder->scope);
    size_t cells = (size_t)board->height * (size_t)board->width;
    literal_array *touchers = NEW(scope, literal_array, cells), movers = {0};
    for (uint32_t car = 0; car < board->car_count; car++)
        ARRAY_PUSH(scope, movers, encode_slide(encoder, scope, car, time, touchers));
    for (size_t i = board->car_count; i < board->pieces.count; i++) {
        struct piece wall = board->pieces.items[i];
        ARRAY_PUSH(scope, touchers[cell_of(board, wall, wall.position)], LITERAL_TRUE);
    }
    cnf_at_most_one(encoder->cnf, movers.items, movers.count);
    for (size_t cell = 0; cell < cells; cell++)
        cnf_at_most_one(encoder->cnf, touchers[cell].items, touchers[cell].count);
    scope_close(scope);
}

static double literal_count(const struct board *board)
{
    double size = (double)board->height * board->width;
    for (uint32_t car = 0; car < board->car_count; car++) {
        double positions = position_count(board, car);
        size +=
            positions * (positions * positions * 4 / 3 + 6 * board->pieces.items[car].length + 40);
    }
    return size * ((double)board->max_moves + 1);
}

void encode_plain_rush(struct link *link, struct cnf *cnf)
{
    const struct board *board = link->source.puzzle;
    link_check_size(link, literal_count(board), MAX_REDUCED_SIZE, "literals");
    int last = (int)board->max_moves;
    struct rush_encoder encoder = {link->scope, board, cnf,
                                   NEW(link->scope, int, board->car_count)};
    for (uint32_t car = 0; car < board->car_count; car++)
        encoder.first_position[car] = cnf_variables(cnf, (uint64_t)position_count(board, car));
    encoder.per_time = cnf->variable_count;
    cnf_variables(cnf, (uint64_t)encoder.per_time * (uint64_t)last);
    for (int time = 0; time <= last; time++) {
        for (uint32_t car = 0; car < board->car_count; car++) {
            encode_one_position(&encoder, car, time);
            for (int32_t position = 0; position < position_count(board, car); position++)
                add_fact(link, (struct fact){is_at(&encoder, car, position, time),
                                             {time, (int32_t)car, position}});
        }
        if (time < last)
            encode_move(&encoder, time);
    }
    for (uint32_t car = 0; car < board->car_count; car++)
        CNF_CLAUSE(cnf, is_at(&encoder, car, board->pieces.items[car].position, 0));
    CNF_CLAUSE(cnf, is_at(&encoder, board->target, goal_position(board), last));
}
