/* Lays a netlist out in few tiles, by giving each line a column only from its first use to its
 * last. The rows are taken in the order of row_order.c, and each becomes a few *runs*: stretches of
 * one row of tiles, with a gate at each *stop*, and wires or crossings between those.
 *
 * As in spreading.c, a row starts at one operand, picks up each other with an EITHER tile, and
 * joins its own line with a BOTH tile. A free column nearby is used again, and otherwise a new one
 * is put in between the others, so places are known only at the end. Each run then rises until it
 * meets an earlier one in any of its columns, which keeps their order in every column.
 *
 * Saved boards depend on every choice here, so none may change. */
#include <assert.h>
#include <stdlib.h>

#include "reduce/constructions/rush/floorplan.h"
#include "reduce/constructions/rush/row_order.h"

/* How many columns away a free one may be, and still be better than a new one. */
enum { LINE_REACH = 4, SOURCE_REACH = 24 };

/* Columns are numbered as they are made, and `x` is where one now is. */
struct column {
    uint32_t x;
    bool is_taken;
    bool is_gap; /* it is between a source's two lines, and is kept for their branches */
};

struct stop {
    uint32_t column;
    enum tile_kind kind;
    unsigned inputs, outputs;
};

struct run {
    uint32_t first, count; /* stops, from one end to the other */
    uint32_t source, row;  /* that it stands for, or NO_ID */
    uint32_t left, right, y;
};

/* An operand of the row in hand. */
struct tap {
    uint32_t column, x;
    bool is_last; /* the line ends here */
};

struct packing {
    struct floorplan floorplan;
    struct line_use *left; /* by line: the uses that are still to come */
    uint32_t *column_of;   /* by line: its column + 1, or 0 before it has begun */
    ARRAY(struct column) columns;
    index_array order; /* the columns, from left to right */
    ARRAY(struct stop) stops;
    ARRAY(struct run) runs;
    ARRAY(struct tap) taps;
};

/* ---- Columns ---- */

static uint32_t x_of(const struct packing *packing, uint32_t column)
{
    assert(column < packing->columns.count);
    return packing->columns.items[column].x;
}

/* Null beyond the edges. */
static struct column *column_at(const struct packing *packing, int64_t x)
{
    return x >= 0 && x < (int64_t)packing->order.count
               ? &packing->columns.items[packing->order.items[x]]
               : NULL;
}

static bool is_taken(const struct packing *packing, int64_t x)
{
    return column_at(packing, x) && column_at(packing, x)->is_taken;
}

static bool is_free(const struct packing *packing, int64_t x)
{
    return column_at(packing, x) && !is_taken(packing, x);
}

static bool is_kept_gap(const struct packing *packing, int64_t x)
{
    return column_at(packing, x) && column_at(packing, x)->is_gap &&
           (is_taken(packing, x - 1) || is_taken(packing, x + 1));
}

static uint32_t take_column(struct packing *packing, int64_t x)
{
    column_at(packing, x)->is_taken = true;
    return packing->order.items[x];
}

static void insert_column(struct packing *packing, int64_t x)
{
    struct scope *scope = packing->floorplan.scope;
    uint32_t column = (uint32_t)packing->columns.count;
    ARRAY_PUSH(scope, packing->columns, (struct column){(uint32_t)x});
    ARRAY_PUSH(scope, packing->order, column);
    uint32_t *order = packing->order.items;
    for (int64_t at = column; at > x; at--)
        packing->columns.items[order[at] = order[at - 1]].x++;
    order[x] = column;
    scope_tick(scope, 10 + column - (size_t)x);
}

/* The first place to the right of `x` where a new column would not part a source's lines. */
static int64_t place_after(const struct packing *packing, int64_t x)
{
    while (is_kept_gap(packing, x) || is_kept_gap(packing, x + 1))
        x++;
    return MIN(x + 1, (int64_t)packing->order.count);
}

/* For a new line, outside the columns from `left` to `right`. */
static uint32_t column_beside(struct packing *packing, int64_t left, int64_t right)
{
    for (int64_t distance = 1; distance <= LINE_REACH; distance++)
        for (int side = 0; side < 2; side++) {
            int64_t x = side ? left - distance : right + distance;
            if (is_free(packing, x) && !is_kept_gap(packing, x)) {
                column_at(packing, x)->is_gap = false;
                return take_column(packing, x);
            }
        }
    int64_t x = place_after(packing, right);
    insert_column(packing, x);
    return take_column(packing, x);
}

