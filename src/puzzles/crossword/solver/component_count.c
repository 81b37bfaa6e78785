/* Counts solutions without listing them. It tries each symbol in one cell, propagates, and
 * simplifies the clues for what is now known. The open cells then fall into *components*: groups
 * that no clue connects. Each component is counted in the same way, and its count is cached.
 *
 * The count is exact, for these reasons:
 *
 * - Different symbols in a cell give different solutions, so their counts add up. A symbol that
 *   stands for several characters counts that many times, and symbols that must give equal counts
 *   are tried only once (find_alike).
 * - Components share no cell and no clue, so their counts multiply. A cell that no clue reads any
 *   more contributes the number of characters that it may hold.
 * - A component's count depends only on its simplified clues and its cells' domains, and those are
 *   the key of the cache.
 * - A component with a single clue, which has a decision diagram, is counted by summing over the
 *   paths of the diagram. Each text follows at most one path.
 *
 * When the work runs out, unfinished components count as zero and are not cached, so the result is
 * a lower bound.
 *
 * This is model counting by components (Bayardo and Pehoushek, "Counting Models Using Connected
 * Components", 2000) with component caching (Sang, Bacchus, Beame, Kautz and Pitassi, "Combining
 * Component Caching and Clause Learning for Effective Model Counting", 2004), applied to cells and
 * circuits in place of variables and clauses. */
#include "puzzles/crossword/solver/component_count.h"

#include <assert.h>
#include <string.h>

#include "base/containers/union_find.h"
#include "regex/fixed_length/diagram.h"

/* Each choice keeps a copy of its component, so memory grows with the depth. Past MAX_DEPTH this
 * counter gives up, and count.c relies on the SAT search. */
enum { DIAGRAM_WORK = 10000000, MAX_DEPTH = 5000 };

/* A constraint, and its circuit as simplified for the current domains. */
struct residual {
    uint32_t constraint, node;
};

/* Open cells, in the order in which they are chosen, and the constraints that read them. */
struct component {
    uint32_t *cells;
    struct residual *residuals;
    uint32_t cell_count, residual_count;
};

/* The positions that a circuit reads and the sets that it tests them with. Both lists are stored in
 * component_counter.footprint_items. */
struct footprint {
    uint32_t first_position, position_count;
    uint32_t first_set, set_count; /* pairs of a position and a set */
    bool compares;
};

/* The product of the counts of the components that `whole` has split into. `count` covers the free
 * cells and the parts before `next_part`. */
struct product {
    struct component whole, *parts;
    uint32_t part_count, next_part;
    bignum count;
};

/* A component that is counted by trying each symbol in its first cell. */
struct choice {
    struct component component;
    struct scope *scope, *branch; /* `branch` is cleared after each symbol */
    size_t mark;
    uint64_t *left;  /* the symbols still to try */
    uint64_t *alike; /* those that give the same count as the current one */
    bignum sum;
    struct product rest;
};

struct component_counter {
    struct scope *scope;
    struct network *network;
    struct component whole;
    uint64_t enough;
    int64_t work_limit;
    bool gave_up;
    ARRAY(struct choice) choices; /* an explicit stack, since it may be thousands deep */
    struct interner footprint_nodes;
    ARRAY(struct footprint) footprints;
    index_array footprint_items;
    struct interner known; /* components, whose counts are in known_counts */
    ARRAY(bignum) known_counts;
    ARRAY(uint64_t) key;
    uint32_t *parent, *number; /* by cell, for splitting */
    bool *changed;             /* by line */
};

