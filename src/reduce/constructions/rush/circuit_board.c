#include "reduce/constructions/rush/circuit_board.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PICTURED_WIDTH = 16, MAX_PICTURED_HEIGHT = 40, NAME_WIDTH = 13 };

bool is_compact_variant(const struct reduction *reduction)
{
    return reduction->variant.flags[0] == offsetof(struct options, compact);
}

struct floorplan *circuit_pack(const struct link *link, struct netlist net)
{
    const struct tile_family *family =
        is_compact_variant(link->reduction) ? &COMPACT_TILES : &PLAIN_TILES;
    int area = tile_pitch(family) * tile_pitch(family);
    struct floorplan *floorplan =
        floorplan_pack(link->scope, net, family, (double)MAX_REDUCED_SIZE / area);
    if (!floorplan->lay)
        LINK_FAIL(link, "as rush-hour this would have more than the limit of %d %s",
                  floorplan->height ? MAX_REDUCED_SIZE : MAX_PACKED_WIDTH,
                  floorplan->height ? "cells" : "tiles in a row");
    return floorplan;
}

/* Where rims are shared, a car takes the place of a wall, and a wall that of an empty cell. */
static void overlay(char *cells, const char *drawn)
{
    for (; *drawn; cells++, drawn++)
        if (*cells == '.' || (*cells == 'x' && *drawn != '.'))
            *cells = *drawn;
}

json_t *circuit_board(const struct link *link, struct floorplan *floorplan)
{
    struct scope *scope = link->scope;
    const struct tile_family *family = floorplan->set.family;
    size_t pitch = (size_t)tile_pitch(family),
           height = floorplan->height * pitch + family->has_walls,
           width = floorplan->width * pitch + family->has_walls;
    link_check_size(link, (double)height * (double)width, MAX_REDUCED_SIZE, "cells");
    floorplan_lay(floorplan);
    json_t *puzzle = json_owned(scope, json_object()),
           *rows = json_put(scope, puzzle, "board", json_array());
    char *line = NEW(scope, char, width);
    for (size_t row = 0; row < height; row++) {
        memset(line, '.', width);
        for (size_t y = row ? (row - family->has_walls) / pitch : 0;
             y <= row / pitch && y < floorplan->height; y++)
            for (size_t x = 0; x < floorplan->width; x++)
                overlay(line + x * pitch,
                        floorplan->tiles[y * floorplan->width + x]->rows[row - y * pitch]);
        json_push(scope, rows, json_stringn_nocheck(line, width));
        scope_tick(scope, width);
    }
    return puzzle;
}

const move_array *circuit_drive(const struct link *link, const struct floorplan *floorplan,
                                index_array flips)
{
    move_array moves = floorplan_drive(link->scope, floorplan, link->target.puzzle, flips);
    return scope_copy(link->scope, &moves, 1, sizeof moves);
}

void circuit_check_flips(const struct link *link, double count)
{
    link_check_size(link, count, MAX_REDUCED_SIZE / 100.0, "changes of value");
}

struct replay replay_begin(const struct link *link, const struct floorplan *floorplan,
                           const move_array *moves)
{
    size_t count = floorplan->net.sources.count;
    struct replay replay = {floorplan,
                            link->target.puzzle,
                            moves,
                            .cars.scope = link->scope,
                            .shifts = NEW(link->scope, int32_t, count),
                            .values = NEW(link->scope, bool, count)};
    for (uint32_t source = 0; source < count; source++) {
        uint32_t place = floorplan->source_places[source];
        if (place == NO_ID)
            continue;
        uint32_t car =
            floorplan_car(floorplan, replay.board, place, floorplan->tiles[place]->value_car);
        interner_add(&replay.cars, &car, sizeof car);
        ARRAY_PUSH(link->scope, replay.sources, source);
    }
    return replay;
}

uint32_t replay_step(struct replay *replay)
{
    const struct floorplan *floorplan = replay->floorplan;
    while (replay->made < replay->moves->count &&
           replay->moves->items[replay->made].car != replay->board->target) {
        struct move move = replay->moves->items[replay->made++];
        uint32_t known = interner_find(&replay->cars, &move.car, sizeof move.car);
        if (known == NO_ID)
            continue;
        uint32_t source = replay->sources.items[known];
        replay->shifts[source] += move.distance;
        bool value = abs(replay->shifts[source]) >=
                     floorplan->tiles[floorplan->source_places[source]]->value_shift;
        if (value != replay->values[source]) {
            replay->values[source] = value;
            return source;
        }
    }
    return NO_ID;
}

struct area circuit_cells(const struct floorplan *floorplan, struct area tiles)
{
    int pitch = tile_pitch(floorplan->set.family), rim = floorplan->set.family->has_walls;
    return (struct area){tiles.top * pitch + rim, tiles.left * pitch + rim,
                         tiles.height * pitch - rim, tiles.width * pitch - rim};
}

void explain_signals(const struct floorplan *floorplan, struct explanation *explanation)
{
    int pitch = tile_pitch(floorplan->set.family);
    explain(explanation,
            "The board is %ux%u tiles of %dx%d cells. %s carry signals: a signal is a hole, "
            "which travels from the variables to the target as cars step the other way. "
            "A variable's tile lets a hole out on its left only while it is true, "
            "and on its right only while it is false.",
            floorplan->height, floorplan->width, pitch, pitch,
            floorplan->set.family->has_walls ? "Walls keep each car to a short lane. The cars"
                                             : "Most cars can never move. The rest");
}

void explain_tiles(const struct floorplan *floorplan, struct explanation *explanation)
{
    struct buffer picture = {.scope = explanation->scope}, name = {.scope = explanation->scope};
    bool is_pictured =
        floorplan->width <= MAX_PICTURED_WIDTH && floorplan->height <= MAX_PICTURED_HEIGHT;
    struct area goal = {floorplan->height - 1, floorplan->width - 1, 1, 1};
    explain_region(explanation, (struct region){"goal", circuit_cells(floorplan, goal)},
                   "the target and its gate");
    buffer_add_string(
        &picture,
        "  The tiles, as NAME:inputs>outputs, by their sides north, south, west and east:\n");
    for (size_t place = 0; place <= goal_place(floorplan); place++) {
        uint32_t row = (uint32_t)(place / floorplan->width),
                 column = (uint32_t)(place % floorplan->width);
        name.bytes.count = 0;
        write_tile_name(&name, floorplan->tiles[place]);
        if (floorplan->tiles[place]->kind != TILE_FILL)
            explain_region(
                explanation,
                (struct region){"tile", circuit_cells(floorplan, (struct area){row, column, 1, 1})},
                "%s", buffer_string(&name));
        if (is_pictured)
            buffer_print(&picture, column + 1 < floorplan->width ? "%s%-*s" : "%s%.*s\n",
                         column ? "" : "  ", NAME_WIDTH - 1, buffer_string(&name));
    }
    explanation->picture = is_pictured ? buffer_string(&picture) : NULL;
}
