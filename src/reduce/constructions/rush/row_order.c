/* List scheduling, as a compiler does it to save registers. A row's *cost* is the number of columns
 * that it would begin to use, less those that it would be the last to use. The next row is always
 * the cheapest that is ready. Of several it is the one that changed last, so that work which was
 * begun gets finished; but if that means a new source, it is the source that most rows are waiting
 * for. Saved boards depend on this order, so it must never change. */
#include "reduce/constructions/rush/row_order.h"

#include <assert.h>

enum { LEAST_COST = -4, COSTS = 24, SOURCE_COST = 2, MOST_COMPARED = 200 };

struct scheduled_row {
    int32_t cost;     /* apart from its sources */
    uint32_t waiting; /* for so many gates' lines to be finished */
    uint32_t unbegun; /* sources */
    bool is_done;
};

struct scheduler {
    struct scope *scope;
    const struct netlist *net;
    struct line_use *left; /* by line: the uses that are still to come */
    index_array *readers, *writers;
    bool *is_begun; /* by line; a source is known by its true line */
    struct scheduled_row *rows;
    index_array ready[COSTS]; /* stacks, in which a row stays when its cost falls */
};

static const uint32_t *operands_of(const struct netlist *net, uint32_t row)
{
    return net->operands.items + net->rows.items[row].first;
}

/* Follows the lines back from the goal, through gates and the enables of latches. */
static void find_needed(struct scheduler *scheduler, uint32_t goal)
{
    const struct netlist *net = scheduler->net;
    struct line_use *uses = scheduler->left;
    bool *is_needed = NEW(scheduler->scope, bool, net->line_count);
    index_array stack = {0};
    ARRAY_PUSH(scheduler->scope, stack, goal);
    uses[goal].reads++;
    while (stack.count) {
        uint32_t line = stack.items[--stack.count];
        if (line == NO_ID || is_needed[line])
            continue;
        is_needed[line] = true;
        if (uses[line].source != NO_ID)
            ARRAY_PUSH(scheduler->scope, stack, net->sources.items[uses[line].source].enable);
        for (size_t i = 0; i < scheduler->writers[line].count; i++) {
            uint32_t row = scheduler->writers[line].items[i];
            scheduler->rows[row].is_done = false;
            uses[line].writes++;
            for (uint32_t j = 0; j < net->rows.items[row].count; j++) {
                uint32_t operand = operands_of(net, row)[j];
                uses[operand].reads++;
                ARRAY_PUSH(scheduler->scope, scheduler->readers[operand], row);
                ARRAY_PUSH(scheduler->scope, stack, operand);
                scope_tick(scheduler->scope, 20);
            }
        }
    }
}

static size_t bucket_of(struct scheduled_row row)
{
    return (size_t)MIN(MAX(row.cost + SOURCE_COST * (int64_t)row.unbegun - LEAST_COST, 0),
                       COSTS - 1);
}

static void offer(struct scheduler *scheduler, uint32_t row)
{
    struct scheduled_row own = scheduler->rows[row];
    if (!own.is_done && !own.waiting)
        ARRAY_PUSH(scheduler->scope, scheduler->ready[bucket_of(own)], row);
    scope_tick(scheduler->scope, 10);
}

static void relieve(struct scheduler *scheduler, index_array rows, struct scheduled_row less)
{
    for (size_t i = rows.count; i-- > 0;) {
        struct scheduled_row *row = &scheduler->rows[rows.items[i]];
        row->cost -= less.cost;
        row->waiting -= less.waiting;
        row->unbegun -= less.unbegun;
        offer(scheduler, rows.items[i]);
    }
}

static void begin_source(struct scheduler *scheduler, uint32_t number)
{
    if (number == NO_ID || scheduler->is_begun[scheduler->net->sources.items[number].lines])
        return;
    struct net_source source = scheduler->net->sources.items[number];
    scheduler->is_begun[source.lines] = true;
    if (source.enable != NO_ID)
        relieve(scheduler, scheduler->writers[source.enable], (struct scheduled_row){.unbegun = 1});
    relieve(scheduler, scheduler->readers[source.lines + 1], (struct scheduled_row){.unbegun = 1});
    relieve(scheduler, scheduler->readers[source.lines], (struct scheduled_row){.unbegun = 1});
}

static void take(struct scheduler *scheduler, uint32_t row)
{
    const struct netlist *net = scheduler->net;
    uint32_t line = net->rows.items[row].line;
    struct line_use *own = &scheduler->left[line];
    scheduler->rows[row].is_done = true;
    for (uint32_t i = 0; i < net->rows.items[row].count; i++) {
        uint32_t operand = operands_of(net, row)[i];
        begin_source(scheduler, scheduler->left[operand].source);
        if (--scheduler->left[operand].reads == 1)
            relieve(scheduler, scheduler->readers[operand], (struct scheduled_row){.cost = 1});
    }
    begin_source(scheduler, own->source);
    if (own->source == NO_ID && !scheduler->is_begun[line])
        relieve(scheduler, scheduler->writers[line], (struct scheduled_row){.cost = 1});
    scheduler->is_begun[line] = true;
    if (--own->writes == 0)
        relieve(scheduler, scheduler->readers[line], (struct scheduled_row){.waiting = 1});
}