/* For a branch of the line at `x`, which lasts only until the next run. */
static uint32_t column_adjoining(struct packing *packing, int64_t x)
{
    if (is_free(packing, x - 1) && (is_kept_gap(packing, x - 1) || !is_free(packing, x + 1)))
        return take_column(packing, x - 1);
    if (!is_free(packing, x + 1))
        insert_column(packing, x + 1);
    return take_column(packing, x + 1);
}

/* The first of three free columns in a row, near `x`. */
static int64_t room_for_source(struct packing *packing, int64_t x)
{
    for (int64_t distance = 1; distance <= SOURCE_REACH; distance++)
        for (int side = 0; side < 2; side++) {
            int64_t first = side ? x - distance - 2 : x + distance;
            if (is_free(packing, first) && is_free(packing, first + 1) &&
                is_free(packing, first + 2))
                return first;
        }
    int64_t first = place_after(packing, x);
    for (int64_t at = first; at < first + 3; at++)
        if (!is_free(packing, at))
            insert_column(packing, at);
    return first;
}

/* ---- Runs ---- */

static void add_stop(struct packing *packing, struct stop stop)
{
    ARRAY_PUSH(packing->floorplan.scope, packing->stops, stop);
}

static void end_run(struct packing *packing, uint32_t source, uint32_t row)
{
    uint32_t first =
        packing->runs.count ? ARRAY_LAST(packing->runs).first + ARRAY_LAST(packing->runs).count : 0;
    ARRAY_PUSH(packing->floorplan.scope, packing->runs,
               (struct run){first, (uint32_t)packing->stops.count - first, source, row});
    scope_tick(packing->floorplan.scope, 200);
}

/* Where the work has got to. */
static int64_t latest_x(const struct packing *packing)
{
    return packing->stops.count ? (int64_t)x_of(packing, ARRAY_LAST(packing->stops).column) : -1;
}

static void begin_source(struct packing *packing, uint32_t number, int64_t near)
{
    struct net_source source = packing->floorplan.net.sources.items[number];
    int64_t first = room_for_source(packing, near);
    const uint32_t lines[] = {source.lines, source.enable, source.lines + 1};
    for (int i = 0; i < 3; i++) {
        uint32_t column = packing->order.items[first + i];
        bool goes_on = i == 1 ? source.enable != NO_ID : packing->left[lines[i]].reads > 0;
        packing->columns.items[column] = (struct column){x_of(packing, column), goes_on, i == 1};
        if (lines[i] != NO_ID)
            packing->column_of[lines[i]] = column + 1;
        add_stop(packing, i == 1 ? (struct stop){column, goes_on ? TILE_LATCH : TILE_VAR,
                                                 goes_on ? SOUTH : 0, WEST | EAST}
                                 : (struct stop){column, goes_on ? TILE_TURN : TILE_END,
                                                 i ? WEST : EAST, goes_on ? SOUTH : 0});
    }
    end_run(packing, number, NO_ID);
}

/* A line that can always open, or else one whose wire starts at a wall, and so never can. */
static uint32_t begin_constant(struct packing *packing, bool value, int64_t near)
{
    uint32_t column = column_beside(packing, near, near);
    add_stop(packing,
             (struct stop){column, value ? TILE_ONE : TILE_WIRE, value ? 0 : NORTH, SOUTH});
    end_run(packing, NO_ID, NO_ID);
    return column;
}

/* Begins whichever of the row's lines come from no earlier row, beside those that do. */
static void begin_lines(struct packing *packing, struct net_row row)
{
    const uint32_t *operands = packing->floorplan.net.operands.items + row.first;
    int64_t near = -1;
    for (uint32_t i = 0; i <= row.count; i++) {
        uint32_t known = packing->column_of[i < row.count ? operands[i] : row.line];
        near = known ? MAX(near, x_of(packing, known - 1)) : near;
    }
    for (uint32_t i = 0; i <= row.count && packing->order.count <= MAX_PACKED_WIDTH; i++) {
        uint32_t line = i < row.count ? operands[i] : row.line, source = packing->left[line].source;
        if (packing->column_of[line] || (i == row.count && source == NO_ID))
            continue;
        near = near < 0 ? latest_x(packing) : near;
        if (source == NO_ID)
            packing->column_of[line] = begin_constant(packing, true, near) + 1;
        else
            begin_source(packing, source, near);
        near = latest_x(packing);
    }
}

