/* A formula as a board that is solvable exactly if the formula can be made true. The formula
 * becomes a circuit (netlist.c), which is laid out (floorplan.c) in tiles (tiles.h).
 *
 * A tile's rim is always covered but for its ports. So its cars see a solid outside, except for one
 * cell beyond each input, and it keeps the contract that it has when it stands alone. Wires form no
 * cycle except through a latch's enable, so an open port's condition holds for the present values.
 * The target can therefore start only if the formula is true; with quantifiers, this follows from
 * the invariant in netlist.c. Conversely, if the formula is true, move_synthesis.c frees the
 * target, with changes that every tile is known to allow.
 *
 * The construction follows Flake and Baum (2002), and its latches vary those of Hearn and Demaine.
 * docs/proofs/rush-hour.md has the proof. */
#include <assert.h>

#include "play/solution.h"
#include "puzzles/rush/type.h"
#include "reduce/constructions/rush/floorplan.h"
#include "reduce/constructions/source_formula.h"

enum { MAX_PICTURED_WIDTH = 16, MAX_PICTURED_HEIGHT = 40, NAME_WIDTH = 13 };

static json_t *construct(struct link *link)
{
    struct scope *scope = link->scope;
    const struct formula *formula = formula_of(link);
    link_check_size(link, 6.0 * TILE_SIDE * TILE_SIDE * formula->shown, MAX_REDUCED_SIZE, "cells");
    struct floorplan *floorplan = link->plan = floorplan_measure(
        scope, link->reduction == &CNF_TO_CIRCUIT
                   ? netlist_of_expression(scope, formula)
                   : netlist_of_clauses(scope, formula, problem_moves(scope, link->source)));
    link_check_size(link, (double)floorplan->height * floorplan->width * TILE_SIDE * TILE_SIDE,
                    MAX_REDUCED_SIZE, "cells");
    floorplan_lay(floorplan);
    json_t *puzzle = json_owned(scope, json_object()),
           *rows = json_put(scope, puzzle, "board", json_array());
    struct buffer line = {.scope = scope};
    for (size_t row = 0; row < (size_t)floorplan->height * TILE_SIDE; row++) {
        line.bytes.count = 0;
        for (uint32_t column = 0; column < floorplan->width; column++)
            buffer_add_string(&line, floorplan->tiles[row / TILE_SIDE * floorplan->width + column]
                                         ->rows[row % TILE_SIDE]);
        json_push(scope, rows, json_of_text(buffer_text(&line)));
        scope_tick(scope, line.bytes.count);
    }
    return puzzle;
}

static const void *drive(const struct link *link, index_array flips)
{
    move_array moves = floorplan_drive(link->scope, link->plan, link->target.puzzle, flips);
    return scope_copy(link->scope, &moves, 1, sizeof moves);
}

static const void *embed_values(const struct link *link, const void *solution)
{
    const struct floorplan *floorplan = link->plan;
    index_array flips = {0};
    for (uint32_t source = 0; source < floorplan->net.sources.count; source++)
        if (((const int8_t *)solution)[source + 1] == IS_TRUE)
            ARRAY_PUSH(link->scope, flips, source);
    return drive(link, flips);
}

/* Follows the variables' values as a solution's moves are made, up to the target's first move.
 * After that the gate may close behind the target, and the values no longer mean anything. */
struct replay {
    const struct link *link;
    const move_array *moves;
    size_t made;
    struct interner cars; /* by variable, from 0 */
    int32_t *shifts;
    int8_t *values;
};

static struct replay replay_begin(const struct link *link, const move_array *moves)
{
    const struct floorplan *floorplan = link->plan;
    struct replay replay = {link,
                            moves,
                            0,
                            {.scope = link->scope},
                            NEW(link->scope, int32_t, floorplan->net.sources.count),
                            source_values(link)};
    for (size_t i = 0;
         i < floorplan->net.sources.count && !floorplan->net.sources.items[i].is_memory; i++) {
        size_t place = source_place(floorplan, i);
        uint32_t car = floorplan_car(floorplan, link->target.puzzle, place,
                                     floorplan->tiles[place]->value_car);
        interner_add(&replay.cars, &car, sizeof car);
        replay.values[i + 1] = IS_FALSE;
    }
    return replay;
}