static void price(struct scheduler *scheduler, uint32_t row)
{
    const struct netlist *net = scheduler->net;
    struct scheduled_row *own = &scheduler->rows[row];
    own->unbegun = scheduler->left[net->rows.items[row].line].source != NO_ID;
    own->cost = !own->unbegun;
    for (uint32_t i = 0; i < net->rows.items[row].count; i++) {
        struct line_use use = scheduler->left[operands_of(net, row)[i]];
        own->cost -= use.reads == 1;
        own->unbegun += use.source != NO_ID;
        own->waiting += use.writes > 0;
    }
}

/* How much nearer the other rows would come, if this one's first new source began. */
static uint64_t pull_of(struct scheduler *scheduler, uint32_t row)
{
    const struct netlist *net = scheduler->net;
    uint64_t pull = 0;
    for (uint32_t i = 0; i < net->rows.items[row].count && !pull; i++) {
        uint32_t source = scheduler->left[operands_of(net, row)[i]].source;
        uint32_t line = source == NO_ID ? NO_ID : net->sources.items[source].lines;
        for (uint32_t side = 0; line != NO_ID && !scheduler->is_begun[line] && side < 2; side++) {
            index_array readers = scheduler->readers[line + side];
            for (size_t j = 0; j < MIN(readers.count, MOST_COMPARED); j++) {
                struct scheduled_row other = scheduler->rows[readers.items[j]];
                pull += other.waiting ? 0 : other.unbegun == 1 ? 4 : other.unbegun == 2;
            }
            scope_tick(scheduler->scope, 1 + readers.count);
        }
    }
    return pull;
}

/* Of the rows near the top of a stack, whose top one needs a new source. */
static uint32_t best_to_begin(struct scheduler *scheduler, const index_array *ready)
{
    uint32_t best = ARRAY_LAST(*ready);
    uint64_t most = 0;
    for (size_t i = ready->count; i-- > 0 && ready->count - i <= MOST_COMPARED;) {
        uint32_t row = ready->items[i];
        uint64_t pull = scheduler->rows[row].is_done ? 0 : pull_of(scheduler, row);
        best = pull > most ? row : best;
        most = MAX(most, pull);
    }
    return best;
}

static struct line_use *unused_lines(struct scope *scope, const struct netlist *net)
{
    struct line_use *lines = NEW(scope, struct line_use, net->line_count);
    for (uint32_t line = 0; line < net->line_count; line++)
        lines[line].source = NO_ID;
    for (uint32_t i = 0; i < net->sources.count; i++) {
        struct net_source source = net->sources.items[i];
        lines[source.lines].source = lines[source.lines + 1].source = i;
        if (source.enable != NO_ID)
            lines[source.enable].source = i;
    }
    return lines;
}

struct row_order row_order_of(struct scope *scope, const struct netlist *net)
{
    struct scope *scratch = scope_open(scope);
    struct scheduler scheduler = {scratch,
                                  net,
                                  unused_lines(scratch, net),
                                  NEW(scratch, index_array, net->line_count),
                                  NEW(scratch, index_array, net->line_count),
                                  NEW(scratch, bool, net->line_count),
                                  NEW(scratch, struct scheduled_row, net->rows.count)};
    for (uint32_t row = 0; row < net->rows.count; row++) {
        ARRAY_PUSH(scratch, scheduler.writers[net->rows.items[row].line], row);
        scheduler.rows[row].is_done = true;
    }
    find_needed(&scheduler, ARRAY_LAST(net->gates).line);
    struct row_order order = {
        .lines = scope_copy(scope, scheduler.left, net->line_count, sizeof *order.lines)};
    for (uint32_t row = (uint32_t)net->rows.count; row-- > 0;) {
        price(&scheduler, row);
        offer(&scheduler, row);
    }
    for (size_t bucket = 0; bucket < COSTS;) {
        index_array *ready = &scheduler.ready[bucket];
        if (ready->count == 0) {
            bucket++;
            continue;
        }
        uint32_t row = ARRAY_LAST(*ready);
        if (scheduler.rows[row].is_done) {
            ready->count--;
            continue;
        }
        assert(bucket_of(scheduler.rows[row]) == bucket);
        row = scheduler.rows[row].unbegun ? best_to_begin(&scheduler, ready) : row;
        ARRAY_PUSH(scope, order.rows, row);
        take(&scheduler, row);
        bucket = 0;
    }
    scope_close(scratch);
    return order;
}