static void add_tap(struct packing *packing, uint32_t column, bool is_last)
{
    ARRAY_PUSH(packing->floorplan.scope, packing->taps,
               (struct tap){column, x_of(packing, column), is_last});
}

static void leave_line(struct packing *packing, struct tap tap, enum flag side)
{
    add_stop(packing, (struct stop){tap.column, tap.is_last ? TILE_TURN : TILE_FAN, NORTH,
                                    tap.is_last ? side : side | SOUTH});
}

/* Runs from the taps, which are in order and all on one side of it, to the stop `end`, whose input
 * from that side is added here. A line that goes on must first branch into a column beside it. */
static void run_taps(struct packing *packing, struct stop end, uint32_t row)
{
    struct tap *taps = packing->taps.items;
    size_t count = packing->taps.count;
    enum flag ahead = x_of(packing, taps[0].column) < x_of(packing, end.column) ? EAST : WEST;
    size_t start = ahead == EAST ? 0 : count - 1;
    for (size_t i = 0; i < count; i++) {
        if (i == start || taps[i].is_last)
            continue;
        uint32_t branch = column_adjoining(packing, x_of(packing, taps[i].column));
        enum flag side = x_of(packing, branch) > x_of(packing, taps[i].column) ? EAST : WEST;
        leave_line(packing, taps[i], side);
        add_stop(packing, (struct stop){branch, TILE_TURN, opposite(side), SOUTH});
        end_run(packing, NO_ID, NO_ID);
        taps[i] = (struct tap){branch, .is_last = true};
    }
    for (size_t i = 0; i < count; i++) {
        struct tap tap = taps[ahead == EAST ? i : count - 1 - i];
        packing->columns.items[tap.column].is_taken = !tap.is_last;
        if (i == 0)
            leave_line(packing, tap, ahead);
        else
            add_stop(packing,
                     (struct stop){tap.column, TILE_EITHER, NORTH | opposite(ahead), ahead});
    }
    end.inputs |= opposite(ahead);
    add_stop(packing, end);
    end_run(packing, NO_ID, row);
    packing->taps.count = 0;
}

/* Joins the taps in a line of their own, and returns its column. */
static uint32_t gather_taps(struct packing *packing, uint32_t row, bool goes_right)
{
    if (packing->taps.count == 0)
        return begin_constant(packing, false, latest_x(packing));
    struct tap first = packing->taps.items[0];
    if (packing->taps.count == 1 && first.is_last) {
        packing->taps.count = 0;
        return first.column;
    }
    uint32_t column = column_beside(packing, goes_right ? 0 : first.x, ARRAY_LAST(packing->taps).x);
    run_taps(packing, (struct stop){column, TILE_TURN, 0, SOUTH}, row);
    return column;
}

static int compare_taps(const void *first, const void *second)
{
    return (int)((const struct tap *)first)->x - (int)((const struct tap *)second)->x;
}

static void pack_row(struct packing *packing, uint32_t index)
{
    const struct netlist *net = &packing->floorplan.net;
    struct net_row row = net->rows.items[index];
    for (uint32_t i = 0; i < row.count; i++) {
        uint32_t line = net->operands.items[row.first + i];
        add_tap(packing, packing->column_of[line] - 1, --packing->left[line].reads == 0);
    }
    if (row.count)
        qsort(packing->taps.items, row.count, sizeof *packing->taps.items, compare_taps);
    struct line_use *use = &packing->left[row.line];
    bool is_enable = use->source != NO_ID, is_finished = --use->writes == 0;
    if (!packing->column_of[row.line]) {
        packing->column_of[row.line] = gather_taps(packing, index, false) + 1;
        return;
    }
    uint32_t end = packing->column_of[row.line] - 1, x = x_of(packing, end);
    /* A run cannot end among its operands. They get a line of their own, which a gate's line then
     * moves over to. So it follows the work, as new sources begin further and further away. */
    if (row.count == 0 || (packing->taps.items[0].x < x && x < ARRAY_LAST(packing->taps).x)) {
        uint32_t gathered = gather_taps(packing, index, !is_enable);
        add_tap(packing, is_enable ? gathered : end, true);
        end = is_enable ? end : gathered;
        packing->column_of[row.line] = end + 1;
        index = NO_ID;
    }
    bool is_over = is_enable && is_finished;
    run_taps(packing,
             (struct stop){end, is_over ? TILE_TURN : TILE_BOTH,
                           is_over     ? 0
                           : is_enable ? SOUTH
                                       : NORTH,
                           is_enable ? NORTH : SOUTH},
             index);
    packing->columns.items[end].is_taken = !is_over;
}