static struct footprint footprint_of(struct component_counter *counter, uint32_t root)
{
    assert(root > NODE_TRUE);
    uint32_t id = interner_add(&counter->footprint_nodes, &root, sizeof root);
    if (id < counter->footprints.count)
        return counter->footprints.items[id];
    struct circuits *circuits = counter->network->circuits;
    struct scope *scope = scope_open(counter->scope);
    struct interner positions = {.scope = scope}, sets = {.scope = scope};
    struct footprint footprint = {0};
    circuit_walk(circuits, &root, 1, true);
    for (size_t at = 0; at < circuits->order.count; at++) {
        for (size_t i = 0; i < circuit_edge_count(circuits, circuits->order.items[at]); i++) {
            struct edge edge = circuit_edge(circuits, circuits->order.items[at], i);
            scope_tick(scope, 10);
            footprint.compares |= edge.test == TEST_SAME;
            if (!is_guard(edge.test))
                interner_add(&positions, &edge.position, sizeof(uint32_t));
            if (edge.test == TEST_SAME)
                interner_add(&positions, &edge.operand, sizeof(uint32_t));
            if (edge.test == TEST_IN)
                interner_add(&sets, (uint32_t[]){edge.position, edge.operand},
                             2 * sizeof(uint32_t));
        }
    }
    index_array *items = &counter->footprint_items;
    footprint.first_position = (uint32_t)items->count;
    footprint.position_count = interner_count(&positions);
    for (uint32_t i = 0; i < footprint.position_count; i++)
        ARRAY_PUSH(counter->scope, *items, *(const uint32_t *)interner_key(&positions, i));
    assert(footprint.position_count > 0);
    footprint.first_set = (uint32_t)items->count;
    footprint.set_count = interner_count(&sets);
    for (uint32_t i = 0; i < 2 * footprint.set_count; i++)
        ARRAY_PUSH(counter->scope, *items, ((const uint32_t *)interner_key(&sets, i / 2))[i % 2]);
    ARRAY_PUSH(counter->scope, counter->footprints, footprint);
    scope_close(scope);
    return footprint;
}

static uint32_t cell_read(const struct component_counter *counter, struct residual residual,
                          uint32_t item)
{
    assert(counter->footprint_items.items[item] <
           line_of(counter->network, residual.constraint)->length);
    return line_of(counter->network, residual.constraint)
        ->cells[counter->footprint_items.items[item]];
}

/* How many characters a set of symbols stands for. */
static uint32_t weight_of(const struct network *network, const uint64_t *set)
{
    uint32_t weight = 0;
    BITS_FOR_EACH (symbol, set, network->words)
        weight += symbol_size(&network->symbols, symbol);
    return weight;
}

static void enable(struct network *network, struct component component, bool enabled)
{
    for (uint32_t i = 0; i < component.residual_count; i++)
        network->constraints[component.residuals[i].constraint].enabled = enabled;
}

/* ---- Splitting ---- */

/* Simplifies the constraints on the lines that were narrowed since `mark`, and drops those that
 * now always hold. */
static struct component simplify(struct component_counter *counter, struct scope *scope,
                                 struct component component, size_t mark)
{
    struct network *network = counter->network;
    assert(mark <= network_mark(network));
    for (size_t i = mark; i < network->trail.count; i++)
        for (enum axis axis = 0; axis < axis_count(network->layout->puzzle); axis++)
            counter->changed[line_through(network->layout, network->trail.items[i], axis)] = true;
    struct residual *kept = NEW(scope, struct residual, component.residual_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < component.residual_count; i++) {
        struct residual residual = component.residuals[i];
        if (counter->changed[network->constraints[residual.constraint].line]) {
            network_gather(network, line_of(network, residual.constraint));
            residual.node =
                circuit_restrict(network->circuits, residual.node, network->line_domains);
        }
        if (residual.node != NODE_TRUE)
            kept[count++] = residual;
    }
    memset(counter->changed, 0, network->layout->line_count);
    return (struct component){component.cells, kept, component.cell_count, count};
}

/* Numbers the groups of cells that constraints connect. Afterwards counter->number has each
 * cell's group, or NO_ID if nothing reads it. */
