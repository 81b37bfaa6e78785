/* Turns drawings into tiles in any orientation, and finds the steps that
 * open or close a port. A breadth-first search over the tile's own states finds those, passing only
 * through states with the same view, so that the neighbours notice nothing but the one change. Each
 * result is kept, since a large board repeats the same few changes. */
#include "puzzles/rush/tile/builtin/tiles.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const char SIDE_NAMES[] = "NSWE";

const char *const TILE_NAMES[TILE_KINDS] = {"FILL",  "WIRE", "TURN", "END",    "ONE",   "VAR",
                                            "LATCH", "FAN",  "BOTH", "EITHER", "CROSS", "GOAL"};

enum { FRAMED = TILE_SIDE + 2 };

static char exchanged(char character, const char *these, const char *those)
{
    for (size_t i = 0; these[i]; i++) {
        if (character == these[i])
            return those[i];
        if (character == those[i])
            return these[i];
    }
    return character;
}

/* A cell's character, or a side's name. */
static char turned(char character, int orientation)
{
    if (orientation & 4)
        character = exchanged(character, "<->NS", "^|vWE");
    if (orientation & 1)
        character = exchanged(character, "<W", ">E");
    if (orientation & 2)
        character = exchanged(character, "^N", "vS");
    return character;
}

static void turn_sides(const char *names, int orientation, enum flag *sides)
{
    for (; *names; names++)
        *sides++ = 1U << (strchr(SIDE_NAMES, turned(*names, orientation)) - SIDE_NAMES);
}

static void list_cars(struct tile *tile, struct piece value_cell)
{
    for (int32_t row = 0; row < tile->family->side; row++) {
        for (int32_t column = 0; column < tile->family->side; column++) {
            const char *cell = &tile->rows[row][column];
            bool vertical = *cell == '^';
            if (!vertical && *cell != '<' && (*cell != 'T' || cell[1] != 'T'))
                continue;
            bool is_long = vertical ? tile->rows[row + 1][column] == '|' : cell[1] == '-';
            struct piece car = piece_at(row, column, is_long ? 3 : 2, vertical);
            if (pieces_meet(car, value_cell))
                tile->value_car = (uint32_t)tile->cars.count;
            ARRAY_PUSH(tile->scope, tile->cars, car);
        }
    }
}

struct tile *tile_oriented(struct tile_set *set, size_t number, int orientation)
{
    const struct tile_family *family = set->family;
    assert(number < family->count && orientation >= 0 && orientation < TILE_ORIENTATIONS);
    if (set->tiles[number][orientation])
        return set->tiles[number][orientation];
    const struct tile_drawing *drawing = &family->drawings[number];
    struct tile *tile = set->tiles[number][orientation] = NEW(set->scope, struct tile, 1);
    int twist = family->has_walls * (__builtin_parity((unsigned)orientation) ? -1 : 1);
    *tile = (struct tile){set->scope,
                          family,
                          drawing->kind,
                          twist,
                          drawing->is_straight ? -twist : twist,
                          .value_shift = drawing->value.shift,
                          .states.scope = set->scope,
                          .changes.scope = set->scope};
    struct piece value_cell = {0};
    for (int row = 0, last = family->side - 1; row <= last; row++) {
        for (int column = 0; column <= last; column++) {
            int down = orientation & 2 ? last - row : row,
                across = orientation & 1 ? last - column : column;
            int from_row = orientation & 4 ? across : down,
                from_column = orientation & 4 ? down : across;
            tile->rows[row][column] = turned(drawing->rows[from_row][from_column], orientation);
            if (from_row == drawing->value.row && from_column == drawing->value.column)
                value_cell = piece_at(row, column, 1, false);
        }
    }
    turn_sides(drawing->inputs, orientation, tile->inputs);
    turn_sides(drawing->outputs, orientation, tile->outputs);
    list_cars(tile, value_cell);
    assert(tile->cars.count <= MAX_TILE_CARS);
    interner_add(&tile->states, (int8_t[MAX_TILE_CARS]){0}, MAX_TILE_CARS);
    return tile;
}

static struct tile *find_tile(struct tile_set *set, enum tile_kind kind, unsigned inputs,
                              unsigned outputs, int input_twist, int output_twist)
{
    for (size_t number = 0; number < set->family->count; number++) {
        for (int orientation = 0;
             set->family->drawings[number].kind == kind && orientation < TILE_ORIENTATIONS;
             orientation++) {
            struct tile *tile = tile_oriented(set, number, orientation);
            if ((tile->inputs[0] | tile->inputs[1]) == inputs &&
                (tile->outputs[0] | tile->outputs[1]) == outputs &&
                tile->input_twist == input_twist && tile->output_twist == output_twist &&
                !(tile->value_shift && tile->outputs[0] == EAST))
                return tile;
        }
    }
    scope_fault(set->scope, "no tile has these ports");
}

struct tile *tile_with_ports(struct tile_set *set, enum tile_kind kind, unsigned inputs,
                             unsigned outputs, bool is_odd)
{
    int twist = set->family->has_walls * (is_odd ? -1 : 1);
    return find_tile(set, kind, inputs, outputs, twist, twist);
}

struct tile *tile_straightened(struct tile_set *set, const struct tile *wire)
{
    return find_tile(set, TILE_WIRE, wire->inputs[0], wire->outputs[0], wire->input_twist,
                     -wire->input_twist);
}

/* The tile with a frame round it, which is solid except beyond the inputs. */
struct cover {
    bool cells[FRAMED][FRAMED];
};

