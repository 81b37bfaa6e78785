/* Lays a netlist out in tiles, from top to bottom. The sources come first, then the netlist's rows
 * in order, and the goal is in the bottom right corner.
 *
 * A row becomes a wire that starts at its first operand, picks up each other operand with an EITHER
 * tile, passes other lines with CROSS tiles, and joins its own line with a BOTH tile. So a line can
 * open exactly when each of its rows has an open operand, as netlist.h requires. The layout is
 * particular to this project. */
#include <assert.h>

#include "reduce/constructions/rush/floorplan.h"

struct floorplan_line {
    uint32_t column, spare; /* a later operand of a row first steps aside into its spare column */
    uint32_t last_read, last_written; /* rows of the netlist, or NO_ID */
    bool is_enable;
};

struct spreading {
    struct floorplan floorplan;
    struct floorplan_line *lines;
    uint32_t source_row;
};

static struct floorplan_line *lines_of(const struct floorplan *floorplan)
{
    return ((const struct spreading *)floorplan)->lines;
}

/* Whether this row is the last to write a line that nothing reads, which must then be capped. */
static bool is_capped_later(const struct floorplan *floorplan, uint32_t row)
{
    uint32_t line = floorplan->net.rows.items[row].line;
    const struct floorplan_line *own = &lines_of(floorplan)[line];
    return !own->is_enable && own->last_written == row && own->last_read == NO_ID &&
           line != ARRAY_LAST(floorplan->net.gates).line;
}

static bool is_unused_literal(const struct floorplan *floorplan, size_t index)
{
    return lines_of(floorplan)[floorplan->net.sources.items[index / 2].lines + index % 2]
               .last_read == NO_ID;
}

/* Whether a gate's line is read but has no row. The index is twice the gate's, plus 1 for a false
 * line. */
static bool is_always_open(const struct floorplan *floorplan, size_t index)
{
    struct net_gate gate = floorplan->net.gates.items[index / 2];
    if (index % 2 && !gate.is_pair)
        return false;
    const struct floorplan_line *line = &lines_of(floorplan)[gate.line + index % 2];
    return line->last_written == NO_ID &&
           (line->last_read != NO_ID || index / 2 + 1 == floorplan->net.gates.count);
}

static bool holds_for_some(const struct floorplan *floorplan,
                           bool (*test)(const struct floorplan *, size_t), size_t count)
{
    while (count > 0 && !test(floorplan, count - 1))
        count--;
    return count > 0;
}

static void place_pair(struct floorplan *floorplan, uint32_t first)
{
    lines_of(floorplan)[first].column = floorplan->width;
    lines_of(floorplan)[first].spare = lines_of(floorplan)[first + 1].spare = floorplan->width + 1;
    lines_of(floorplan)[first + 1].column = floorplan->width + 2;
    floorplan->width += 3;
}

/* The row of tiles that is being laid. */
struct cursor {
    struct floorplan *floorplan;
    uint32_t row;
    enum flag *flows; /* by column: the side to which its line runs, or 0 if it has none here */
    bool *joins;      /* by column: a branch comes down it */
};

static void put(struct cursor *cursor, uint32_t row, uint32_t column, enum tile_kind kind,
                unsigned inputs, unsigned outputs)
{
    struct floorplan *floorplan = cursor->floorplan;
    assert(row < floorplan->height && column < floorplan->width);
    assert(!floorplan->tiles[(size_t)row * floorplan->width + column]);
    floorplan->tiles[(size_t)row * floorplan->width + column] =
        tile_with_ports(&floorplan->set, kind, inputs, outputs, false);
}

static void finish_row(struct cursor *cursor)
{
    struct floorplan *floorplan = cursor->floorplan;
    for (uint32_t column = 0; column < floorplan->width; column++) {
        enum flag flow = cursor->flows[column];
        if (!floorplan->tiles[(size_t)cursor->row * floorplan->width + column])
            put(cursor, cursor->row, column, flow ? TILE_WIRE : TILE_FILL,
                flow ? opposite(flow) : 0, flow);
    }
    scope_tick(floorplan->scope, 20 * (size_t)floorplan->width);
    cursor->row++;
}