/* Goes on to the next move of a car that holds a value. */
static bool replay_step(struct replay *replay)
{
    const struct floorplan *floorplan = replay->link->plan;
    const struct board *board = replay->link->target.puzzle;
    while (replay->made < replay->moves->count &&
           replay->moves->items[replay->made].car != board->target) {
        struct move move = replay->moves->items[replay->made++];
        uint32_t source = interner_find(&replay->cars, &move.car, sizeof move.car);
        if (source == NO_ID)
            continue;
        replay->shifts[source] += move.distance;
        int threshold =
            TILE_DRAWINGS[floorplan->tiles[source_place(floorplan, source)]->kind].value.shift;
        replay->values[source + 1] = replay->shifts[source] >= threshold ? IS_TRUE : IS_FALSE;
        return true;
    }
    return false;
}

static const void *lift_values(const struct link *link, const void *solution)
{
    struct replay replay = replay_begin(link, solution);
    while (replay_step(&replay))
        continue;
    return replay.values;
}

/* ---- Quantifiers ---- */

struct flip_lister {
    const struct link *link;
    struct adviser *adviser;
    text_array moves;
    int8_t *values;
    index_array flips;
    literal_array chosen; /* the values so far, in order */
};

static void check_flips(const struct link *link, double count)
{
    link_check_size(link, count, MAX_REDUCED_SIZE / 100.0, "changes of value");
}

/* A lower bound on the changes of value in a proof. A universal variable proves the formula inside
 * it, undoes that proof and proves it again, and adds two changes of its own. */
static double fewest_flips(const struct link *link)
{
    literal_array prefix = ((const struct floorplan *)link->plan)->net.prefix;
    double count = 0;
    for (size_t i = 0; i < prefix.count && count < MAX_REDUCED_SIZE; i++)
        count = prefix.items[i] < 0 ? 3 * count + 2 : count;
    return count;
}

static void choose_value(struct flip_lister *lister, int literal, bool is_move)
{
    struct scope *scope = lister->link->scope;
    if (literal > 0)
        ARRAY_PUSH(scope, lister->flips, (uint32_t)literal - 1);
    if (is_move)
        ARRAY_PUSH(scope, lister->moves, text_of(scope_print(scope, "%d", literal)));
    assign_literal(lister->values, literal);
    ARRAY_PUSH(scope, lister->chosen, literal);
}

static void choose_existential(struct flip_lister *lister, int variable)
{
    const struct formula *formula = formula_of(lister->link);
    bool is_move = lister->moves.count < formula->prefix.count &&
                   literal_variable(formula->prefix.items[lister->moves.count]) == variable;
    struct scope *scope = scope_open(lister->link->scope);
    struct buffer move = {.scope = scope};
    bool is_true = is_move &&
                   lister->adviser->advise(lister->adviser, scope, lister->moves, &move) &&
                   *buffer_string(&move) != '-';
    if (variable > formula->shown) {
        int8_t *all = scope_copy(scope, lister->values, (size_t)formula->cnf.variable_count + 1, 1);
        formula_extend(formula, all);
        is_true = all[variable] == IS_TRUE;
    }
    scope_close(scope);
    if (lister->values[variable] == IS_UNSET) /* else it is part of the history */
        choose_value(lister, is_true ? variable : -variable, is_move);
}

/* Lists the changes of value that prove the formula from this depth in, starting with every value
 * false. For a universal variable: prove the rest with it false, set its memory, undo the proof,
 * and prove the rest again with it true. The limit on flips keeps the recursion shallow. */