static void pack_goal(struct packing *packing)
{
    uint32_t known = packing->column_of[ARRAY_LAST(packing->floorplan.net.gates).line];
    uint32_t column = known ? known - 1 : begin_constant(packing, true, latest_x(packing));
    assert(packing->order.count);
    uint32_t last = ARRAY_LAST(packing->order);
    if (column != last) {
        add_tap(packing, column, true);
        run_taps(packing, (struct stop){last, TILE_TURN, 0, SOUTH}, NO_ID);
    }
    add_stop(packing, (struct stop){last, TILE_GOAL, NORTH, 0});
    end_run(packing, NO_ID, NO_ID);
}

/* Gives each run its place. False if there would be too many tiles. */
static bool stack_runs(struct packing *packing, double most_tiles)
{
    struct floorplan *floorplan = &packing->floorplan;
    uint32_t *skyline = NEW(floorplan->scope, uint32_t, floorplan->width);
    for (struct run *run = packing->runs.items; run <= &ARRAY_LAST(packing->runs); run++) {
        uint32_t from = x_of(packing, packing->stops.items[run->first].column),
                 to = x_of(packing, packing->stops.items[run->first + run->count - 1].column);
        run->left = MIN(from, to);
        run->right = MAX(from, to);
        run->y = run == &ARRAY_LAST(packing->runs) ? floorplan->height : 0;
        for (uint32_t x = run->left; x <= run->right; x++)
            run->y = MAX(run->y, skyline[x]);
        for (uint32_t x = run->left; x <= run->right; x++)
            skyline[x] = run->y + 1;
        floorplan->height = MAX(floorplan->height, run->y + 1);
        if ((double)floorplan->height * floorplan->width > most_tiles)
            return false;
    }
    return true;
}

/* How many more lines leave a run downwards than enter it from above. */
static int lines_gained(const struct packing *packing, const struct run *run)
{
    int gain = 0;
    for (uint32_t i = run->first; i < run->first + run->count; i++) {
        unsigned sides = packing->stops.items[i].inputs | packing->stops.items[i].outputs;
        gain += !!(sides & SOUTH) - !!(sides & NORTH);
    }
    return gain;
}

/* A run that adds lines is better as low as it can go, since that makes them shorter. */
static void sink_runs(struct packing *packing)
{
    const struct floorplan *floorplan = &packing->floorplan;
    uint32_t *filled = NEW(floorplan->scope, uint32_t, floorplan->width); /* from the bottom */
    for (size_t i = packing->runs.count; i-- > 0;) {
        struct run *run = &packing->runs.items[i];
        uint32_t below = 0;
        for (uint32_t x = run->left; x <= run->right; x++)
            below = MAX(below, filled[x]);
        if (lines_gained(packing, run) > 0)
            run->y = floorplan->height - 1 - below;
        for (uint32_t x = run->left; x <= run->right; x++)
            filled[x] = floorplan->height - run->y;
    }
}

/* ---- Tiles ---- */

/* A column that is being filled from the top. */
struct strip {
    uint32_t filled;
    enum flag flow; /* the side to which its line runs, or 0 if it has none here */
};

static void put(struct floorplan *floorplan, struct strip *strips, uint32_t x, struct stop stop)
{
    uint32_t y = strips[x].filled++;
    bool is_odd = (x + y + floorplan->width + floorplan->height) % 2; /* so the goal is not */
    floorplan->tiles[(size_t)y * floorplan->width + x] =
        tile_with_ports(&floorplan->set, stop.kind, stop.inputs, stop.outputs, is_odd);
    scope_tick(floorplan->scope, 30);
}

