/* Searches a tile's states breadth first, with every input free to open. States are looked at in
 * order of distance, so the first one that breaks the tile ends a shortest counterexample.
 *
 * Any move can be taken back, so every view can be reached from every other somehow. What a circuit
 * needs is more: its neighbours will not let other ports change on the way. For each set of ports
 * that are held still, the states therefore fall into *parts*, joined by the steps that change none
 * of those ports. A state can reach a view just if some state of its part has that view. */
#include "puzzles/rush/tile/survey.h"

#include <string.h>

#include "base/containers/union_find.h"
#include "puzzles/rush/solver/bfs/bfs.h"

enum { MOST_STATES_IF_BROKEN = 1000000, WORK_A_TURN = 20000 };

struct surveying {
    const struct gadget *gadget;
    struct survey survey;
    struct car_ranges ranges;
    struct bfs *bfs;
    bool *covered;        /* by cell: by the frozen pieces, and the movers of the state in hand */
    index_array loose;    /* the sealed cells that no frozen piece covers */
    ARRAY(uint8_t) views; /* by state */
    uint32_t most_states, most_if_broken;
};

static void paint(struct surveying *surveying, struct piece piece, bool covered)
{
    for (int32_t at = 0; at < piece.length; at++)
        surveying->covered[ranges_cell(&surveying->ranges, piece, piece.position + at)] = covered;
}

static void paint_movers(struct surveying *surveying, uint32_t state, bool covered)
{
    const struct bfs *bfs = surveying->bfs;
    for (uint32_t mover = 0; mover < surveying->ranges.count; mover++) {
        struct piece piece = surveying->ranges.movers[mover].piece;
        piece.position = bfs->engine->position(bfs, state, mover);
        paint(surveying, piece, covered);
    }
}

static void begin(struct scope *scope, struct surveying *surveying)
{
    const struct gadget *gadget = surveying->gadget;
    const struct board *board = &gadget->board;
    surveying->ranges = car_ranges_make(scope, board, NO_ID);
    surveying->bfs = bfs_new(scope, &surveying->ranges, METRIC_MOVES, false, BFS_PLAIN);
    surveying->covered = NEW(scope, bool, (size_t)board->height *(size_t)board->width);
    for (size_t i = 0; i < board->pieces.count; i++)
        paint(surveying, board->pieces.items[i], true);
    paint_movers(surveying, 0, false);
    for (size_t i = 0; i < gadget->sealed.count; i++)
        if (!surveying->covered[gadget->sealed.items[i]])
            ARRAY_PUSH(scope, surveying->loose, gadget->sealed.items[i]);
}

static void note(struct scope *scope, struct surveying *surveying, struct evidence *evidence)
{
    struct survey *survey = &surveying->survey;
    if (!evidence->is_found)
        *evidence = (struct evidence){true, bfs_path(scope, surveying->bfs, survey->states)};
    if (!survey->breach.is_found)
        survey->breach = *evidence;
}

static void look_at_next(struct scope *scope, struct surveying *surveying)
{
    const struct gadget *gadget = surveying->gadget;
    struct survey *survey = &surveying->survey;
    unsigned view = 0;
    bool leaks = false;
    paint_movers(surveying, survey->states, true);
    FOR_EACH_PORT (port, &gadget->ports)
        if (surveying->covered[port->row * gadget->board.width + port->column] == port->is_input)
            view |= port->side;
    for (size_t i = 0; i < surveying->loose.count; i++)
        leaks |= !surveying->covered[surveying->loose.items[i]];
    paint_movers(surveying, survey->states, false);
    if (!claim_allows(gadget, view))
        note(scope, surveying, &survey->false_claim);
    if (leaks)
        note(scope, surveying, &survey->leak);
    ARRAY_PUSH(scope, surveying->views, (uint8_t)view);
    survey->views |= 1U << view;
    survey->states++;
    scope_tick(scope, 20 * (size_t)surveying->ranges.count + surveying->loose.count);
}

