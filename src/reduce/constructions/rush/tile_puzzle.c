#include "reduce/constructions/rush/tile_puzzle.h"

#include <string.h>

#include "puzzles/rush/referee.h"
#include "puzzles/rush/tile/builtin/tiles.h"
#include "puzzles/rush/type.h"

enum { MIDDLE = 1 + TILE_SIDE / 2, WIDTH = TILE_SIDE + 2, HEIGHT = TILE_SIDE + 3 };

struct port {
    enum flag side;
    bool is_input;
    int32_t row, column; /* an output's own cell, or the cell beyond an input */
};

struct tile_puzzle {
    const struct tile *tile;
    struct port ports[4];
    size_t port_count;
};

static const char *side_word(enum flag side)
{
    return side == NORTH ? "north" : side == SOUTH ? "south" : side == WEST ? "west" : "east";
}

static void add_port(struct tile_puzzle *puzzle, enum flag side, bool is_input)
{
    int32_t reach = TILE_SIDE / 2 + is_input;
    if (side)
        puzzle->ports[puzzle->port_count++] = (struct port){
            side, is_input, MIDDLE + (side == SOUTH) * reach - (side == NORTH) * reach,
            MIDDLE + (side == EAST) * reach - (side == WEST) * reach};
}

/* Turned so that its first output is at the bottom. Null if there is no such tile. */
static struct tile_puzzle *tile_named(struct scope *scope, const char *name)
{
    enum tile_kind kind = 0;
    while (kind < TILE_KINDS && !text_is_name(text_of(name), TILE_NAMES[kind]))
        kind++;
    if (kind == TILE_KINDS)
        return NULL;
    struct tile_set set = {scope, &PLAIN_TILES};
    struct tile_puzzle *puzzle = NEW(scope, struct tile_puzzle, 1);
    for (int orientation = 0; !puzzle->tile || (puzzle->tile->outputs[0] & ~(unsigned)SOUTH);
         orientation++)
        puzzle->tile = tile_oriented(&set, kind, orientation);
    for (int i = 0; i < 4; i++)
        add_port(puzzle, i < 2 ? puzzle->tile->inputs[i] : puzzle->tile->outputs[i - 2], i < 2);
    return puzzle;
}

static json_t *rows_of(struct scope *scope, const struct tile_puzzle *puzzle)
{
    const struct tile *tile = puzzle->tile;
    char rows[HEIGHT][WIDTH];
    memset(rows, 'x', sizeof rows);
    for (int row = 0; row < TILE_SIDE; row++)
        memcpy(&rows[row + 1][1], tile->rows[row], TILE_SIDE);
    for (size_t i = 0; i < puzzle->port_count; i++)
        if (puzzle->ports[i].is_input)
            rows[puzzle->ports[i].row][puzzle->ports[i].column] = '.';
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
    if (!puzzle) {
        struct buffer names = {.scope = scope};
        for (int kind = 0; kind < TILE_KINDS; kind++)
            buffer_print(&names, "%s%s", kind ? ", " : "", TILE_NAMES[kind]);
        scope_fail(scope, NOWHERE, "there is no tile \"%s\"; the tiles are %s", name,
                   buffer_string(&names));
    }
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
    return puzzle && json_equal(json_object_get(problem_rules_json(scope, problem), "board"),
                                rows_of(scope, puzzle))
               ? puzzle
               : NULL;
}

region_array tile_puzzle_regions(struct scope *scope, const struct tile_puzzle *puzzle)
{
    region_array regions = {0};
    for (const struct port *port = puzzle->ports; port < puzzle->ports + puzzle->port_count;
         port++) {
        const char *kind = port->is_input ? "input" : "output";
        ARRAY_PUSH(
            scope, regions,
            (struct region){kind,
                            {port->row, port->column, 1, 1},
                            .label = scope_print(scope, "the %s %s", side_word(port->side), kind)});
    }
    return regions;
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

void report_ports(struct report *report, const struct tile_puzzle *puzzle,
                  const struct match *match)
{
    const struct referee *referee = rush_referee(match->state);
    json_t *list = report_is_json(report) ? report_array(report, "ports") : NULL;
    for (const struct port *port = puzzle->ports; port < puzzle->ports + puzzle->port_count;
         port++) {
        const char *kind = port->is_input ? "input" : "output";
        bool open = is_open(referee, *port);
        report_print(report, "  The %s %s is %s.\n", side_word(port->side), kind,
                     open ? "open" : "closed");
        if (list)
            json_push(report->scope, list,
                      json_pack("{s:s,s:s,s:i,s:i,s:b}", "side", side_word(port->side), "kind",
                                kind, "row", port->row, "column", port->column, "open", open));
    }
}