static uint32_t connect_cells(struct component_counter *counter, struct component whole)
{
    uint32_t *parent = counter->parent, *number = counter->number, count = 0;
    for (uint32_t i = 0; i < whole.cell_count; i++) {
        parent[whole.cells[i]] = whole.cells[i];
        number[whole.cells[i]] = NO_ID;
    }
    for (uint32_t i = 0; i < whole.residual_count; i++) {
        struct footprint read = footprint_of(counter, whole.residuals[i].node);
        uint32_t root =
            union_find_root(parent, cell_read(counter, whole.residuals[i], read.first_position));
        for (uint32_t j = 1; j < read.position_count; j++)
            parent[union_find_root(
                parent, cell_read(counter, whole.residuals[i], read.first_position + j))] = root;
        scope_tick(counter->scope, 10 + 2 * read.position_count);
    }
    for (uint32_t i = 0; i < whole.residual_count; i++) {
        struct footprint read = footprint_of(counter, whole.residuals[i].node);
        uint32_t root =
            union_find_root(parent, cell_read(counter, whole.residuals[i], read.first_position));
        if (number[root] == NO_ID)
            number[root] = count++;
    }
    for (uint32_t i = 0; i < whole.cell_count; i++)
        number[whole.cells[i]] = number[union_find_root(parent, whole.cells[i])];
    return count;
}

static uint32_t group_of(struct component_counter *counter, struct residual residual)
{
    return counter
        ->number[cell_read(counter, residual, footprint_of(counter, residual.node).first_position)];
}

/* Returns the connected parts, and multiplies `count` by the choices of the cells in none. */
static struct component *split(struct component_counter *counter, struct scope *scope,
                               struct component whole, uint32_t *part_count, bignum *count)
{
    *part_count = connect_cells(counter, whole);
    struct component *parts = NEW(scope, struct component, *part_count);
    uint32_t weight = 1, run = 0;
    for (uint32_t i = 0; i < whole.cell_count; i++) {
        uint32_t cell = whole.cells[i];
        if (counter->number[cell] != NO_ID) {
            parts[counter->number[cell]].cell_count++;
        } else if (bignum_clamp(count) < counter->enough || counter->enough == UINT64_MAX) {
            uint32_t own = weight_of(counter->network, domain_of(counter->network, cell));
            if (own != weight) {
                bignum_scale_power(scope, count, weight, run);
                weight = own;
                run = 0;
            }
            run++;
        }
    }
    bignum_scale_power(scope, count, weight, counter->enough == UINT64_MAX ? run : MIN(run, 64));
    for (uint32_t i = 0; i < whole.residual_count; i++)
        parts[group_of(counter, whole.residuals[i])].residual_count++;
    for (struct component *part = parts; part < parts + *part_count; part++)
        *part = (struct component){NEW(scope, uint32_t, part->cell_count),
                                   NEW(scope, struct residual, part->residual_count)};
    for (uint32_t i = 0; i < whole.cell_count; i++) {
        uint32_t group = counter->number[whole.cells[i]];
        if (group != NO_ID)
            parts[group].cells[parts[group].cell_count++] = whole.cells[i];
    }
    for (uint32_t i = 0; i < whole.residual_count; i++) {
        assert(group_of(counter, whole.residuals[i]) < *part_count);
        struct component *part = &parts[group_of(counter, whole.residuals[i])];
        part->residuals[part->residual_count++] = whole.residuals[i];
    }
    return parts;
}

/* Simplifies and splits `whole`, and disables its constraints, so that each part can enable just
 * its own. Otherwise a part with no solution could make propagation fail while another was being
 * counted, and a wrong zero would be cached for that other part. */
static struct product begin_product(struct component_counter *counter, struct component whole,
                                    size_t mark, struct scope *scope)
{
    struct component left = simplify(counter, scope, whole, mark);
    struct product product = {0};
    for (uint32_t i = 0; i < left.residual_count; i++)
        if (left.residuals[i].node == NODE_FALSE)
            return product;
    bignum_set(scope, &product.count, 1);
    product.parts = split(counter, scope, left, &product.part_count, &product.count);
    enable(counter->network, product.whole = whole, false);
    return product;
}