/* An output's own cell, or the cell that an input's car steps into. */
static bool *port_cell(struct cover *cover, const struct tile *tile, enum flag side, bool is_input)
{
    int middle = tile->family->side / 2, reach = middle + (is_input && !tile->family->has_walls);
    int down = side_down(side), across = side_across(side);
    int twist = is_input ? tile->input_twist : tile->output_twist;
    return &cover->cells[1 + middle + down * reach + across * twist]
                        [1 + middle + across * reach - down * twist];
}

static bool *car_cell(struct cover *cover, struct piece car, int32_t offset)
{
    car.position += offset;
    if (car.position < -1 || car.position > TILE_SIDE)
        return NULL;
    return &cover->cells[1 + piece_row(car)][1 + piece_column(car)];
}

static struct cover cover_of(const struct tile *tile, const int8_t *shifts)
{
    struct cover cover;
    memset(&cover, true, sizeof cover);
    for (int row = 0; row < tile->family->side; row++)
        for (int column = 0; column < tile->family->side; column++)
            cover.cells[1 + row][1 + column] = tile->rows[row][column] == 'x';
    for (int i = 0; i < 2 && tile->inputs[i]; i++)
        *port_cell(&cover, tile, tile->inputs[i], true) = false;
    for (size_t car = 0; car < tile->cars.count; car++) {
        struct piece piece = tile->cars.items[car];
        for (piece.position += shifts[car]; piece.length-- > 0; piece.position++)
            cover.cells[1 + piece_row(piece)][1 + piece_column(piece)] = true;
    }
    return cover;
}

unsigned tile_view_at(const struct tile *tile, const int8_t *shifts)
{
    struct cover cover = cover_of(tile, shifts);
    unsigned view =
        tile->value_shift && abs(shifts[tile->value_car]) >= tile->value_shift ? VALUE : 0;
    for (int i = 0; i < 2; i++) {
        enum flag input = tile->inputs[i], output = tile->outputs[i];
        view |= input && *port_cell(&cover, tile, input, true) ? input : 0;
        view |= output && !*port_cell(&cover, tile, output, false) ? output : 0;
    }
    return view;
}

/* NO_ID if the car cannot take that step. */
static uint32_t state_after(struct tile *tile, uint32_t state, struct cover *cover,
                            struct move step)
{
    int8_t shifts[MAX_TILE_CARS];
    memcpy(shifts, interner_key(&tile->states, state), sizeof shifts);
    assert(step.distance == 1 || step.distance == -1);
    struct piece car = tile->cars.items[step.car];
    const bool *ahead =
        car_cell(cover, car, shifts[step.car] + (step.distance < 0 ? -1 : car.length));
    if (!ahead || *ahead)
        return NO_ID;
    shifts[step.car] = (int8_t)(shifts[step.car] + step.distance);
    return interner_add(&tile->states, shifts, sizeof shifts);
}

struct arrival {
    uint32_t state, from;
    struct move step;
};

static struct toggle find_toggle(struct tile *tile, struct scope *scope, uint32_t start,
                                 enum flag flag)
{
    ARRAY(struct arrival) queue = {0};
    struct interner seen = {.scope = scope};
    unsigned view = tile_view(tile, start);
    ARRAY_PUSH(scope, queue, (struct arrival){start});
    interner_add(&seen, &start, sizeof start);
    for (uint32_t at = 0; at < queue.count; at++) {
        struct cover cover = cover_of(tile, interner_key(&tile->states, queue.items[at].state));
        for (uint32_t i = 0; i < 2 * tile->cars.count; i++) {
            struct move step = {i / 2, i % 2 ? 1 : -1};
            struct arrival next = {state_after(tile, queue.items[at].state, &cover, step), at,
                                   step};
            unsigned change = next.state == NO_ID ? ~0U : tile_view(tile, next.state) ^ view;
            if (change == 0 && interner_add(&seen, &next.state, sizeof next.state) == queue.count)
                ARRAY_PUSH(scope, queue, next);
            if (change != flag)
                continue;
            struct toggle toggle = {.state = next.state};
            for (ARRAY_RESERVE(tile->scope, toggle.steps, queue.count); next.state != start;
                 next = queue.items[next.from]) {
                memmove(toggle.steps.items + 1, toggle.steps.items,
                        toggle.steps.count++ * sizeof step);
                toggle.steps.items[0] = next.step;
            }
            return toggle;
        }
    }
    scope_fault(scope, "a tile cannot make a change that its contract allows");
}

struct toggle tile_toggle(struct tile *tile, uint32_t state, enum flag flag)
{
    uint32_t key[] = {state, flag}, change = interner_find(&tile->changes, key, sizeof key);
    if (change != NO_ID)
        return tile->toggles.items[change];
    struct scope *scope = scope_open(tile->scope);
    ARRAY_PUSH(tile->scope, tile->toggles, find_toggle(tile, scope, state, flag));
    assert((tile_view(tile, state) ^ tile_view(tile, ARRAY_LAST(tile->toggles).state)) == flag);
    interner_add(&tile->changes, key, sizeof key);
    scope_close(scope);
    return ARRAY_LAST(tile->toggles);
}

void write_tile_name(struct buffer *out, const struct tile *tile)
{
    buffer_add_string(out, TILE_NAMES[tile->kind]);
    for (int outputs = 0; tile->kind != TILE_FILL && outputs < 2; outputs++) {
        const enum flag *sides = outputs ? tile->outputs : tile->inputs;
        buffer_add_string(out, outputs ? ">" : ":");
        for (int side = 0; side < 4; side++)
            if ((sides[0] | sides[1]) >> side & 1)
                buffer_add_character(out, (uint32_t)SIDE_NAMES[side]);
    }
}