static void lay_sources(struct cursor *cursor)
{
    struct floorplan *floorplan = cursor->floorplan;
    uint32_t source_row = ((const struct spreading *)floorplan)->source_row;
    for (size_t i = 0; i < floorplan->net.sources.count; i++) {
        bool is_latch = floorplan->net.sources.items[i].enable != NO_ID;
        uint32_t column = lines_of(floorplan)[floorplan->net.sources.items[i].lines].column,
                 row = source_row;
        put(cursor, row, column, TILE_TURN, EAST, SOUTH);
        put(cursor, row, column + 1, is_latch ? TILE_LATCH : TILE_VAR, is_latch ? NORTH : 0,
            WEST | EAST);
        put(cursor, row, column + 2, TILE_TURN, WEST, SOUTH);
        floorplan->source_places[i] = row * floorplan->width + column + 1;
        floorplan->source_areas[i] = (struct area){0, column, floorplan->height - 1, 3 + is_latch};
        if (is_latch) {
            put(cursor, 0, column + 1, TILE_TURN, EAST, SOUTH);
            put(cursor, 0, column + 2, TILE_WIRE, EAST, WEST);
            put(cursor, 0, column + 3, TILE_TURN, SOUTH, WEST);
        }
    }
    if (source_row)
        finish_row(cursor);
    for (size_t i = 0; i < floorplan->net.sources.count; i++) {
        uint32_t column = lines_of(floorplan)[floorplan->net.sources.items[i].lines].column;
        cursor->flows[column] = cursor->flows[column + 2] = SOUTH;
        if (floorplan->net.sources.items[i].enable != NO_ID)
            cursor->flows[column + 3] = NORTH;
    }
    finish_row(cursor);
}

/* Ends a line. Every output must face an input, or a filler car could slide into the hole. */
static void cap(struct cursor *cursor, uint32_t line)
{
    uint32_t column = lines_of(cursor->floorplan)[line].column;
    assert(cursor->flows[column] == SOUTH);
    put(cursor, cursor->row, column, TILE_END, NORTH, 0);
    cursor->flows[column] = 0;
}

static void lay_loose_ends(struct cursor *cursor)
{
    const struct floorplan *floorplan = cursor->floorplan;
    const struct netlist *net = &floorplan->net;
    for (size_t i = 0; i < 2 * net->sources.count; i++)
        if (is_unused_literal(floorplan, i))
            cap(cursor, net->sources.items[i / 2].lines + i % 2);
    if (holds_for_some(floorplan, is_unused_literal, 2 * net->sources.count))
        finish_row(cursor);
    for (size_t i = 0; i < 2 * net->gates.count; i++) {
        if (!is_always_open(floorplan, i))
            continue;
        uint32_t column = lines_of(floorplan)[net->gates.items[i / 2].line + i % 2].column;
        put(cursor, cursor->row, column, TILE_ONE, 0, SOUTH);
        cursor->flows[column] = SOUTH;
    }
    if (holds_for_some(floorplan, is_always_open, 2 * net->gates.count))
        finish_row(cursor);
}

/* Branches off a line to one side. At its last use the whole line turns aside, which frees its
 * column. */
static void tap(struct cursor *cursor, const struct floorplan_line *line, uint32_t row,
                enum flag side)
{
    assert(cursor->flows[line->column] == SOUTH && line->last_read >= row);
    bool goes_on = line->last_read > row;
    put(cursor, cursor->row, line->column, goes_on ? TILE_FAN : TILE_TURN, NORTH,
        goes_on ? SOUTH | side : side);
    cursor->flows[line->column] = goes_on ? SOUTH : 0;
}