static void list_flips(struct flip_lister *lister, size_t depth)
{
    const struct link *link = lister->link;
    const struct netlist *net = &((const struct floorplan *)link->plan)->net;
    for (; depth < net->prefix.count; depth++) {
        int variable = literal_variable(net->prefix.items[depth]);
        check_flips(link, (double)lister->flips.count);
        if (net->prefix.items[depth] > 0) {
            choose_existential(lister, variable);
            continue;
        }
        size_t start = lister->flips.count, moves = lister->moves.count,
               chosen = lister->chosen.count;
        choose_value(lister, -variable, true);
        list_flips(lister, depth + 1);
        lister->moves.count = moves;
        while (lister->chosen.count > chosen)
            lister->values[literal_variable(lister->chosen.items[--lister->chosen.count])] =
                IS_UNSET;
        size_t end = lister->flips.count;
        assert(net->sources.items[net->memory_of[variable]].is_memory);
        assert(net->sources.items[net->memory_of[variable]].variable == variable);
        ARRAY_PUSH(link->scope, lister->flips, net->memory_of[variable]);
        while (end > start)
            ARRAY_PUSH(link->scope, lister->flips, lister->flips.items[--end]);
        choose_value(lister, variable, true);
    }
}

static const void *embed_strategy(const struct link *link, const void *solution)
{
    const struct game_solution *play = solution;
    if (play->winner != 1)
        return NULL;
    text_array history = problem_moves(link->scope, link->source);
    struct flip_lister lister = {link, play->adviser, history,
                                 played_values(link->scope, formula_of(link), history)};
    check_flips(link, fewest_flips(link));
    list_flips(&lister, 0);
    return drive(link, lister.flips);
}

/* The satisfying assignments that a solution passes through, as a tree in the order of play. They
 * include a whole strategy, since the circuit accepts nothing less as a proof. */
struct play_node {
    uint32_t children[2]; /* 0 for none */
    bool wins;
};

struct play_tree {
    struct adviser adviser;
    const struct formula *formula;
    size_t played;
    ARRAY(struct play_node) nodes;
};

static void add_play(struct scope *scope, struct play_tree *tree, const int8_t *values)
{
    literal_array prefix = tree->formula->prefix;
    uint32_t *path = NEW(scope, uint32_t, prefix.count + 1); /* the node at each turn */
    for (size_t turn = tree->played; turn < prefix.count; turn++) {
        bool value = values[literal_variable(prefix.items[turn])] == IS_TRUE;
        if (!tree->nodes.items[path[turn]].children[value]) {
            tree->nodes.items[path[turn]].children[value] = (uint32_t)tree->nodes.count;
            ARRAY_PUSH(scope, tree->nodes, (struct play_node){0});
        }
        path[turn + 1] = tree->nodes.items[path[turn]].children[value];
    }
    tree->nodes.items[path[prefix.count]].wins = true;
    for (size_t turn = prefix.count; turn-- > tree->played;) {
        struct play_node *own = &tree->nodes.items[path[turn]];
        int winning = 0;
        for (int i = 0; i < 2; i++)
            winning += own->children[i] && tree->nodes.items[own->children[i]].wins;
        own->wins = winning > (prefix.items[turn] < 0);
    }
    scope_free(scope, path);
}

static bool advise_by_tree(struct adviser *adviser, struct scope *scope, text_array moves,
                           struct buffer *move)
{
    (void)scope;
    const struct play_tree *tree = (struct play_tree *)adviser;
    uint32_t node = 0;
    for (size_t i = tree->played; i < moves.count; i++)
        if ((node = tree->nodes.items[node].children[*moves.items[i].start != '-']) == 0)
            return false;
    for (int value = 0; moves.count < tree->formula->prefix.count && value < 2; value++) {
        uint32_t child = tree->nodes.items[node].children[value];
        if (child && tree->nodes.items[child].wins) {
            buffer_print(move, "%s%d", value ? "" : "-",
                         literal_variable(tree->formula->prefix.items[moves.count]));
            return true;
        }
    }
    return false;
}

