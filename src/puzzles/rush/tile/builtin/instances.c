#include "puzzles/rush/tile/builtin/instances.h"

#include <string.h>

#include "framework/generation.h"
#include "puzzles/rush/tile/model.h"
#include "puzzles/rush/tile/type.h"

/* With a and b for the inputs, and y and z for the outputs. What LATCH and GOAL promise beyond this
 * is about changes, of which a claim cannot speak. */
static const char *const CLAIMS[TILE_KINDS] = {
    [TILE_WIRE] = "y -> a",       [TILE_TURN] = "y -> a",
    [TILE_VAR] = "!(y & z)",      [TILE_LATCH] = "!(y & z)",
    [TILE_FAN] = "y | z -> a",    [TILE_BOTH] = "y -> a & b",
    [TILE_EITHER] = "y -> a | b", [TILE_CROSS] = "(y -> a) & (z -> b)",
};

static const char *drawing_name(struct scope *scope, const struct tile_family *family,
                                size_t number)
{
    enum tile_kind kind = family->drawings[number].kind;
    size_t earlier = 0;
    for (size_t i = 0; i < number; i++)
        earlier += family->drawings[i].kind == kind;
    return earlier ? scope_print(scope, "%s%zu", TILE_NAMES[kind], earlier + 1) : TILE_NAMES[kind];
}

uint32_t drawing_named(struct scope *scope, const struct tile_family *family, const char *name)
{
    for (uint32_t number = 0; number < family->count; number++)
        if (text_is_name(text_of(name), drawing_name(scope, family, number)))
            return number;
    return NO_ID;
}

void fail_as_no_tile(struct scope *scope, const struct tile_family *family, const char *name)
{
    struct buffer names = {.scope = scope};
    for (size_t number = 0; number < family->count; number++)
        buffer_print(&names, "%s%s", number ? ", " : "", drawing_name(scope, family, number));
    scope_fail(scope, NOWHERE, "there is no tile \"%s\"; the tiles are %s", name,
               buffer_string(&names));
}

/* A twist is clockwise, and an offset down or to the right. */
static int offset_of(enum flag side, int twist)
{
    return side & (NORTH | EAST) ? twist : -twist;
}

/* In the drawings an input's door is a wall, since it is the neighbour's output that fills it. And
 * an empty room has no walls, since its neighbours bring them. */
static void draw_shared_rim(struct tile *tile)
{
    int last = tile->family->side - 1, middle = last / 2;
    for (int row = 0; tile->kind == TILE_FILL && row <= last; row++) {
        memset(tile->rows[row], 'x', (size_t)last + 1);
        if (row > 0 && row < last)
            memset(tile->rows[row] + 1, '.', (size_t)last - 1);
    }
    for (int i = 0; i < 2 && tile->inputs[i]; i++) {
        enum flag side = tile->inputs[i];
        int along = middle + offset_of(side, tile->input_twist);
        tile->rows[side_down(side) ? middle + middle * side_down(side) : along]
                  [side_across(side) ? middle + middle * side_across(side) : along] = '.';
    }
}

static void put_ports(struct scope *scope, json_t *list, const enum flag sides[2], int twist)
{
    for (int i = 0; i < 2 && sides[i]; i++)
        json_push(scope, list, json_string(port_name(scope, sides[i], offset_of(sides[i], twist))));
}

void tile_to_json(struct scope *scope, const struct tile *tile, json_t *object)
{
    struct tile drawn = *tile;
    if (tile->family->has_walls) {
        draw_shared_rim(&drawn);
        json_put(scope, object, "rim", json_string("shared"));
    }
    json_t *board = json_put(scope, object, "board", json_array());
    for (int row = 0; row < tile->family->side; row++)
        json_push(scope, board, json_string(drawn.rows[row]));
    put_ports(scope, json_put(scope, object, "inputs", json_array()), tile->inputs,
              tile->input_twist);
    put_ports(scope, json_put(scope, object, "outputs", json_array()), tile->outputs,
              tile->output_twist);
    if (tile->kind == TILE_GOAL) {
        int offset = tile->cars.items[tile->value_car].lane - tile->family->side / 2;
        json_put(scope, object, "exit", json_string(port_name(scope, EAST, offset)));
    }
    if (!CLAIMS[tile->kind])
        return;
    char *claim = scope_string(scope, CLAIMS[tile->kind], strlen(CLAIMS[tile->kind]));
    for (char *at = claim; *at; at++)
        if (is_ascii_letter((unsigned char)*at))
            *at = *side_letter(*at < 'y' ? tile->inputs[*at - 'a'] : tile->outputs[*at - 'y']);
    json_put(scope, object, "claim", json_string(claim));
}

static struct tile_set tiles_for(const struct generation *generation)
{
    return (struct tile_set){generation->scope,
                             generation->options->compact ? &COMPACT_TILES : &PLAIN_TILES};
}

static bool starts_broken(const struct generation *generation)
{
    struct scope *scope = generation->scope;
    const struct gadget *gadget =
        problem_from_json(scope, &TILE_TYPE, "the generated tile", generation->puzzle).puzzle;
    struct referee referee = referee_make(scope, &gadget->board);
    return breach_words(scope, gadget, gadget_inspect(scope, gadget, &referee)) != NULL;
}

/* A gate, turned at random. To be broken it loses a car, but none whose loss shows at once. */
static void sample(struct generation *generation, uint32_t generosity)
{
    (void)generosity;
    const struct tile_family *family = tiles_for(generation).family;
    do {
        struct tile_set set = tiles_for(generation);
        uint32_t number;
        do
            number = draw(generation, 0, (uint32_t)family->count - 1);
        while (!CLAIMS[family->drawings[number].kind]);
        struct tile *tile =
            tile_oriented(&set, number, (int)draw(generation, 0, TILE_ORIENTATIONS - 1));
        struct piece car = tile->cars.items[draw(generation, 0, (uint32_t)tile->cars.count - 1)];
        for (; generation->wanted == WANT_YES && car.length-- > 0; car.position++)
            tile->rows[piece_row(car)][piece_column(car)] = '.';
        json_object_clear(generation->puzzle);
        tile_to_json(generation->scope, tile, generation->puzzle);
    } while (starts_broken(generation));
}

void generate_tile(struct generation *generation)
{
    const char *name = RUSH_OPTION(generation->options, tile);
    if (!name) {
        settle_answer(generation);
        generate_by_sampling(generation, sample);
        return;
    }
    struct scope *scope = generation->scope;
    struct tile_set set = tiles_for(generation);
    uint32_t number = drawing_named(scope, set.family, name);
    if (number == NO_ID)
        fail_as_no_tile(scope, set.family, name);
    json_put(scope, generation->puzzle, "name",
             json_string(drawing_name(scope, set.family, number)));
    tile_to_json(scope, tile_oriented(&set, number, 0), generation->puzzle);
}