/* ---- One component ---- */

/* Counts a component whose only constraint is a diagram, by summing over its paths from the end. A
 * cell that an edge skips may hold anything in its domain. */
static void count_diagram(struct component_counter *counter, struct residual residual,
                          struct scope *scope, bignum *count)
{
    struct network *network = counter->network;
    struct circuits *circuits = network->circuits;
    const struct line *line = line_of(network, residual.constraint);
    struct footprint read = footprint_of(counter, residual.node);
    uint32_t *weights = NEW(scope, uint32_t, line->length); /* 0 outside the component */
    for (uint32_t i = 0; i < read.position_count; i++) {
        uint32_t position = counter->footprint_items.items[read.first_position + i];
        weights[position] = weight_of(network, domain_of(network, line->cells[position]));
    }
    circuit_walk(circuits, &residual.node, 1, false);
    bignum *counts = NEW(scope, bignum, circuits->order.count), term = {0};
    bignum_set(scope, &counts[NODE_TRUE], 1);
    for (size_t at = NODE_TRUE + 1; at < circuits->order.count; at++) {
        for (size_t i = 0; i < circuit_edge_count(circuits, circuits->order.items[at]); i++) {
            struct edge edge = circuit_edge(circuits, circuits->order.items[at], i);
            uint32_t end = diagram_position(circuits, edge.target, line->length);
            assert(edge.test == TEST_IN && edge.position < end);
            assert(circuit_index(circuits, edge.target) < at);
            bignum_copy(scope, &term, &counts[circuit_index(circuits, edge.target)]);
            for (uint32_t skipped = edge.position + 1; skipped < end; skipped++)
                if (weights[skipped] > 1)
                    bignum_scale(scope, &term, weights[skipped]);
            scope_tick(scope, end - edge.position);
            bignum_add_scaled(scope, &counts[at], &term,
                              weight_of(network, circuit_set(circuits, edge.operand)));
        }
    }
    bignum_copy(scope, count, &counts[circuit_index(circuits, residual.node)]);
}

/* Keeps the symbols that are on the same side of `set` as `symbol` is. */
static void keep_alike(uint64_t *alike, uint32_t symbol, const uint64_t *set, size_t words)
{
    if (bits_has(set, symbol))
        bits_and(alike, alike, set, words);
    else
        bits_minus(alike, alike, set, words);
}

/* Narrows `alike` to the symbols that give the same count in the first cell as `symbol` does. If no
 * clue compares cells, those are the symbols that no test of that cell tells apart. Otherwise no
 * test or domain in the whole component may tell them apart, for then exchanging two of them
 * everywhere maps solutions to solutions. */
static void find_alike(struct component_counter *counter, struct component component,
                       uint32_t symbol, uint64_t *alike)
{
    const struct network *network = counter->network;
    bool compares = false;
    for (uint32_t i = 0; i < component.residual_count; i++)
        compares |= footprint_of(counter, component.residuals[i].node).compares;
    for (uint32_t i = 0; compares && i < component.cell_count; i++)
        keep_alike(alike, symbol, domain_of(network, component.cells[i]), network->words);
    for (uint32_t i = 0; i < component.residual_count; i++) {
        struct footprint read = footprint_of(counter, component.residuals[i].node);
        scope_tick(counter->scope, 10 + read.set_count);
        for (uint32_t item = read.first_set; item < read.first_set + 2 * read.set_count; item += 2)
            if (compares || cell_read(counter, component.residuals[i], item) == component.cells[0])
                keep_alike(alike, symbol,
                           circuit_set(network->circuits, counter->footprint_items.items[item + 1]),
                           network->words);
    }
}