static const void *lift_strategy(const struct link *link, const void *solution)
{
    struct scope *scope = link->scope;
    const struct formula *formula = formula_of(link);
    text_array history = problem_moves(scope, link->source);
    const int8_t *played = played_values(scope, formula, history);
    int8_t *values = source_values(link);
    struct play_tree *tree = NEW(scope, struct play_tree, 1);
    *tree = (struct play_tree){{advise_by_tree}, formula, history.count};
    ARRAY_PUSH(scope, tree->nodes, (struct play_node){0});
    struct replay replay = replay_begin(link, solution);
    do {
        size_t clause;
        for (int variable = 1; variable <= formula->shown; variable++)
            values[variable] =
                (int8_t)(played[variable] ? played[variable] : replay.values[variable]);
        scope_tick(scope, formula->cnf.literals.count);
        if (formula_holds(scope, formula, values, &clause))
            add_play(scope, tree, values);
    } while (replay_step(&replay));
    return scope_copy(scope, &(struct game_solution){1, &tree->adviser}, 1,
                      sizeof(struct game_solution));
}

/* ---- Explaining ---- */

static struct area tiles_area(uint32_t row, uint32_t column, uint32_t height, uint32_t width)
{
    return (struct area){(int64_t)row * TILE_SIDE, (int64_t)column * TILE_SIDE,
                         (int64_t)height * TILE_SIDE, (int64_t)width * TILE_SIDE};
}

static void explain_regions(const struct link *link, struct explanation *explanation)
{
    const struct floorplan *floorplan = link->plan;
    const struct netlist *net = &floorplan->net;
    const struct formula *formula = formula_of(link);
    struct scope *scope = explanation->scope;
    for (size_t i = 0; i < net->sources.count; i++) {
        struct net_source source = net->sources.items[i];
        explain_region(
            explanation,
            (struct region){source.is_memory ? "memory" : "variable",
                            tiles_area(0, floorplan->lines[source.lines].column,
                                       floorplan->height - 1, source.enable == NO_ID ? 3 : 4),
                            source.variable},
            "%s%s: true down the left, false down the right%s",
            source.is_memory ? "the memory of " : "",
            variable_words(scope, formula, source.variable),
            source.enable == NO_ID ? "" : ", and its enable up beside that");
    }
    for (size_t i = 0; i < net->gates.count; i++) {
        struct net_gate gate = net->gates.items[i];
        explain_region(
            explanation,
            (struct region){"gate", tiles_area(0, floorplan->lines[gate.line].column,
                                               floorplan->height - 1, gate.is_pair ? 3 : 1)},
            gate.is_pair ? "the true and false lines of %s" : "a line that %s", gate.label);
    }
    struct clause_index clauses = clause_index_make(scope, &formula->cnf);
    for (size_t i = 0; i < net->rows.count; i++) {
        struct net_row row = net->rows.items[i];
        uint32_t extra = row.count > 1;
        if (row.clause)
            explain_region(
                explanation,
                (struct region){"clause",
                                tiles_area(floorplan->row_ends[i] - extra, 0, 1 + extra,
                                           floorplan->lines[row.line].column + 1),
                                .clause = row.clause},
                "%s",
                clause_words(scope, formula, row.clause - 1, clauses.clauses[row.clause - 1]));
    }
    explain_region(
        explanation,
        (struct region){"goal", tiles_area(floorplan->height - 1, floorplan->width - 1, 1, 1)},
        "the target and its gate");
}

