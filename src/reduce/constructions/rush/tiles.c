/* Turns the drawings of tile_drawings.c into tiles in any orientation, and finds the steps that
 * open or close a port. A breadth-first search over the tile's own states finds those, passing only
 * through states with the same view, so that the neighbours notice nothing but the one change. Each
 * result is kept, since a large board repeats the same few changes. */
#include "reduce/constructions/rush/tiles.h"

#include <assert.h>
#include <string.h>

static const char SIDE_NAMES[] = "NSWE";

enum { MIDDLE = TILE_SIDE / 2, LAST = TILE_SIDE - 1, FRAMED = TILE_SIDE + 2 };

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

static void list_cars(struct tile *tile, struct value_car value)
{
    for (int32_t row = 0; row < TILE_SIDE; row++) {
        for (int32_t column = 0; column < TILE_SIDE; column++) {
            const char *cell = &tile->rows[row][column];
            bool vertical = *cell == '^';
            if (!vertical && *cell != '<' && (*cell != 'T' || cell[1] != 'T'))
                continue;
            bool is_long = vertical ? tile->rows[row + 1][column] == '|' : cell[1] == '-';
            if (row == value.row && column == value.column)
                tile->value_car = (uint32_t)tile->cars.count;
            ARRAY_PUSH(tile->scope, tile->cars, piece_at(row, column, is_long ? 3 : 2, vertical));
        }
    }
}

struct tile *tile_oriented(struct tile_set *set, enum tile_kind kind, int orientation)
{
    assert(kind < TILE_KINDS && orientation >= 0 && orientation < TILE_ORIENTATIONS);
    if (set->tiles[kind][orientation])
        return set->tiles[kind][orientation];
    const struct tile_drawing *drawing = &TILE_DRAWINGS[kind];
    struct tile *tile = set->tiles[kind][orientation] = NEW(set->scope, struct tile, 1);
    *tile =
        (struct tile){set->scope, kind, .states.scope = set->scope, .changes.scope = set->scope};
    for (int row = 0; row < TILE_SIDE; row++) {
        for (int column = 0; column < TILE_SIDE; column++) {
            int from_row = orientation & 2 ? LAST - row : row,
                from_column = orientation & 1 ? LAST - column : column;
            const char *cell = orientation & 4 ? &drawing->rows[from_column][from_row]
                                               : &drawing->rows[from_row][from_column];
            tile->rows[row][column] = turned(*cell, orientation);
        }
    }
    turn_sides(drawing->inputs, orientation, tile->inputs);
    turn_sides(drawing->outputs, orientation, tile->outputs);
    list_cars(tile, drawing->value);
    assert(tile->cars.count <= MAX_TILE_CARS);
    interner_add(&tile->states, (int8_t[MAX_TILE_CARS]){0}, MAX_TILE_CARS);
    return tile;
}

struct tile *tile_with_ports(struct tile_set *set, enum tile_kind kind, unsigned inputs,
                             unsigned outputs)
{
    for (int orientation = 0; orientation < TILE_ORIENTATIONS; orientation++) {
        struct tile *tile = tile_oriented(set, kind, orientation);
        if ((tile->inputs[0] | tile->inputs[1]) == inputs &&
            (tile->outputs[0] | tile->outputs[1]) == outputs)
            return tile;
    }
    scope_fault(set->scope, "no tile has these ports");
}

/* The tile with a frame round it, which is solid except beyond the inputs. */
struct cover {
    bool cells[FRAMED][FRAMED];
};

static bool *port_cell(struct cover *cover, enum flag side, int beyond)
{
    int reach = MIDDLE + beyond;
    int down = (side == SOUTH) - (side == NORTH), across = (side == EAST) - (side == WEST);
    return &cover->cells[1 + MIDDLE + down * reach][1 + MIDDLE + across * reach];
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
    struct cover cover = {0};
    for (int i = 0; i < FRAMED; i++)
        cover.cells[0][i] = cover.cells[FRAMED - 1][i] = cover.cells[i][0] =
            cover.cells[i][FRAMED - 1] = true;
    for (int i = 0; i < 2 && tile->inputs[i]; i++)
        *port_cell(&cover, tile->inputs[i], 1) = false;
    for (size_t car = 0; car < tile->cars.count; car++) {
        struct piece piece = tile->cars.items[car];
        for (piece.position += shifts[car]; piece.length-- > 0; piece.position++)
            cover.cells[1 + piece_row(piece)][1 + piece_column(piece)] = true;
    }
    return cover;
}

unsigned tile_view(const struct tile *tile, uint32_t state)
{
    const int8_t *shifts = interner_key(&tile->states, state);
    struct cover cover = cover_of(tile, shifts);
    int threshold = TILE_DRAWINGS[tile->kind].value.shift;
    unsigned view = threshold && shifts[tile->value_car] >= threshold ? VALUE : 0;
    for (int i = 0; i < 2; i++) {
        view |= tile->inputs[i] && *port_cell(&cover, tile->inputs[i], 1) ? tile->inputs[i] : 0;
        view |= tile->outputs[i] && !*port_cell(&cover, tile->outputs[i], 0) ? tile->outputs[i] : 0;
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
    buffer_add_string(out, TILE_DRAWINGS[tile->kind].name);
    for (int outputs = 0; tile->kind != TILE_FILL && outputs < 2; outputs++) {
        const enum flag *sides = outputs ? tile->outputs : tile->inputs;
        buffer_add_string(out, outputs ? ">" : ":");
        for (int side = 0; side < 4; side++)
            if ((sides[0] | sides[1]) >> side & 1)
                buffer_add_character(out, (uint32_t)SIDE_NAMES[side]);
    }
}