static void fill_down_to(struct floorplan *floorplan, struct strip *strips, uint32_t x, uint32_t y)
{
    for (enum flag flow = strips[x].flow; strips[x].filled < y;)
        put(floorplan, strips, x,
            (struct stop){0, flow ? TILE_WIRE : TILE_FILL, flow ? opposite(flow) : 0, flow});
}

static void lay_run(struct packing *packing, struct strip *strips, const struct run *run)
{
    struct floorplan *floorplan = &packing->floorplan;
    const struct stop *stop = &packing->stops.items[run->first];
    enum flag ahead = x_of(packing, stop->column) == run->left ? EAST : WEST;
    for (uint32_t i = 0; i <= run->right - run->left; i++) {
        uint32_t x = ahead == EAST ? run->left + i : run->right - i;
        enum flag flow = strips[x].flow;
        fill_down_to(floorplan, strips, x, run->y);
        if (x != x_of(packing, stop->column)) {
            enum flag way = stop->inputs & opposite(ahead) ? ahead : opposite(ahead);
            put(floorplan, strips, x,
                (struct stop){0, flow ? TILE_CROSS : TILE_WIRE,
                              opposite(way) | (flow ? opposite(flow) : 0), way | flow});
            continue;
        }
        put(floorplan, strips, x, *stop);
        strips[x].flow = stop->outputs & SOUTH ? SOUTH : stop->inputs & SOUTH ? NORTH : 0;
        if (stop->kind == TILE_VAR || stop->kind == TILE_LATCH)
            floorplan->source_places[run->source] = run->y * floorplan->width + x;
        stop++;
    }
    struct area area = {run->y, run->left, 1, run->right - run->left + 1};
    if (run->source != NO_ID)
        floorplan->source_areas[run->source] = area;
    if (run->row != NO_ID)
        floorplan->row_areas[run->row] = area;
}

static void straighten_wires(struct floorplan *floorplan)
{
    struct tile **tiles = floorplan->tiles;
    for (size_t place = 0; place < goal_place(floorplan); place++) {
        const struct tile *tile = tiles[place];
        if (tile->kind != TILE_WIRE || tile->input_twist != tile->output_twist)
            continue;
        size_t next = place + (tile->inputs[0] & (WEST | EAST) ? 1 : floorplan->width);
        if (tiles[next]->kind == TILE_WIRE && tiles[next]->inputs[0] == tile->inputs[0])
            tiles[place] = tiles[next] = tile_straightened(
                &floorplan->set, tile->inputs[0] & (NORTH | WEST) ? tile : tiles[next]);
    }
}

static void lay(struct floorplan *floorplan)
{
    struct packing *packing = (struct packing *)floorplan;
    struct strip *strips = NEW(floorplan->scope, struct strip, floorplan->width);
    sink_runs(packing);
    for (size_t i = 0; i < packing->runs.count; i++)
        lay_run(packing, strips, &packing->runs.items[i]);
    for (uint32_t x = 0; x < floorplan->width; x++) {
        assert(!strips[x].flow);
        fill_down_to(floorplan, strips, x, floorplan->height);
    }
    if (floorplan->set.family->has_walls)
        straighten_wires(floorplan);
}

struct floorplan *floorplan_pack(struct scope *scope, struct netlist net,
                                 const struct tile_family *family, double most_tiles)
{
    struct packing *packing = NEW(scope, struct packing, 1);
    struct row_order order = row_order_of(scope, &net);
    *packing = (struct packing){
        {scope, net, {scope, family}}, order.lines, NEW(scope, uint32_t, net.line_count)};
    ARRAY_RESERVE(scope, packing->columns, 1);
    ARRAY_RESERVE(scope, packing->order, 1);
    struct floorplan *floorplan = &packing->floorplan;
    for (size_t i = 0; i < order.rows.count; i++) {
        begin_lines(packing, net.rows.items[order.rows.items[i]]);
        if ((floorplan->width = (uint32_t)packing->order.count) > MAX_PACKED_WIDTH)
            return floorplan;
        pack_row(packing, order.rows.items[i]);
    }
    pack_goal(packing);
    floorplan->width = (uint32_t)packing->order.count;
    floorplan->lay = stack_runs(packing, most_tiles) ? lay : NULL;
    return floorplan;
}