static void explain_tiles(const struct floorplan *floorplan, struct explanation *explanation)
{
    struct buffer picture = {.scope = explanation->scope}, name = {.scope = explanation->scope};
    bool is_pictured =
        floorplan->width <= MAX_PICTURED_WIDTH && floorplan->height <= MAX_PICTURED_HEIGHT;
    buffer_add_string(
        &picture,
        "  The tiles, as NAME:inputs>outputs, by their sides north, south, west and east:\n");
    for (size_t place = 0; place <= goal_place(floorplan); place++) {
        uint32_t row = (uint32_t)(place / floorplan->width),
                 column = (uint32_t)(place % floorplan->width);
        name.bytes.count = 0;
        write_tile_name(&name, floorplan->tiles[place]);
        if (floorplan->tiles[place]->kind != TILE_FILL)
            explain_region(explanation, (struct region){"tile", tiles_area(row, column, 1, 1)},
                           "%s", buffer_string(&name));
        if (is_pictured)
            buffer_print(&picture, column + 1 < floorplan->width ? "%s%-*s" : "%s%.*s\n",
                         column ? "" : "  ", NAME_WIDTH - 1, buffer_string(&name));
    }
    explanation->picture = is_pictured ? buffer_string(&picture) : NULL;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct floorplan *floorplan = link->plan;
    bool is_circuit = link->reduction == &CNF_TO_CIRCUIT;
    if (!is_circuit)
        explain_clauses(link, explanation);
    explain(explanation,
            "The board is %ux%u tiles of %dx%d cells. Most cars can never move. "
            "The rest carry signals: a signal is a hole, "
            "which travels from the variables to the target as cars step the other way. "
            "A variable's tile lets a hole out on its left only while it is true, "
            "and on its right only while it is false.",
            floorplan->height, floorplan->width, TILE_SIDE, TILE_SIDE);
    explain(explanation, "%s",
            is_circuit
                ? "Every value has a true line and a false line. NOT only swaps them. "
                  "AND is a BOTH tile on the true lines and an EITHER tile on the false ones, "
                  "OR is the reverse, and XOR takes two of each line's kind. "
                  "The target's gate opens only while the formula's true line does."
                : "Each clause runs across the board and gathers its literals with EITHER tiles; "
                  "one that is always true is left out. "
                  "BOTH tiles join the clauses in one column, "
                  "which opens only while the variables satisfy them all.");
    if (floorplan->net.sources.count && ARRAY_LAST(floorplan->net.sources).is_memory)
        explain(explanation,
                "Each universal variable has a memory, which can change only "
                "while the variable is false and the formula inside it is proved. "
                "Its own line opens when the memory is set, the variable is true, "
                "and the inside is proved again. "
                "A variable can change only while all the memories inside it are clear, "
                "so no proof is ever used for other values. "
                "Freeing the target therefore means playing out a whole winning strategy.");
    else
        explain(explanation,
                "So the board is solvable exactly when the formula can be true, "
                "and the variables' cars show how at the moment when the target first moves.");
    explain_regions(link, explanation);
    explain_tiles(floorplan, explanation);
}

const struct reduction CNF_TO_RUSH = {
    .name = "cnf-to-rush-hour",
    .from = &CNF_TYPE,
    .to = &RUSH_TYPE,
    .summary = "A circuit of tiles, with no walls (after Flake and Baum)",
    .construct = construct,
    .embed = embed_values,
    .lift = lift_values,
    .explain = explain_link,
};

const struct reduction CNF_TO_CIRCUIT = {
    .name = "cnf-to-rush-hour-circuit",
    .from = &CNF_TYPE,
    .to = &RUSH_TYPE,
    .summary = "Gate by gate, each with a true and a false line",
    .variant = {"--circuit", offsetof(struct options, circuit),
                "takes a formula without quantifiers to rush-hour"},
    .construct = construct,
    .embed = embed_values,
    .lift = lift_values,
    .explain = explain_link,
};

const struct reduction QBF_TO_RUSH = {
    .name = "qbf-to-rush-hour",
    .from = &QBF_TYPE,
    .to = &RUSH_TYPE,
    .summary = "The same circuit, with latches for the quantifiers",
    .construct = construct,
    .embed = embed_strategy,
    .lift = lift_strategy,
    .peek = lift_values,
    .explain = explain_link,
};
