/* Writes the moves that solve a circuit's board, from a list of the values to change. Nothing is
 * searched for beyond a single tile.
 *
 * To *feed* an input is to feed the inputs that its neighbour's contract needs, then open that
 * neighbour's output, and then open the input itself. To change a value is to feed its enable,
 * change it, and close again all that was opened, last first. Each of these changes one flag of one
 * tile in a way that its contract allows, so `tile_toggle` has the steps for it. The method is
 * particular to this construction. */
#include <assert.h>

#include "reduce/constructions/rush/floorplan.h"

enum { MAX_DRIVEN_MOVES = 100000000, FAIR_SAMPLE = 200 };

struct placed_port {
    uint32_t place;
    enum flag side;
};

/* An input that is being fed, and how many of its neighbour's inputs have been tried. */
struct feeding {
    struct placed_port port;
    int tried;
};

struct tile_state {
    uint32_t state;
    uint32_t round;        /* the change of value that the sets below belong to */
    uint8_t asked, opened; /* the inputs that have been tried, and those that opened */
};

struct driver {
    struct scope *scope;
    const struct floorplan *floorplan;
    const struct board *board;
    struct tile_state *states;
    uint32_t round;
    ARRAY(struct feeding) stack;
    ARRAY(struct placed_port) opened;
    move_array moves;
};

static void check_length(struct scope *scope, double moves)
{
    if (moves > MAX_DRIVEN_MOVES)
        scope_fail(scope, NOWHERE, "the solution would have more than the limit of %d moves",
                   MAX_DRIVEN_MOVES);
}

static void toggle(struct driver *driver, struct placed_port port)
{
    assert(port.place <= goal_place(driver->floorplan));
    struct toggle change = tile_toggle(driver->floorplan->tiles[port.place],
                                       driver->states[port.place].state, port.side);
    driver->states[port.place].state = change.state;
    for (size_t i = 0; i < change.steps.count; i++) {
        struct move step = change.steps.items[i];
        step.car = floorplan_car(driver->floorplan, driver->board, port.place, step.car);
        ARRAY_PUSH(driver->scope, driver->moves, step);
    }
    scope_tick(driver->scope, 30 * change.steps.count);
    check_length(driver->scope, (double)driver->moves.count);
}

/* The output that an input faces. Its place is NO_ID at the board's edge. */
static struct placed_port facing(const struct floorplan *floorplan, struct placed_port input)
{
    uint32_t row = input.place / floorplan->width + (input.side == SOUTH) - (input.side == NORTH);
    uint32_t column = input.place % floorplan->width + (input.side == EAST) - (input.side == WEST);
    bool inside = row < floorplan->height && column < floorplan->width;
    return (struct placed_port){inside ? row * floorplan->width + column : NO_ID,
                                opposite(input.side)};
}

/* Returns the neighbour's next input to feed. If there is none it returns 0, and `open` says
 * whether the neighbour's output can open. On entry, `open` is the result for the input that was
 * tried last. */
static enum flag next_need(const struct driver *driver, const struct feeding *feeding, bool *open)
{
    struct placed_port output = facing(driver->floorplan, feeding->port);
    const struct tile *tile = output.place == NO_ID ? NULL : driver->floorplan->tiles[output.place];
    if (!tile || !((tile->outputs[0] | tile->outputs[1]) & output.side)) {
        *open = false;
        return 0;
    }
    if (tile->kind == TILE_VAR || tile->kind == TILE_LATCH) {
        bool is_true = tile_view(tile, driver->states[output.place].state) & VALUE;
        *open = is_true == (output.side == tile->outputs[0]);
        return 0;
    }
    if (feeding->tried == 0) {
        *open = true;
        return tile->kind == TILE_CROSS ? feeding->port.side : tile->inputs[0];
    }
    bool is_decided =
        feeding->tried == 2 || tile->kind == TILE_CROSS || *open == (tile->kind == TILE_EITHER);
    return is_decided ? 0 : tile->inputs[1];
}

/* Opens the input if the present values allow it, and returns whether they do. The recursion is as
 * deep as the longest wire, so it uses a stack of its own. */
static bool feed(struct driver *driver, struct placed_port input)
{
    bool open = false;
    ARRAY_PUSH(driver->scope, driver->stack, (struct feeding){input});
    while (driver->stack.count) {
        struct feeding *top = &ARRAY_LAST(driver->stack);
        struct placed_port port = top->port, output = facing(driver->floorplan, port);
        struct tile_state *state = &driver->states[port.place];
        if (state->round != driver->round)
            *state = (struct tile_state){state->state, driver->round};
        if (state->asked & port.side) {
            open = state->opened & port.side;
            driver->stack.count--;
            continue;
        }
        enum flag need = next_need(driver, top, &open);
        if (need) {
            assert(top->tried < 2 && output.place != NO_ID);
            top->tried++;
            ARRAY_PUSH(driver->scope, driver->stack, (struct feeding){{output.place, need}});
            continue;
        }
        assert(port.side & (driver->floorplan->tiles[port.place]->inputs[0] |
                            driver->floorplan->tiles[port.place]->inputs[1]));
        state->asked |= (uint8_t)port.side;
        state->opened |= open ? (uint8_t)port.side : 0;
        for (int i = 0; open && i < 2; i++) {
            ARRAY_PUSH(driver->scope, driver->opened, i ? port : output);
            toggle(driver, ARRAY_LAST(driver->opened));
        }
    }
    return open;
}

/* False if its enable does not open. */
static bool change_value(struct driver *driver, size_t place)
{
    assert(driver->opened.count == 0 && driver->stack.count == 0);
    enum flag input = driver->floorplan->tiles[place]->inputs[0];
    driver->round++;
    if (input && !feed(driver, (struct placed_port){(uint32_t)place, input}))
        return false;
    toggle(driver, (struct placed_port){(uint32_t)place, VALUE});
    return true;
}

move_array floorplan_drive(struct scope *scope, const struct floorplan *floorplan,
                           const struct board *board, index_array flips)
{
    struct driver driver = {scope, floorplan, board,
                            NEW(scope, struct tile_state, goal_place(floorplan) + 1)};
    for (size_t i = 0; i < flips.count; i++) {
        uint32_t place = floorplan->source_places[flips.items[i]];
        if (place != NO_ID && !change_value(&driver, place))
            scope_fault(scope, "a signal that should open does not");
        while (driver.opened.count)
            toggle(&driver, driver.opened.items[--driver.opened.count]);
        /* A long proof or run repeats itself, so the moves so far give an estimate of its
         * whole length, and one that is far too long is refused early. The estimate is halved, so
         * that a doubtful case is left to the exact count. */
        if (flips.count > floorplan->net.sources.count && i >= FAIR_SAMPLE)
            check_length(scope,
                         (double)driver.moves.count / (double)(i + 1) * (double)flips.count / 2);
    }
    if (!change_value(&driver, goal_place(floorplan)))
        return driver.moves; /* the values do not satisfy the formula */
    int32_t left = goal_position(board) - board->pieces.items[board->target].position - 1;
    assert(left > 0);
    ARRAY_PUSH(scope, driver.moves, (struct move){board->target, left});
    return driver.moves;
}
