#include "puzzles/rush/tile/builtin/tile_puzzle.h"

#include <string.h>

#include "puzzles/rush/rules.h"
#include "puzzles/rush/tile/builtin/instances.h"
#include "puzzles/rush/type.h"

enum { MIDDLE = 1 + TILE_SIDE / 2, WIDTH = TILE_SIDE + 2, HEIGHT = TILE_SIDE + 3 };

static void add_port(struct ports *ports, enum flag side, bool is_input)
{
    int32_t reach = TILE_SIDE / 2 + is_input;
    if (side)
        ports->items[ports->count++] =
            (struct port){side, is_input, .row = MIDDLE + side_down(side) * reach,
                          .column = MIDDLE + side_across(side) * reach};
}

/* Turned so that its first output is at the bottom. Null if there is no such tile. */
static struct tile_puzzle *tile_named(struct scope *scope, const char *name)
{
    uint32_t number = drawing_named(scope, &PLAIN_TILES, name);
    if (number == NO_ID)
        return NULL;
    struct tile_set set = {scope, &PLAIN_TILES};
    struct tile_puzzle *puzzle = NEW(scope, struct tile_puzzle, 1);
    for (int orientation = 0; !puzzle->tile || (puzzle->tile->outputs[0] & ~(unsigned)SOUTH);
         orientation++)
        puzzle->tile = tile_oriented(&set, number, orientation);
    for (int i = 0; i < 4; i++)
        add_port(&puzzle->ports, i < 2 ? puzzle->tile->inputs[i] : puzzle->tile->outputs[i - 2],
                 i < 2);
    return puzzle;
}

static json_t *rows_of(struct scope *scope, const struct tile_puzzle *puzzle)
{
    const struct tile *tile = puzzle->tile;
    char rows[HEIGHT][WIDTH];
    memset(rows, 'x', sizeof rows);
    for (int row = 0; row < TILE_SIDE; row++)
        memcpy(&rows[row + 1][1], tile->rows[row], TILE_SIDE);
    FOR_EACH_PORT (port, &puzzle->ports)
        if (port->is_input)
            rows[port->row][port->column] = '.';
    /* The goal has its own target, which must reach the edge. */
    bool is_goal = tile->kind == TILE_GOAL;
    if (!is_goal) {
        memset(&rows[HEIGHT - 1][MIDDLE], '.', WIDTH - MIDDLE);
        memset(&rows[HEIGHT - 1][MIDDLE - 2], 'T', 2);
    }
    if (tile->outputs[0]) {
        rows[HEIGHT - 2][MIDDLE] = '^';
        rows[HEIGHT - 1][MIDDLE] = 'v';
    }
    json_t *list = json_owned(scope, json_array());
    for (int row = 0; row < HEIGHT - is_goal; row++)
        json_push(scope, list, json_stringn(rows[row], (size_t)(WIDTH - is_goal)));
    return list;
}

void tile_puzzle_write(struct scope *scope, const char *name, json_t *object)
{
    const struct tile_puzzle *puzzle = tile_named(scope, name);
    if (!puzzle)
        fail_as_no_tile(scope, &PLAIN_TILES, name);
    name = TILE_NAMES[puzzle->tile->kind];
    json_put(scope, object, "name", json_string(name));
    json_put(scope, object, "board", json_incref(rows_of(scope, puzzle)));
    json_put(scope, object, "origin", json_pack("{s:s}", "tile", name));
}

const struct tile_puzzle *tile_puzzle_of(struct scope *scope, struct problem problem)
{
    const char *name = json_string_value(json_object_get(problem.reading->labels.origin, "tile"));
    const struct tile_puzzle *puzzle =
        name && problem.type == &RUSH_TYPE ? tile_named(scope, name) : NULL;
    if (!puzzle || json_equal(json_object_get(problem_rules_json(scope, problem), "board"),
                              rows_of(scope, puzzle)))
        return puzzle;
    name = TILE_NAMES[puzzle->tile->kind];
    reading_warn(problem.reading, problem.reading->start,
                 "this board is no longer the tile %s, so it has no ports; "
                 "for a tile that you can edit, use: generate tile --tile %s",
                 name, name);
    return NULL;
}

/* Only the tile's own cars count. The car that bars the target is told apart by starting below the
 * tile. */
static bool is_open(const struct referee *referee, struct port port)
{
    bool covered = false;
    for (uint32_t car = 0; car < referee->board->car_count; car++)
        covered |=
            piece_row(referee->board->pieces.items[car]) <= TILE_SIDE &&
            pieces_meet(referee_piece(referee, car), piece_at(port.row, port.column, 1, false));
    return covered == port.is_input;
}

unsigned tile_puzzle_view(const struct tile_puzzle *puzzle, const void *state)
{
    unsigned view = 0;
    FOR_EACH_PORT (port, &puzzle->ports)
        view |= is_open(rush_referee(state), *port) ? port->side : 0;
    return view;
}