/* True if it has seen every state. */
static bool search(struct scope *scope, struct surveying *surveying)
{
    const struct survey *survey = &surveying->survey;
    begin(scope, surveying);
    for (bool has_all = false;;) {
        while (survey->states < surveying->bfs->count)
            look_at_next(scope, surveying);
        if (has_all || survey->states >= (survey->breach.is_found ? surveying->most_if_broken
                                                                  : surveying->most_states))
            return has_all;
        has_all = bfs_run(surveying->bfs, UINT64_MAX, WORK_A_TURN) == ANSWER_NO;
    }
}

struct survey survey_to_breach(struct scope *scope, const struct gadget *gadget,
                               uint32_t most_states)
{
    struct surveying surveying = {gadget, .most_states = most_states};
    search(scope, &surveying);
    return surveying.survey;
}

/* ---- Getting from one view to another ---- */

/* The parts with every port held still, and the steps between them, as pairs of states. */
static uint32_t *join_equal_views(struct scope *scope, const struct surveying *surveying,
                                  index_array *changes)
{
    uint32_t *parts = union_find_new(scope, surveying->survey.states);
    const uint8_t *views = surveying->views.items;
    index_array next = {0};
    surveying->bfs->metric = METRIC_STEPS;
    for (uint32_t state = 0; state < surveying->views.count; state++) {
        plain_bfs_neighbours(surveying->bfs, state, &next);
        for (size_t i = 0; i < next.count; i++) {
            if (views[next.items[i]] == views[state]) {
                union_find_join(parts, state, next.items[i]);
            } else if (next.items[i] > state) {
                ARRAY_PUSH(scope, *changes, state);
                ARRAY_PUSH(scope, *changes, next.items[i]);
            }
        }
    }
    return parts;
}

/* If a third view lies between two, getting from one to the other is just two smaller changes. */
static bool are_neighbours(uint32_t views, unsigned from, unsigned to)
{
    for (unsigned other = 0; other < VIEWS; other++)
        if (views >> other & 1 && other != from && other != to && !((other ^ from) & (other ^ to)))
            return false;
    return views >> from & views >> to & 1;
}

static void find_stuck_pairs(struct scope *scope, struct surveying *surveying)
{
    struct survey *survey = &surveying->survey;
    const uint8_t *views = surveying->views.items;
    size_t count = surveying->views.count;
    index_array changes = {0};
    const uint32_t *fixed = join_equal_views(scope, surveying, &changes);
    uint32_t *parts = NEW(scope, uint32_t, count);
    uint16_t *reached = NEW(scope, uint16_t, count); /* by part: its views */
    for (unsigned free = 1; free < VIEWS; free++) {
        memcpy(parts, fixed, count * sizeof *parts);
        memset(reached, 0, count * sizeof *reached);
        scope_tick(scope, 5 * (count + changes.count));
        for (size_t i = 0; i + 1 < changes.count; i += 2)
            if (!((views[changes.items[i]] ^ views[changes.items[i + 1]]) & ~free))
                union_find_join(parts, changes.items[i], changes.items[i + 1]);
        for (uint32_t state = 0; state < count; state++)
            reached[union_find_root(parts, state)] |= (uint16_t)(1U << views[state]);
        uint32_t stuck = 0;
        for (uint32_t state = 0; state < count; state++)
            if (!(reached[union_find_root(parts, state)] >> (views[state] ^ free) & 1))
                stuck |= 1U << views[state];
        for (unsigned from = 0; from < VIEWS; from++)
            if (stuck >> from & 1 && are_neighbours(survey->views, from, from ^ free))
                ARRAY_PUSH(scope, survey->stuck, (struct stuck_pair){from, from ^ free});
    }
}

static void search_all(struct scope *scope, void *argument)
{
    struct surveying *surveying = argument;
    if (!search(scope, surveying))
        return;
    find_stuck_pairs(scope, surveying);
    surveying->survey.is_complete = true;
}

struct survey survey_all(struct scope *scope, const struct gadget *gadget)
{
    struct surveying surveying = {
        gadget, .most_states = UINT32_MAX,
        .most_if_broken = scope->task->deadline > 0 ? UINT32_MAX : MOST_STATES_IF_BROKEN};
    surveying.survey.is_stopped = !scope_try(scope, search_all, &surveying);
    if (surveying.survey.is_stopped &&
        !(surveying.survey.breach.is_found && failure_is_limit(&scope->task->failure)))
        scope_rethrow(scope);
    return surveying.survey;
}