static void lay_row(struct cursor *cursor, uint32_t index)
{
    struct floorplan *floorplan = cursor->floorplan;
    struct net_row row = floorplan->net.rows.items[index];
    for (uint32_t i = 1; i < row.count; i++) {
        const struct floorplan_line *line =
            &lines_of(floorplan)[floorplan->net.operands.items[row.first + i]];
        enum flag side = line->spare > line->column ? EAST : WEST;
        tap(cursor, line, index, side);
        put(cursor, cursor->row, line->spare, TILE_TURN, opposite(side), SOUTH);
        cursor->joins[line->spare] = true;
    }
    if (row.count > 1)
        finish_row(cursor);

    const struct floorplan_line *end = &lines_of(floorplan)[row.line];
    const struct floorplan_line *start =
        row.count ? &lines_of(floorplan)[floorplan->net.operands.items[row.first]] : end;
    enum flag ahead = start->column <= end->column ? EAST : WEST, back = opposite(ahead);
    if (row.count)
        tap(cursor, start, index, ahead);
    for (uint32_t column = MIN(start->column, end->column) + 1;
         column < MAX(start->column, end->column); column++) {
        enum flag flow = cursor->flows[column];
        assert(!cursor->joins[column] || (ahead == EAST && !flow));
        if (cursor->joins[column])
            put(cursor, cursor->row, column, TILE_EITHER, NORTH | WEST, EAST);
        else
            put(cursor, cursor->row, column, flow ? TILE_CROSS : TILE_WIRE,
                back | (flow ? opposite(flow) : 0), ahead | flow);
        cursor->joins[column] = false;
    }
    enum flag flow = end->is_enable ? NORTH : SOUTH;
    bool starts_line = end->is_enable ? end->last_written == index : !cursor->flows[end->column];
    put(cursor, cursor->row, end->column, starts_line ? TILE_TURN : TILE_BOTH,
        back | (starts_line ? 0 : opposite(flow)), flow);
    cursor->flows[end->column] = end->is_enable && starts_line ? 0 : flow;
    floorplan->row_areas[index] =
        (struct area){cursor->row - (row.count > 1), 0, 1 + (row.count > 1), end->column + 1};
    finish_row(cursor);
    if (is_capped_later(floorplan, index)) {
        cap(cursor, row.line);
        finish_row(cursor);
    }
}

static void lay(struct floorplan *floorplan)
{
    for (size_t i = 0; i < floorplan->net.gates.count; i++) {
        struct net_gate gate = floorplan->net.gates.items[i];
        floorplan->gate_areas[i] = (struct area){0, lines_of(floorplan)[gate.line].column,
                                                 floorplan->height - 1, gate.is_pair ? 3 : 1};
    }
    struct cursor cursor = {floorplan, 0, NEW(floorplan->scope, enum flag, floorplan->width),
                            NEW(floorplan->scope, bool, floorplan->width)};
    lay_sources(&cursor);
    lay_loose_ends(&cursor);
    for (uint32_t row = 0; row < floorplan->net.rows.count; row++)
        lay_row(&cursor, row);
    assert(cursor.row + 1 == floorplan->height);
    assert(cursor.flows[floorplan->width - 1] == SOUTH);
    put(&cursor, cursor.row, floorplan->width - 1, TILE_GOAL, NORTH, 0);
    finish_row(&cursor);
}

struct floorplan *floorplan_spread(struct scope *scope, struct netlist net)
{
    struct spreading *spreading = NEW(scope, struct spreading, 1);
    *spreading = (struct spreading){{scope, net, {scope, &PLAIN_TILES}, .lay = lay},
                                    NEW(scope, struct floorplan_line, net.line_count)};
    struct floorplan *floorplan = &spreading->floorplan;
    for (uint32_t line = 0; line < net.line_count; line++)
        spreading->lines[line].last_read = spreading->lines[line].last_written = NO_ID;
    for (uint32_t row = 0; row < net.rows.count; row++) {
        spreading->lines[net.rows.items[row].line].last_written = row;
        for (uint32_t i = 0; i < net.rows.items[row].count; i++)
            spreading->lines[net.operands.items[net.rows.items[row].first + i]].last_read = row;
    }
    for (size_t i = 0; i < net.sources.count; i++) {
        place_pair(floorplan, net.sources.items[i].lines);
        if (net.sources.items[i].enable != NO_ID) {
            spreading->lines[net.sources.items[i].enable].column = floorplan->width++;
            spreading->lines[net.sources.items[i].enable].is_enable = true;
            spreading->source_row = 1;
        }
    }
    for (size_t i = 0; i < net.gates.count; i++) {
        if (net.gates.items[i].is_pair)
            place_pair(floorplan, net.gates.items[i].line);
        else
            spreading->lines[net.gates.items[i].line].column = floorplan->width++;
    }
    floorplan->height = spreading->source_row + 2 +
                        holds_for_some(floorplan, is_unused_literal, 2 * net.sources.count) +
                        holds_for_some(floorplan, is_always_open, 2 * net.gates.count);
    for (uint32_t row = 0; row < net.rows.count; row++)
        floorplan->height += 1U + (net.rows.items[row].count > 1) + is_capped_later(floorplan, row);
    return floorplan;
}