/* Puts the next symbol in the first cell and splits the rest. False if none is left to try. */
static bool begin_symbol(struct component_counter *counter, struct choice *choice)
{
    struct network *network = counter->network;
    struct component component = choice->component;
    size_t words = network->words;
    uint32_t symbol = bits_next(choice->left, words, 0);
    if (symbol == NO_BIT || counter->gave_up ||
        (counter->enough != UINT64_MAX && bignum_clamp(&choice->sum) >= counter->enough))
        return false;
    assert(network_mark(network) == choice->mark);
    bits_copy(choice->alike, choice->left, words);
    find_alike(counter, component, symbol, choice->alike);
    assert(bits_has(choice->alike, symbol));
    bits_minus(choice->left, choice->left, choice->alike, words);
    network_assign(network, component.cells[0], symbol);
    component.cells++;
    component.cell_count--;
    choice->rest = network_propagate(network)
                       ? begin_product(counter, component, choice->mark, choice->branch)
                       : (struct product){0};
    return true;
}

static void end_symbol(struct component_counter *counter, struct choice *choice)
{
    network_undo(counter->network, choice->mark);
    bignum_add_scaled(choice->scope, &choice->sum, &choice->rest.count,
                      weight_of(counter->network, choice->alike));
    scope_clear(choice->branch);
}

/* Writes the cache key to counter->key, and returns its size in bytes. It need not name the cells,
 * since they are exactly those that the residuals read. */
static size_t make_key(struct component_counter *counter, struct component component)
{
    size_t words = counter->network->words;
    size_t size = 1 + component.residual_count + component.cell_count * words;
    ARRAY_RESERVE(counter->scope, counter->key, size);
    uint64_t *next = counter->key.items;
    *next++ = component.residual_count;
    for (uint32_t i = 0; i < component.residual_count; i++)
        *next++ = (uint64_t)component.residuals[i].constraint << 32 | component.residuals[i].node;
    for (uint32_t i = 0; i < component.cell_count; i++, next += words)
        bits_copy(next, domain_of(counter->network, component.cells[i]), words);
    scope_tick(counter->scope, 50 + 2 * size);
    return size * sizeof *next;
}

static bool is_diagram(const struct network *network, uint32_t constraint)
{
    const struct form *form = network->constraints[constraint].form;
    return form->diagram != NO_ID && !form->graph->has_comparisons;
}

/* Multiplies the top choice's product by the count of its current part, and moves to the next. */
static void end_part(struct component_counter *counter, const bignum *count)
{
    struct choice *choice = &ARRAY_LAST(counter->choices);
    assert(choice->rest.next_part < choice->rest.part_count);
    enable(counter->network, choice->rest.parts[choice->rest.next_part++], false);
    bignum_multiply(choice->branch, &choice->rest.count, count);
}

static void end_choice(struct component_counter *counter)
{
    assert(counter->choices.count > 1);
    struct choice choice = counter->choices.items[--counter->choices.count];
    assert(network_mark(counter->network) == choice.mark);
    if (!counter->gave_up) {
        bignum kept = {0};
        bignum_copy(counter->scope, &kept, &choice.sum);
        size_t key_size = make_key(counter, choice.component);
        interner_add(&counter->known, counter->key.items, key_size);
        ARRAY_PUSH(counter->scope, counter->known_counts, kept);
        assert(interner_count(&counter->known) == counter->known_counts.count);
    }
    end_part(counter, &choice.sum);
    scope_close(choice.scope);
}

static struct choice *push_choice(struct component_counter *counter, struct component component)
{
    struct scope *scope = scope_open(counter->scope);
    ARRAY_PUSH(
        counter->scope, counter->choices,
        (struct choice){component, scope, scope_open(scope), network_mark(counter->network)});
    return &ARRAY_LAST(counter->choices);
}

/* Counts a part at once if it is cached or is a single diagram. Otherwise pushes a choice for
 * it. */
static void begin_part(struct component_counter *counter, struct component part)
{
    assert(part.cell_count > 0 && part.residual_count > 0);
    struct network *network = counter->network;
    enable(network, part, true);
    size_t key_size = make_key(counter, part);
    uint32_t id = interner_find(&counter->known, counter->key.items, key_size);
    counter->gave_up |= id == NO_ID && (counter->scope->task->work > counter->work_limit ||
                                        counter->choices.count > MAX_DEPTH);
    if (id != NO_ID || counter->gave_up) {
        end_part(counter, id != NO_ID ? &counter->known_counts.items[id] : &(bignum){0});
        return;
    }
    struct choice *choice = push_choice(counter, part);
    if (part.residual_count == 1 && is_diagram(network, part.residuals[0].constraint)) {
        count_diagram(counter, part.residuals[0], choice->scope, &choice->sum);
        end_choice(counter);
        return;
    }
    choice->left = scope_copy(choice->scope, domain_of(network, part.cells[0]), network->words,
                              sizeof(uint64_t));
    choice->alike = NEW(choice->scope, uint64_t, network->words);
    if (!begin_symbol(counter, choice))
        end_choice(counter);
}

struct component_counter *component_counter_new(struct scope *scope, struct network *network,
                                                uint64_t enough)
{
    assert(network->queue_count == 0);
    const struct layout *layout = network->layout;
    struct component_counter *counter = NEW(scope, struct component_counter, 1);
    *counter = (struct component_counter){
        scope,
        network,
        {NEW(scope, uint32_t, layout->cell_count),
         NEW(scope, struct residual, network->constraint_count)},
        enough,
        .footprint_nodes = {.scope = scope},
        .known = {.scope = scope},
        .parent = NEW(scope, uint32_t, layout->cell_count),
        .number = NEW(scope, uint32_t, layout->cell_count),
        .changed = NEW(scope, bool, layout->line_count),
    };
    /* Sweeping along the shorter side leaves the fewest lines half done, so more states recur. */
    struct component *whole = &counter->whole;
    uint32_t first =
        layout->width > layout->height && !layout->puzzle->hexagon ? layout->height : 0;
    for (const struct line *line = layout->lines + first; whole->cell_count < layout->cell_count;
         line++)
        for (uint32_t i = 0; i < line->length; i++)
            whole->cells[whole->cell_count++] = line->cells[i];

    /* A clue that compares cells keeps its circuit. Its diagram would test each symbol separately,
     * and find_alike would then find no two alike. */
    for (uint32_t i = 0; i < network->constraint_count; i++) {
        struct form *form = network->constraints[i].form;
        if (!form->graph->has_comparisons)
            network_diagram(network, form, DIAGRAM_WORK);
    }
    for (uint32_t i = 0; i < network->constraint_count; i++) {
        const struct form *form = network->constraints[i].form;
        network_gather(network, line_of(network, i));
        uint32_t node = circuit_restrict(network->circuits,
                                         is_diagram(network, i) ? form->diagram : form->circuit,
                                         network->line_domains);
        whole->residuals[whole->residual_count++] = (struct residual){i, node};
    }
    return counter;
}

bool component_count(struct component_counter *counter, int64_t work, struct scope *scope,
                     bignum *count)
{
    task_uses(counter->scope->task, "components");
    assert(counter->choices.count == 0);
    counter->work_limit = scope->task->work + work;
    counter->gave_up = false;
    /* The bottom choice tries no symbols. It only holds the product for the whole grid. */
    struct choice *top = push_choice(counter, counter->whole);
    top->rest = begin_product(counter, counter->whole, top->mark, top->branch);
    for (;; top = &ARRAY_LAST(counter->choices)) {
        if (top->rest.next_part < top->rest.part_count && top->rest.count.count) {
            begin_part(counter, top->rest.parts[top->rest.next_part]);
            continue;
        }
        enable(counter->network, top->rest.whole, true);
        if (counter->choices.count == 1)
            break;
        end_symbol(counter, top);
        if (!begin_symbol(counter, top))
            end_choice(counter);
    }
    bignum_copy(scope, count, &top->rest.count);
    scope_close(top->scope);
    counter->choices.count = 0;
    return !counter->gave_up;
}
